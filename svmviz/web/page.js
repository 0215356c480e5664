// What a host that has a whole web page hands to the app: its address bar, storage, theme and libraries.
import { element } from "./dom.js";
import { mount } from "./main.js";
import katex from "./vendor/katex/katex.min.js";

const NEEDED = ["(container-type: size)", "(color: color-mix(in srgb, red, red))"];
const TOO_OLD =
  "This browser is too old for svmviz. Please use one from 2024 or later: " +
  "Chrome or Edge 120, Firefox 121, Safari 17.2, or anything newer.";

// `base` is the URL of the first page. With `slash`, another page's is base/kkt/, and otherwise base/kkt.
export function start(parent, { base, home, channel, prerendered, offer, slash = false }) {
  if (!NEEDED.every((feature) => CSS.supports(feature))) {
    parent.append(element("p", { role: "alert", style: "margin: 2em; font: 1.2em sans-serif" }, TOO_OLD));
    return null;
  }
  const host = {
    channel,
    prerendered,
    libraries: { katex, plotly: plotlyLoader() },
    address: addressBar(new URL(base, location.href), home, slash, offer),
    store: { tab: storage("sessionStorage", base), shared: storage("localStorage", base) },
    keys: document,
  };
  host.theme = theme(host.store.shared);
  if (host.address.read().embed) embed(host, parent);
  host.libraries.plotly(); // the largest part by far, so it loads while the first frame is computed
  showWhenStyled(parent);
  return mount(parent, host);
}

// An embedded picture always opens as its link says, and leaves the visitor's own work alone.
function embed(host, parent) {
  const { home, read, link } = host.address;
  Object.assign(host, { address: { home, read, link }, store: undefined });
  // A click brings the keyboard into the frame. Give it back, or the slides around it would stop turning.
  const giveBack = () =>
    !document.activeElement.matches("[type=text], textarea, select") && window.parent.focus();
  parent.addEventListener("pointerup", () => setTimeout(giveBack));
}

function addressBar(base, home, slash, offer) {
  const root = base.pathname.replace(/\/?$/, "/");
  const link = (page, code) => {
    const path = page === home ? "" : page + (slash ? "/" : "");
    return `${base.origin}${root}${path}${code ? `?scene=${code}` : ""}`;
  };
  const change = (method, url) => {
    try {
      if (url !== location.href) history[method](null, "", url);
    } catch {
      // Safari refuses after many changes in a short time. The app reads the address back, and tries later.
    }
  };
  return {
    home,
    link,
    read() {
      const query = new URLSearchParams(location.search);
      const page = location.pathname.slice(root.length).replace(/\/?(index\.html)?$/, "") || home;
      const embed = query.get("embed")?.split(",").filter(Boolean) ?? null;
      return { page, code: query.get("scene"), embed, offer };
    },
    write(page, code, title) {
      document.title = `${title} · svmviz`;
      change("replaceState", link(page, code));
    },
    push: (page) => change("pushState", link(page, null)),
    watch: (callback, signal) => addEventListener("popstate", callback, { signal }),
  };
}

// Storage may be blocked or full. Then nothing is stored, and the page goes on from memory.
function storage(name, base) {
  const prefix = `svmviz:${new URL(base, location.href).pathname}:`;
  const attempt = (action, otherwise) => {
    try {
      return action(window[name]);
    } catch {
      return otherwise;
    }
  };
  const ownKeys = (store) => Object.keys(store).filter((key) => key.startsWith(prefix));
  return {
    get: (key) => attempt((store) => store.getItem(prefix + key), null),
    set: (key, text) =>
      attempt((store) =>
        text === null ? store.removeItem(prefix + key) : store.setItem(prefix + key, text),
      ),
    keys: () => attempt(ownKeys, []).map((key) => key.slice(prefix.length)),
  };
}

// The system's theme, unless the user has chosen the other one.
function theme(store) {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const system = () => (dark.matches ? "dark" : "light");
  let chosen = store.get("theme");
  return {
    get: () => chosen ?? system(),
    watch: (callback, signal) => dark.addEventListener("change", callback, { signal }),
    set(name) {
      chosen = name === system() ? null : name;
      store.set("theme", chosen);
      dark.dispatchEvent(new Event("change"));
    },
  };
}

function plotlyLoader() {
  let loading = null;
  const forget = (error) => {
    loading = null; // so that it is tried again when the server is back
    throw error;
  };
  const script = () =>
    element("script", { src: new URL("vendor/plotly/plotly-basic.min.js", import.meta.url) });
  return () => (loading ??= load(script()).then(() => window.Plotly, forget));
}

async function showWhenStyled(parent) {
  const sheet = (name) => element("link", { rel: "stylesheet", href: new URL(name, import.meta.url) });
  parent.style.visibility = "hidden";
  await Promise.allSettled(["style.css", "vendor/katex/katex.min.css"].map(sheet).map(load));
  parent.style.visibility = "";
}

function load(node) {
  return new Promise((onload, onerror) => document.head.append(Object.assign(node, { onload, onerror })));
}
