// @ts-check
// The page's side of the offline copy that sw.js keeps. <html data-offline> says what would
// load without a network: "page", or "all" once that includes the in-tab server.

// The build replaces this line with the digest of server.wasm.
const build = { serverDigest: "" };

const folder = new URL("./", import.meta.url).href;
const anyBuild = new URL("../", folder).href;
const checkEveryMs = 60 * 60 * 1000;
const waitForUpdateMs = 5000;

// Absent on plain HTTP beyond loopback, where the page simply works online only.
const workers = "serviceWorker" in navigator ? navigator.serviceWorker : null;
let serverUsed = false;
let refreshed = Promise.resolve();

/** Whether a newer build is stored and waits for a reload, which is left to the user. */
export const update = {
  ready: false,
  /** @type {null | (() => void)} */
  onready: null,
  apply: () => location.reload(),
};

/** Adds the in-tab server to the offline copy. Every later build then brings its own. */
export function keepServer() {
  if (serverUsed || !workers) return;
  serverUsed = true;
  refresh();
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
      const server = `${folder}server.wasm`;
      if (serverUsed && !(await cache.match(server))) {
        const add = async (/** @type {RequestCache} */ mode) => cache.put(server, await fetchServer(server, mode));
        await add("force-cache").catch(() => add("reload"));
      }
      if (workers?.controller) document.documentElement.dataset.offline = (await cache.match(server)) ? "all" : "page";
    })
    .catch(warn);
}

/**
 * Checks the digest itself, because fetch's integrity option would hash the module on the page's thread.
 * @param {string} url @param {RequestCache} mode
 */
async function fetchServer(url, mode) {
  const response = await fetch(url, { cache: mode });
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer()));
  if (`sha256-${btoa(String.fromCharCode(...digest))}` !== build.serverDigest) throw new Error(`${url} is not this build's`);
  return response;
}

/** @param {unknown} error */
function warn(error) {
  console.warn("The page could not be kept for offline use:", error);
}
