// The app as a static site. This file is at ROOT/app/FINGERPRINT/site/site.js.
import { element } from "../dom.js";
import { start } from "../page.js";
import { WorkerChannel } from "./channel.js";
import { keepSite } from "./offline.js";

// `plan` is what hosts/site/building.py wrote into the page: the folders, the pages, and each file's size.
export default function open(parent, plan) {
  const site = { ...plan, root: new URL("../../..", import.meta.url).href };
  const plotly = arrival(new URL("../vendor/plotly/plotly-basic.min.js", import.meta.url));
  const makeWorker = async () => {
    await plotly; // on a slow line, the first picture is not to wait behind Python
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.postMessage(site);
    return worker;
  };
  const keep = async () => (parent.dataset.offline = await keepSite(site));
  const isEmbedded = new URLSearchParams(location.search).has("embed");
  start(parent, {
    base: site.root,
    home: site.home,
    slash: true,
    channel: new WorkerChannel(makeWorker, keep),
    prerendered: isEmbedded ? undefined : firstFrame,
  });
}

function arrival(script) {
  const link = element("link", { rel: "preload", as: "script", href: script });
  return new Promise((done) => document.head.append(Object.assign(link, { onload: done, onerror: done })));
}

function firstFrame(page) {
  return fetch(new URL(`../first/${page}.json`, import.meta.url))
    .then((response) => response.json())
    .catch(() => null);
}
