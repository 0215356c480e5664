// Answers from what offline.js has kept. A page is asked of the server first, so that an upgrade shows at once.
const PATIENCE_MS = 4000; // with a network that is there, but does not answer
const root = self.registration.scope;

self.oninstall = () => self.skipWaiting();
self.onactivate = (event) => event.waitUntil(self.clients.claim());

self.onfetch = (event) => {
  const { request } = event;
  const neverChanges = ["app/", "runtime/"].some((folder) => request.url.startsWith(root + folder));
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (neverChanges) event.respondWith(kept(request.url).then((file) => file ?? fetch(request)));
};

function kept(url) {
  return caches.match(url, { cacheName: `svmviz:${root}` });
}

async function page(request) {
  const { origin, pathname } = new URL(request.url);
  const stored = await kept(origin + pathname.replace(/\/?(index\.html)?$/, "/"));
  if (!stored) return fetch(request);
  const fresh = fetch(request, { cache: "no-cache" }).catch(() => stored);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, stored));
  const response = await Promise.race([fresh, late]);
  return response.status >= 500 ? stored : response;
}
