// Streamlit runs this on every mount and every change of theme. The rest are modules that the server serves.
export default function (component) {
  const { page } = component.data;
  const base = location.pathname.replace(/\/+$/, "").replace(new RegExp(`/${page}$`), "");
  const mounted = import(`${location.origin}${base}/live/main.js`).then((main) => main.mount(component));
  return () => mounted.then((unmount) => unmount());
}
