// @ts-check
// The Web Worker that runs the kitchen's server, so that the page never waits for Go.
import { Bridge } from "../bridge/bridge.js";
import { GoProgram } from "../bridge/go-program.js";

/** @import { FromWorker, ToWorker } from "./tab-client.js" */

/** @type {Promise<Bridge>} */
let started;
/** @type {Map<number, AbortController>} */
const unanswered = new Map();
/** @type {Map<number, ReadableStreamDefaultReader<Uint8Array>>} */
const streams = new Map();

self.onmessage = (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  if (data.type === "start") started = start(data.now);
  else if (data.type === "abort") abort(data.id);
  else (data.type === "read" ? read(data.id) : answer(data)).catch((error) => post({ type: "failed", reason: String(error?.message ?? error) }));
};

/** @param {string} now */
async function start(now) {
  const module = await download("server.wasm", (loaded) => post({ type: "progress", loaded }));
  return new Bridge(new GoProgram(module, { TIZON_NOW: now }));
}

/**
 * Gives the server its workbook reader. If the download fails the server says so, and the next
 * workbook tries again. Each workbook gets a new program, whose memory is freed afterwards.
 */
async function fetchReader() {
  const module = await download("reader.wasm").catch((error) => console.warn("The workbook reader could not be loaded:", error));
  if (!module) return;
  Reflect.set(globalThis, "tizonReadWorkbook", (/** @type {Uint8Array} */ file) => new GoProgram(module, {}).call("serve", file));
  post({ type: "reader" });
}

/** A workbook is a zip archive, and nothing else that the server takes is one. @param {ArrayBuffer} body */
function isZip(body) {
  return new TextDecoder().decode(body.slice(0, 4)) === "PK\x03\x04";
}

/**
 * Compiles a module while it arrives, even from a host that does not know its media type.
 * @param {string} name
 * @param {(loaded: number) => void} [onprogress]
 */
async function download(name, onprogress) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok || !response.body) throw new Error(`${name}: HTTP ${response.status}`);
  let loaded = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      loaded += chunk.length;
      onprogress?.(loaded);
      stream.enqueue(chunk);
    },
  });
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
}

/** @param {Extract<ToWorker, { type: "request" }>} message */
async function answer({ id, method, url, headers, body }) {
  const caller = new AbortController();
  unanswered.set(id, caller);
  const bridge = await started;
  if (isZip(body) && !("tizonReadWorkbook" in globalThis)) await fetchReader();
  const response = await bridge.fetch({
    method,
    url,
    headers: new Headers(headers),
    body: new Response(body).body,
    signal: caller.signal,
  });
  unanswered.delete(id);
  const head = { type: /** @type {const} */ ("response"), id, status: response.status, headers: [...response.headers] };
  if (response.body && response.headers.get("Content-Type") === "text/event-stream" && !caller.signal.aborted) {
    streams.set(id, response.body.getReader());
    post({ ...head, body: null, streams: true });
    return;
  }
  const content = response.body && (await response.arrayBuffer());
  post({ ...head, body: content, streams: false }, content ? [content] : []);
}

/** @param {number} id of a request whose reply streams */
async function read(id) {
  const chunk = (await streams.get(id)?.read())?.value;
  if (!chunk) streams.delete(id);
  post({ type: "chunk", id, chunk });
}

/** @param {number} id */
function abort(id) {
  unanswered.get(id)?.abort();
  streams.get(id)?.cancel();
  streams.delete(id);
}

/**
 * @param {FromWorker} message
 * @param {Transferable[]} [transfer]
 */
function post(message, transfer = []) {
  self.postMessage(message, { transfer });
}
