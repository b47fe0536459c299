/**
 * The service worker. It keeps one page, which explains that the server cannot be reached.
 * Everything else comes from the server every time, so no stale code can run.
 */

/** @type {any} */
const worker = globalThis;

const GATEWAY_FAILURES = [502, 504];
// Its address names the version and the language, and a new address installs it anew.
const SHELF = `pasa ${location.href}`;
const OFFLINE = new URL("offline", location.href).href;

async function stock() {
  const page = await fetch(OFFLINE);
  if (!page.ok) throw new Error("the offline page is not to be had");
  const files = [...(await page.clone().text()).matchAll(/"([^"]*\/static\/[^"]+)"/g)];
  const shelf = await caches.open(SHELF);
  await shelf.addAll([...new Set(files.map((found) => found[1]))]);
  await shelf.put(OFFLINE, page);
  await worker.skipWaiting();
}

async function clearOut() {
  const ours = `pasa ${location.origin}${location.pathname}`;
  for (const name of await caches.keys()) {
    if (name.startsWith(ours) && name !== SHELF) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request @param {RequestInfo} standIn */
async function fetchOr(request, standIn) {
  const reply = await fetch(request).catch(() => Response.error());
  if (reply.type !== "error" && !GATEWAY_FAILURES.includes(reply.status)) return reply;
  return (await caches.match(standIn, { cacheName: SHELF, ignoreVary: true })) ?? reply;
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(stock()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(clearOut()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  if (request.mode === "navigate") event.respondWith(fetchOr(request, OFFLINE));
  else if (request.url.includes("/static/")) event.respondWith(fetchOr(request, request));
});
