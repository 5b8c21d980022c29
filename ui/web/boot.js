// @ts-check
// Loads the playground into the prerendered shell, and says what went wrong if it cannot.
// It has no static import, so that every failed download reaches the screen, and no
// "?." or "??", so that a browser too old for the page can still read this file and say so.

// The build replaces this line with the modules' real sizes.
const build = { uiBytes: 0, serverBytes: 0 };

const wording = {
  es: {
    loading: "Descargando la página",
    starting: "Arrancando…",
    retry: "Volver a intentar",
    unsupported: "Este navegador no ejecuta WebAssembly. Actívalo, o abre la página en un Chrome, Edge, Firefox o Safari reciente.",
    outdated: "Este navegador es demasiado antiguo para Tizón. Necesita Safari (iOS o iPadOS) 16.4, Chrome o Edge 111, Firefox 121, o posteriores.",
    network: "No se pudo descargar la página. Revisa tu conexión y que el servidor siga en marcha, y vuelve a intentar.",
    busy: "El servidor está saturado o no responde por ahora. Vuelve a intentar más tarde.",
    incomplete: "Un archivo de la página falta o llegó dañado. Vuelve a intentar; si sigue igual, hay que publicar de nuevo el sitio completo.",
    stopped: "La página se detuvo por un fallo nuestro. Vuelve a intentar: lo guardado en un servidor sigue ahí.",
  },
  en: {
    loading: "Downloading the page",
    starting: "Starting…",
    retry: "Try again",
    unsupported: "This browser does not run WebAssembly. Turn it on, or open the page in a recent Chrome, Edge, Firefox or Safari.",
    outdated: "This browser is too old for Tizón. It needs Safari (iOS or iPadOS) 16.4, Chrome or Edge 111, Firefox 121, or later.",
    network: "The page could not be downloaded. Check your connection and that the server is still running, then try again.",
    busy: "The server is over its limits or not answering just now. Try again later.",
    incomplete: "One of the page's files is missing or arrived damaged. Try again; if nothing changes, the whole site must be published again.",
    stopped: "The page stopped because of a fault of ours. Try again: what a server keeps is still there.",
  },
};

const language = (navigator.languages.find((tag) => /^(es|en)\b/.test(tag)) || "").startsWith("es") ? "es" : "en";
const words = wording[language];

const panel = element("boot");
const bar = /** @type {HTMLProgressElement} */ (element("boot-progress"));
const statusLine = element("boot-status");
const errorBox = element("boot-error");

/** @typedef {"unsupported" | "outdated" | "network" | "busy" | "incomplete" | "stopped"} Reason */

class BootError extends Error {
  /** @param {Reason} reason @param {string} detail */
  constructor(reason, detail) {
    super(detail);
    this.reason = reason;
  }
}

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {unknown} error */
function showFailure(error) {
  const damaged = error instanceof Error && error.name === "CompileError";
  const reason = error instanceof BootError ? error.reason : damaged ? "incomplete" : "network";
  const advice = Object.assign(document.createElement("p"), { textContent: words[reason] });
  const detail = document.createElement("p");
  detail.append(Object.assign(document.createElement("code"), { textContent: error instanceof Error ? error.message : String(error) }));
  const retry = Object.assign(document.createElement("button"), { type: "button", textContent: words.retry });
  retry.addEventListener("click", () => location.reload());
  errorBox.dataset.reason = reason;
  errorBox.replaceChildren(advice, detail, retry);
  bar.hidden = statusLine.hidden = true;
  panel.hidden = errorBox.hidden = false;
  if (!panel.isConnected) document.body.prepend(panel);
}

/** Counts decoded bytes, which Content-Length does not give for a compressed file. @param {Response} response */
async function showProgress(response) {
  const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
  let loaded = 0;
  bar.max = build.uiBytes;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    bar.value = loaded += chunk.value.length;
    statusLine.textContent = `${words.loading}: ${Math.floor((100 * bar.value) / bar.max)} %`;
  }
  statusLine.textContent = words.starting;
}

async function compileUI() {
  const response = await fetch(new URL("ui.wasm", import.meta.url));
  if (!response.ok) throw new BootError(response.status === 429 ? "busy" : "incomplete", `ui.wasm: HTTP ${response.status}`);
  const progress = showProgress(response.clone());
  // Compiling while downloading needs the exact media type, which some static hosts lack.
  const compiled =
    response.headers.get("Content-Type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : response.arrayBuffer().then((bytes) => WebAssembly.compile(bytes));
  return (await Promise.all([compiled, progress]))[0];
}

/**
 * Who served the page. A host that has no such file is taken for a static one. A host that is
 * failing is not: it may have real data, and the tab's demo must not open in its place.
 */
async function readHost() {
  const response = await fetch("host.json", { cache: "no-cache" }).catch(() => Response.error());
  if (response.status === 429 || response.status >= 500) throw new BootError("busy", `host.json: HTTP ${response.status}`);
  try {
    const { host = "static", demo = false } = await response.json();
    return { host, demo };
  } catch {
    return { host: "static", demo: false };
  }
}

const idleMs = 5000;

/** Everything that the Go side expects in globalThis.tizon. */
async function prepareHost() {
  const [host, { createTabServer }, offline] = await Promise.all([
    readHost(),
    import("../../wasm/tab/tab-client.js"),
    import("./offline.js"),
  ]);
  const query = new URLSearchParams(location.search);
  const tab = createTabServer({ wasmBytes: build.serverBytes, now: query.get("ahora") });
  tab.onmodule = offline.keep;
  // These are fetched after the first result, which so has the network to itself.
  // A visitor who only reads the first screen gets them a little later.
  const keepTheRest = () => {
    offline.keep("lab.wasm");
    offline.keepManual();
  };
  const send = tab.fetch.bind(tab);
  tab.fetch = async (path, init) => {
    const response = await send(path, init);
    const isToolCall = new Headers(init && init.headers).get("Mcp-Method") === "tools/call";
    setTimeout(keepTheRest, isToolCall ? 0 : idleMs);
    return response;
  };
  // Both modules load at once when the tab is sure to run the server. If this
  // start fails, the page's own first call tries again and reports it.
  if ((query.get("servidor") || (host.host === "static" ? "tab" : "")) === "tab") tab.fetch("/salud").catch(() => {});
  return { tizon: { host, tab, update: offline.update }, offline };
}

/** The newest things that the stylesheets rely on, and that this browser lacks. */
function missingStyles() {
  const missing = ["(color: color-mix(in srgb, red, red))", "(container-type: inline-size)", "selector(:has(a))"].filter((test) => !CSS.supports(test));
  return matchMedia("(width >= 0px)").matches ? missing : [...missing, "@media (width >= 0px)"];
}

async function boot() {
  statusLine.textContent = words.loading;
  if (typeof WebAssembly !== "object") throw new BootError("unsupported", "WebAssembly");
  const missing = missingStyles();
  if (missing.length > 0) throw new BootError("outdated", missing.join(", "));
  const loader = new URL("wasm_exec.js", import.meta.url).href;
  const [module, { tizon, offline }] = await Promise.all([compileUI(), prepareHost(), import(loader)]);
  await offline.install();
  Object.assign(globalThis, { tizon });
  const go = new Go();
  const ended = await go.run(await WebAssembly.instantiate(module, go.importObject)).then(() => "ui.wasm: exit", String);
  throw new BootError("stopped", ended);
}

boot().catch(showFailure);
