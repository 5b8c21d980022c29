// @ts-check
// The manual reads without this. It gives a page the theme that was chosen in the
// playground, and has sw.js keep the whole site for offline use.

try {
  document.documentElement.dataset.theme = localStorage.getItem("tizon:theme") ?? "";
} catch {
  // The browser forbids storage, so the system's theme applies.
}

if ("serviceWorker" in navigator && document.currentScript instanceof HTMLScriptElement) {
  navigator.serviceWorker
    .register(new URL("../../sw.js", document.currentScript.src), { updateViaCache: "none" })
    .then(() => navigator.serviceWorker.ready)
    .then(({ active }) => active?.postMessage("keep the manual"))
    .catch((error) => console.warn("The manual could not be kept for offline use:", error));
}
