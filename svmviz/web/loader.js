// Streamlit runs this on every mount and every change of theme. The rest are modules that the server serves.
export default function (component) {
  const { page } = component.data;
  const base = location.pathname.replace(/\/+$/, "").replace(new RegExp(`/${page}$`), "");
  const served = (name) => import(`${location.origin}${base}/live/${name}.js`);
  const mounted = Promise.all(["main", "socket", "katex"].map(served)).then(([main]) =>
    main.mount(component),
  );
  // Plotly is the largest part by far, so it loads while the server computes the first frame.
  window.plotlyLoaded ??= new Promise((onload) => {
    const src = `${base}/live/plotly.min.js`;
    document.head.append(Object.assign(document.createElement("script"), { src, onload }));
  });
  return () => mounted.then((unmount) => unmount());
}
