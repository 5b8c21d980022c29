// @ts-check
// The page's side of the service worker. <html data-offline> says what would load
// without a network: "page", or "all" once that includes the in-tab server.

const folder = new URL("./", import.meta.url).href;
const checkEveryMs = 60 * 60 * 1000;
const waitForUpdateMs = 5000;

// Absent on plain HTTP beyond loopback, where the page simply works online only.
const workers = "serviceWorker" in navigator ? navigator.serviceWorker : null;
let serverUsed = false;
let workerChanged = false;

/** Whether a newer build is stored and waits for a reload, which is left to the user. */
export const update = {
  ready: false,
  /** @type {null | (() => void)} */
  onready: null,
  apply: () => location.reload(),
};

/** Adds the in-tab server to the offline copy, now and after every update. */
export function keepServer() {
  if (serverUsed) return;
  serverUsed = true;
  askWorker();
}

/**
 * Starts keeping this build for offline use. Just after an update it waits a moment for
 * the new copy, so that going offline does not bring the old build back. It never rejects.
 */
export async function install() {
  if (!workers) return;
  workers.addEventListener("message", onAnswer);
  workers.addEventListener("controllerchange", () => {
    workerChanged = true;
    askWorker();
  });
  askWorker();
  const registered = register(workers);
  if (workers.controller && !(await caches.match(folder).catch(() => true))) {
    await Promise.race([registered, new Promise((resolve) => setTimeout(resolve, waitForUpdateMs))]);
  }
}

/** Resolves once the newest build is in charge, or could not be stored. @param {ServiceWorkerContainer} container */
async function register(container) {
  const registration = await container.register("sw.js", { updateViaCache: "none" }).catch(() => null);
  if (!registration) return;
  // A check that fails means the network is off; the next one makes up for it.
  const check = () => registration.update().catch(() => {});
  setInterval(check, checkEveryMs);
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  if (!registration.installing) await check();
  const next = registration.installing ?? registration.waiting;
  await new Promise((resolve) => {
    if (!next) resolve(undefined);
    next?.addEventListener("statechange", () => ["activated", "redundant"].includes(next.state) && resolve(undefined));
  });
}

function askWorker() {
  workers?.controller?.postMessage({ keepServer: serverUsed });
}

/** @param {MessageEvent<{folder: string, hasServer: boolean}>} event */
function onAnswer({ data, source }) {
  if (source !== workers?.controller) return;
  if (data.folder === folder) {
    const root = document.documentElement;
    if (root.dataset.offline !== "all") root.dataset.offline = data.hasServer ? "all" : "page";
  } else if (workerChanged && !update.ready) {
    update.ready = true;
    update.onready?.();
  }
}
