// @ts-check
// Runs a Go server in a Web Worker, so that the page never waits for Go. tab-client.js is the page's side.
import { Bridge } from "../bridge/bridge.js";
import { GoProgram } from "../bridge/go-program.js";

/** @import { FromWorker, ToWorker } from "./tab-client.js" */
/** @typedef {{ bridge: Bridge, program: GoProgram }} Server */

/** On a reply, this asks for the Go program to be dropped. The next request then runs its main again. */
const RESTART_HEADER = "Tizon-Restart";

/** The environment of each Go program. */
const variables = { TIZON_NOW: "" };
/** @type {Promise<Server>} */
let main;
/** @type {Map<number, AbortController>} */
const unanswered = new Map();
/** @type {Map<number, ReadableStreamDefaultReader<Uint8Array>>} */
const streams = new Map();

/**
 * Answers the page's requests with server.wasm.
 * @param {(url: string, body: ArrayBuffer) => Promise<Server | undefined>} [choose] may return another
 *   server for a request. If it rejects, that request fails as a fetch does with no network
 */
export function serveTab(choose = async () => undefined) {
  Reflect.set(globalThis, "tizonInTab", true); // host.Run looks for this
  self.onmessage = (/** @type {MessageEvent<ToWorker>} */ { data }) => {
    if (data.type === "start") {
      variables.TIZON_NOW = data.now;
      main = startServer("server.wasm", (loaded) => post({ type: "progress", loaded }));
    } else if (data.type === "abort") {
      abort(data.id);
    } else {
      (data.type === "read" ? read(data.id) : answer(data, choose)).catch((error) => post({ type: "failed", reason: reasonOf(error) }));
    }
  };
}

/**
 * Downloads a module that runs a bridge.Program.
 * @param {string} name
 * @param {(loaded: number) => void} [onprogress]
 * @returns {Promise<Server>}
 */
export async function startServer(name, onprogress) {
  const program = new GoProgram(await download(name, onprogress), variables);
  return { bridge: new Bridge(program), program };
}

/**
 * Compiles a module while it arrives, even from a host that does not know its media type.
 * @param {string} name
 * @param {(loaded: number) => void} [onprogress]
 */
export async function download(name, onprogress) {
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
  const module = await WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
  post({ type: "module", name });
  return module;
}

/**
 * @param {Extract<ToWorker, { type: "request" }>} message
 * @param {NonNullable<Parameters<typeof serveTab>[0]>} choose
 */
async function answer({ id, method, url, headers, body }, choose) {
  const caller = new AbortController();
  unanswered.set(id, caller);
  let server = await main;
  try {
    server = (await choose(url, body)) ?? server;
  } catch (error) {
    unanswered.delete(id);
    return post({ type: "unreachable", id, reason: reasonOf(error) });
  }
  const response = await server.bridge.fetch({ method, url, headers: new Headers(headers), body: new Response(body).body, signal: caller.signal });
  unanswered.delete(id);
  if (response.headers.has(RESTART_HEADER)) server.program.stop();
  const head = { type: /** @type {const} */ ("response"), id, status: response.status, headers: [...response.headers] };
  if (response.body && response.headers.get("Content-Type") === "text/event-stream" && !caller.signal.aborted) {
    streams.set(id, response.body.getReader());
    post({ ...head, body: null, streams: true });
    return;
  }
  const content = response.body && (await response.arrayBuffer());
  post({ ...head, body: content, streams: false }, content ? [content] : []);
}

/** @param {unknown} error */
function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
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
