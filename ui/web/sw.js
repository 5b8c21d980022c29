// @ts-check
// Keeps one whole build for offline use. It answers only for the site's own files,
// so a request to a kitchen (api/, salud, cocinas/) never passes through it.

// The build replaces this line with its assets' folder and their digests.
const build = { folder: "assets/0/", assets: /** @type {Record<string, string>} */ ({}) };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const scope = worker.registration.scope;
const folder = scope + build.folder;
const server = "server.wasm";
const topFiles = ["host.json", "manifest.webmanifest", "icon.svg", "icon-192.png", "icon-512.png"];
const patienceMs = 3000;

// Each build has a cache named after its folder, so copies of the site on one origin never meet.
async function otherBuilds() {
  return (await caches.keys()).filter((name) => name.startsWith(`${scope}assets/`) && name !== folder);
}

/** Stores an asset, from the browser's cache if the page has just downloaded it. @param {Cache} cache @param {string} name */
async function storeAsset(cache, name) {
  const url = folder + name;
  if (await cache.match(url)) return;
  const integrity = build.assets[name];
  const response = await fetch(url, { integrity, cache: "force-cache" }).catch(() => fetch(url, { integrity, cache: "reload" }));
  await cache.put(url, response);
}

/** The page is stored last, under the folder's address: its presence means that the build is whole. @param {Cache} cache */
async function storePage(cache) {
  const response = await fetch(scope, { cache: "no-cache" });
  const html = await response.text();
  if (!response.ok || !html.includes(build.folder)) throw new Error("the page belongs to another build");
  await cache.put(folder, new Response(html, { headers: response.headers }));
}

/** Stores all of this build or none of it. The server comes along only if an earlier build's was in use. */
async function install() {
  const earlier = await Promise.all((await otherBuilds()).map((name) => caches.match(name + server)));
  const assets = Object.keys(build.assets).filter((name) => name !== server || earlier.some(Boolean));
  const cache = await caches.open(folder);
  try {
    await Promise.all([
      cache.addAll(topFiles.map((name) => new Request(scope + name, { cache: "no-cache" }))),
      ...assets.map((name) => storeAsset(cache, name)),
    ]);
    await storePage(cache);
  } catch (error) {
    await caches.delete(folder);
    throw error;
  }
  await worker.skipWaiting();
}

/** Keeps the build before this one, which open tabs may still be running. */
async function activate() {
  await Promise.all((await otherBuilds()).slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** The network's answer, or the stored one if the network fails or stalls. @param {Request} request @param {string} key */
async function freshOrStored(request, key) {
  const fresh = fetch(request, { cache: "no-cache" });
  /** @type {Promise<null>} */
  const stalled = new Promise((resolve) => setTimeout(resolve, patienceMs, null));
  const response = await Promise.race([fresh.catch(() => null), stalled]);
  if (response && response.status < 500) return response;
  return (await caches.match(key, { cacheName: folder, ignoreVary: true })) ?? fresh;
}

/** @param {Request} request */
async function storedOrFresh(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

/** Tells a page which build is stored, after adding the server if it asks. @param {ExtendableMessageEvent} event */
async function answer({ data, source }) {
  const cache = await caches.open(folder);
  // If this download fails, the next page that runs the server asks again.
  if (data.keepServer) await storeAsset(cache, server).catch(() => {});
  source?.postMessage({ folder, hasServer: Boolean(await cache.match(folder + server)) });
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(answer(event)));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const name = request.url.slice(scope.length).replace(/[?#].*/, "");
  if (name === "" || name === "index.html") event.respondWith(freshOrStored(request, folder));
  else if (topFiles.includes(name)) event.respondWith(freshOrStored(request, scope + name));
  else if (name.startsWith("assets/")) event.respondWith(storedOrFresh(request));
});
