// @ts-check
// Keeps whole builds for offline use. It answers only for the site's own files,
// so a request to a server (such as api/ or salud) never passes through it.
//
// Each build has a cache named after its folder, and the newest whole one runs offline,
// whichever worker is in charge: a browser may leave a new worker waiting for minutes.

// The build replaces this line with its assets' folder, their digests, and the addresses of the manual.
const build = { folder: "assets/0/", assets: /** @type {Record<string, string>} */ ({}), manual: /** @type {string[]} */ ([]) };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const scope = worker.registration.scope;
const folder = scope + build.folder;
// offline.js stores each of these once the page has used it.
const onDemand = ["server.wasm", "lab.wasm", "reader.wasm"];
const topFiles = ["host.json", "manifest.webmanifest", "icon.svg", "icon-192.png", "icon-512.png"];
const patienceMs = 3000;

/** The caches of this copy of the site, oldest first. */
async function builds() {
  return (await caches.keys()).filter((name) => name.startsWith(`${scope}assets/`));
}

async function newestWholeBuild() {
  const names = await builds();
  const pages = await Promise.all(names.map((name) => caches.match(name)));
  return names.findLast((_, i) => pages[i]);
}

/** Stores an asset, from the browser's cache if the page has just downloaded it. @param {Cache} cache @param {string} name */
function storeAsset(cache, name) {
  const add = (/** @type {RequestCache} */ mode) => cache.add(new Request(folder + name, { integrity: build.assets[name], cache: mode }));
  return add("force-cache").catch(() => add("reload"));
}

/** The page is stored last, under the folder's address: its presence means that the build is whole. @param {Cache} cache */
async function storePage(cache) {
  const response = await fetch(scope, { cache: "no-cache" });
  const html = await response.text();
  if (!response.ok || !html.includes(build.folder)) throw new Error("the page belongs to another build");
  await cache.put(folder, new Response(html, { headers: response.headers }));
}

/** Stores all of this build or none of it. @param {string[]} unused the modules to leave out */
async function store(unused) {
  // A build that was stored before, and returns, must count as the newest.
  await caches.delete(folder);
  const cache = await caches.open(folder);
  const assets = Object.keys(build.assets).filter((name) => !unused.includes(name));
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
}

/** Adds the manual to the newest build. It is no part of a whole build, so that it never delays the page. */
async function storeManual() {
  const newest = await newestWholeBuild();
  if (!newest) return;
  const cache = await caches.open(newest);
  const add = async (/** @type {string} */ url) => (await cache.match(url, { ignoreVary: true })) ?? cache.add(new Request(url, { cache: "no-cache" }));
  await Promise.allSettled(build.manual.map((name) => add(scope + name)));
}

/** A module on demand comes along only if the previous build's was in use. That build stays, for the tabs that still run it. */
async function install() {
  const previous = await newestWholeBuild();
  if (previous !== folder) {
    const used = await Promise.all(onDemand.map((name) => previous && caches.match(previous + name, { ignoreVary: true })));
    await store(onDemand.filter((_, i) => !used[i]));
    await Promise.all((await builds()).map((name) => name !== folder && name !== previous && caches.delete(name)));
  }
  worker.skipWaiting();
}

/**
 * The network's answer, or the stored one if the network fails or stalls, or the host is past its quota.
 * @param {Request} request
 * @param {string} [key] where it is stored; absent for the page itself
 */
async function freshOrStored(request, key) {
  const fresh = fetch(request, { cache: "no-cache" });
  /** @type {Promise<null>} */
  const stalled = new Promise((resolve) => setTimeout(resolve, patienceMs, null));
  const response = await Promise.race([fresh.catch(() => null), stalled]);
  if (response && response.status < 500 && response.status !== 429) return response;
  const cacheName = await newestWholeBuild();
  return (cacheName && (await caches.match(key ?? cacheName, { cacheName, ignoreVary: true }))) || fresh;
}

/** @param {Request} request */
async function storedOrFresh(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.data === "keep the manual" && event.waitUntil(storeManual()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const name = request.url.slice(scope.length).replace(/[?#].*/, "");
  if (name === "" || name === "index.html") event.respondWith(freshOrStored(request));
  else if (topFiles.includes(name) || build.manual.includes(name)) event.respondWith(freshOrStored(request, scope + name));
  else if (name.startsWith("assets/")) event.respondWith(storedOrFresh(request));
});
