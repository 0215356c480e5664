// The app as an anywidget. The other side is hosts/notebook/playground.py.
//
// anywidget loads this one file from text, so it can import nothing by its path. It asks the kernel for the rest,
// once for the whole page. That also keeps those megabytes out of the widget's state, and of saved notebooks.
const SHARED = Symbol.for("svmviz.frontEnd");
const HOME = "playground";
const PATIENCE_MS = 1000; // after which another widget's kernel is no longer waited for
const STYLE = ".svm-cell .svm .bar { display: none }"; // there are no other pages to go to
const WAITING = "svmviz is waiting for the kernel. If that has stopped, run this cell again.";

export default {
  render({ model, el }) {
    const closing = new AbortController();
    const kernel = new KernelChannel(model, closing.signal);
    const frame = cellFrame();
    const resize = () => (frame.style.height = `${model.get("height")}px`);
    model.on("change:height", resize);
    resize();
    el.append(frame);

    let app;
    frontEnd(kernel).then(({ mount, katex, Plotly }) => {
      if (closing.signal.aborted) return;
      frame.replaceChildren();
      app = mount(frame, {
        channel: kernel,
        libraries: { katex, plotly: async () => Plotly },
        address: { home: HOME, read: () => ({ page: HOME, code: null, embed: null }) },
        theme: notebookTheme(),
      });
      kernel.onEvent = app.send;
    });
    return () => {
      app?.close();
      closing.abort();
    };
  },
};

// The right button and the plain keys are the app's. To JupyterLab, A adds a cell and D D deletes this one.
function cellFrame() {
  const frame = Object.assign(document.createElement("div"), { className: "svm-cell", textContent: WAITING });
  frame.dataset.jpSuppressContextMenu = "true";
  frame.onkeydown = (event) => {
    const runsCell = event.key === "Enter" && event.shiftKey;
    if (!(event.ctrlKey || event.metaKey || event.key === "Escape" || runsCell)) event.stopPropagation();
  };
  return frame;
}

// All views of a widget hear all its messages, so each message names its view.
class KernelChannel {
  constructor(model, signal) {
    Object.assign(this, { model, view: Math.random().toString(36).slice(2) });
    const hear = ({ view, reply, event }, buffers) => {
      if (view !== this.view) return;
      // A reply's text comes as a buffer, which Jupyter passes on unread. `reply` has what to change in it.
      if (reply) this.listener.receive({ ...JSON.parse(new TextDecoder().decode(buffers[0])), ...reply });
      else if (event) this.onEvent(event);
      else this.onFiles(buffers[0]);
    };
    model.on("msg:custom", hear);
    signal.addEventListener("abort", () => model.off("msg:custom", hear));
  }

  files() {
    this.model.send({ view: this.view, wants: "files" });
    return new Promise((resolve) => (this.onFiles = resolve));
  }

  open(listener) {
    this.listener = listener;
    listener.connected();
  }

  send(request) {
    this.model.send({ view: this.view, wants: "reply", request });
  }

  close() {
    this.model.send({ view: this.view, wants: "nothing more" });
  }
}

// The widget that asked first may belong to a kernel that has stopped, and will never answer.
async function frontEnd(kernel) {
  const shared = (globalThis[SHARED] ??= {});
  const later = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  if (shared.asked) await Promise.race([shared.asked, later]);
  if (!shared.loaded) {
    const bundle = await (shared.asked = kernel.files());
    shared.loaded ??= load(bundle);
  }
  return shared.loaded;
}

async function load(bundle) {
  const unpacked = new Blob([bundle]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { modules, plotly, style } = await new Response(unpacked).json();
  document.head.append(Object.assign(document.createElement("style"), { textContent: style + STYLE }));

  // Each module gets an address, after its imports have been given theirs.
  const urls = {};
  const linked = (source) => source.replace(/^(import [^;]*from )"\.\/(.+)";$/gm, relink);
  const relink = (_, start, name) => `${start}"${urlOf(name)}";`;
  const urlOf = (name) => (urls[name] ??= moduleUrl(linked(modules[name])));
  // Plotly sets `window.Plotly`. That is undone, since the notebook may be using another version.
  const ownPlotly = `const module = { exports: {} }, theirs = window.Plotly;
    ${plotly}
    window.Plotly = theirs;
    export default module.exports;`;
  const addresses = [urlOf("main.js"), urlOf("vendor/katex/katex.min.js"), moduleUrl(ownPlotly)];
  const [{ mount }, katex, Plotly] = await Promise.all(addresses.map((url) => import(url)));
  return { mount, katex: katex.default, Plotly: Plotly.default };
}

function moduleUrl(source) {
  return URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
}

// JupyterLab and VS Code both name their theme on the body.
function notebookTheme() {
  const { body } = document;
  return {
    get: () => (body.matches("[data-jp-theme-light=false], .vscode-dark") ? "dark" : "light"),
    watch(callback, signal) {
      const observer = new MutationObserver(callback);
      observer.observe(body, { attributeFilter: ["data-jp-theme-light", "data-vscode-theme-kind"] });
      signal.addEventListener("abort", () => observer.disconnect());
    },
  };
}
