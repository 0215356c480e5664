// Keeping the site in the browser's cache, from which service-worker.js answers when the server cannot.
//
// A page names only files of its own version, and those never change. So a version's files are stored before
// its pages, and the old files go last: wherever this is cut short, every stored page is whole.

// Without HTTPS, or with storage blocked, there is no cache. The site then simply needs its server.
async function openCache(root) {
  try {
    return await caches.open(`svmviz:${root}`);
  } catch {
    return null;
  }
}

// One of the files that never change. It is stored as it arrives, so that it is downloaded only once.
export async function fetchAndKeep(root, name) {
  const cache = await openCache(root);
  const kept = await cache?.match(root + name);
  if (kept) return kept;
  const response = await fetch(root + name);
  if (!response.ok) throw new Error(`${name} gave ${response.status}`);
  cache?.put(root + name, response.clone()).catch(() => {}); // it may be full
  return response;
}

// Resolves with whether the site now works offline.
export async function keepSite({ root, app, home, pages, sizes }) {
  try {
    const cache = await openCache(root);
    await navigator.serviceWorker.register(`${root}service-worker.js`);
    const files = Object.keys(sizes).map((name) => root + name);
    const addresses = pages.map((page) => (page === home ? root : `${root}${page}/`));
    for (const url of files) if (!(await cache.match(url))) await cache.add(url);
    for (const url of addresses) await keepPage(cache, url, app);
    const wanted = new Set([...files, ...addresses]);
    for (const { url } of await cache.keys()) if (!wanted.has(url)) await cache.delete(url);
    await navigator.serviceWorker.ready;
    return true;
  } catch {
    return false;
  }
}

async function keepPage(cache, url, app) {
  const isOurs = async (page) => page && (await page.clone().text()).includes(app);
  if (await isOurs(await cache.match(url))) return;
  const page = await fetch(url, { cache: "no-cache" });
  if (!(await isOurs(page))) throw new Error("The site has changed again.");
  await cache.put(url, page);
}
