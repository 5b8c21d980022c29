// @ts-check
/* global location, Worker */
// Asks one module, named in the query, for its tools. Both run in a Web Worker.

const request = fetch("request.json").then((response) => response.json());

async function askTizon() {
  /** @type {typeof import("../../../../wasm/tab/tab-client.js")} */
  const { createTabServer } = await import(new URL("tizon/tab-client.js", import.meta.url).href);
  return (await createTabServer({ wasmBytes: 0 }).fetch("/api/mcp", await request)).text();
}

async function askBaseline() {
  const worker = new Worker("tab-worker.js", { type: "module" });
  const recording = await (await fetch("recording.json")).json();
  worker.postMessage(JSON.stringify({ recording, request: await request }));
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = reject;
  });
}

const asked = location.search === "?tizon" ? askTizon() : askBaseline();
Object.assign(globalThis, { listed: asked.then((reply) => ({ at: performance.now(), reply })) });
