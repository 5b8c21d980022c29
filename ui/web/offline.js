// @ts-check
// The page's side of the offline copy that sw.js keeps. <html data-offline> says what would
// load without a network: "page", or "all" once that includes the in-tab servers.

// The build replaces this line with the digests of the modules that are fetched on demand.
const build = { digests: /** @type {Record<string, string>} */ ({}) };

const folder = new URL("./", import.meta.url).href;
const anyBuild = new URL("../", folder).href;
const servers = "lab.wasm" in build.digests ? ["server.wasm", "lab.wasm"] : ["server.wasm"];
const checkEveryMs = 60 * 60 * 1000;
const waitForUpdateMs = 5000;

// Absent on plain HTTP beyond loopback, where the page simply works online only.
const workers = "serviceWorker" in navigator ? navigator.serviceWorker : null;
/** @type {Set<string>} the modules on demand that this page has used */
const used = new Set();
let refreshed = Promise.resolve();

/** Whether a newer build is stored and waits for a reload, which is left to the user. */
export const update = {
  ready: false,
  /** @type {null | (() => void)} */
  onready: null,
  apply: () => location.reload(),
};

/**
 * Adds a module to the offline copy, if this build has it. Every later build then brings its own copy.
 * @param {string} name
 */
export function keep(name) {
  if (used.has(name) || !workers || !(name in build.digests)) return;
  used.add(name);
  refresh();
}

let manualAsked = false;

/** Adds the manual to the offline copy. */
export function keepManual() {
  if (!manualAsked) workers?.ready.then(({ active }) => active?.postMessage("keep the manual"));
  manualAsked = true;
}

/**
 * Starts keeping this build for offline use. Just after an update it waits a moment for
 * the new copy, so that going offline does not bring the old build back. It never rejects.
 */
export async function install() {
  if (!workers) return;
  workers.addEventListener("controllerchange", refresh);
  const registered = register(workers).then(refresh, warn);
  refresh();
  if (workers.controller && !(await isStored().catch(() => true))) {
    await Promise.race([registered, new Promise((resolve) => setTimeout(resolve, waitForUpdateMs))]);
  }
}

/** Resolves once the published build is stored, or could not be. @param {ServiceWorkerContainer} container */
async function register(container) {
  const registration = await container.register("sw.js", { updateViaCache: "none" });
  registration.addEventListener("updatefound", () => follow(registration.installing));
  // A check that fails means that the network is off; the next one makes up for it.
  const check = () => registration.update().catch(() => {});
  setInterval(check, checkEveryMs);
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  if (!registration.installing) await check();
  await follow(registration.installing);
}

/** Waits for a worker to store its build, and offers that build if it is another. @param {ServiceWorker | null} installing */
async function follow(installing) {
  if (!installing) return;
  await new Promise((resolve) => installing.addEventListener("statechange", resolve, { once: true }));
  if (installing.state !== "redundant" && !(await isStored()) && !update.ready) {
    update.ready = true;
    update.onready?.();
  }
}

/** Whether this build is whole, and the one that would run offline. */
async function isStored() {
  const newest = (await caches.keys()).findLast((name) => name.startsWith(anyBuild));
  return newest === folder && Boolean(await caches.match(folder));
}

/** Completes the offline copy and reports it, one pass at a time. Storage that fails costs only that copy. */
function refresh() {
  refreshed = refreshed
    .then(async () => {
      if (!(await isStored())) return;
      const cache = await caches.open(folder);
      for (const name of used) {
        if (await cache.match(folder + name)) continue;
        const add = async (/** @type {RequestCache} */ mode) => cache.put(folder + name, await fetchModule(name, mode));
        await add("force-cache").catch(() => add("reload"));
      }
      const stored = await Promise.all(servers.map((name) => cache.match(folder + name)));
      if (workers?.controller) document.documentElement.dataset.offline = stored.every(Boolean) ? "all" : "page";
    })
    .catch(warn);
}

/**
 * Checks the digest itself, because fetch's integrity option would hash the module on the page's thread.
 * @param {string} name @param {RequestCache} mode
 */
async function fetchModule(name, mode) {
  const response = await fetch(folder + name, { cache: mode });
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer()));
  if (`sha256-${btoa(String.fromCharCode(...digest))}` !== build.digests[name]) throw new Error(`${name} is not this build's`);
  return response;
}

/** @param {unknown} error */
function warn(error) {
  console.warn("The page could not be kept for offline use:", error);
}
