// The engine's own thread. Its first message says where the site's files are, and each later one is a request.
// It posts { progress }, from 0 to 1, then { isReady }, and then a { reply } for each request; or a { failure }.
import { startEngine } from "./engine.js";
import { fetchAndKeep } from "./offline.js";

const COMPRESSED = ".bin";
const PAUSE_MS = 700; // longer than the pauses within a gesture

const fail = (reason) => postMessage({ failure: String(reason) });
self.onunhandledrejection = ({ reason }) => fail(reason);

self.onmessage = async ({ data: site }) => {
  const [runtime, app] = [site.root + site.runtime, site.root + site.app];
  const downloads = downloadAll(site);
  Promise.all(downloads.values()).catch(fail); // Pyodide would only log it, and wait for ever
  // Pyodide fetches two of these itself. This way it gets them with the right type, from any server.
  const fetchElse = self.fetch;
  self.fetch = (url, options) => downloads.get(String(url)) ?? fetchElse(url, options);

  const scripts = [import(`${runtime}pyodide.js`), import(`${runtime}pyodide.asm.js`)];
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(scripts);
  const settings = { indexURL: runtime, createPyodideModule };
  const bytes = async (url) => new Uint8Array(await (await downloads.get(url)).arrayBuffer());
  const archives = [`${runtime}libraries`, `${app}engine`].map(bytes);
  const answer = await startEngine((options) => loadPyodide({ ...options, ...settings }), archives);

  const rehearseWhenIdle = rehearsals(answer, [...site.pages]);
  self.onmessage = async ({ data: request }) => {
    postMessage({ reply: answer(request) });
    rehearseWhenIdle();
  };
  postMessage({ isReady: true });
};

// A page's first frame loads its lesson, which takes several times as long as the frame. So that is done
// ahead, one page in each pause of the visitor's.
function rehearsals(answer, pages) {
  let timer;
  const next = () => {
    answer(JSON.stringify({ id: 0, page: pages.shift() }), true);
    wait();
  };
  const wait = () => {
    clearTimeout(timer);
    if (pages.length) timer = setTimeout(next, PAUSE_MS);
  };
  return wait;
}

// A promise of each compressed file's contents, by the address that it would have if it were not compressed.
function downloadAll({ root, sizes }) {
  const names = Object.keys(sizes).filter((name) => name.endsWith(COMPRESSED));
  const total = names.reduce((sum, name) => sum + sizes[name], 0);
  let loaded = 0;
  const count = (chunk, stream) => {
    loaded += chunk.length;
    postMessage({ progress: loaded / total });
    stream.enqueue(chunk);
  };
  const download = async (name) => {
    const { body } = await fetchAndKeep(root, name);
    const counted = body.pipeThrough(new TransformStream({ transform: count }));
    const contents = await new Response(counted.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    return new Response(contents, { headers: { "Content-Type": "application/wasm" } });
  };
  return new Map(names.map((name) => [root + name.slice(0, -COMPRESSED.length), download(name)]));
}
