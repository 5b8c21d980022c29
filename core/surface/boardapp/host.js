// @ts-check
// The App's side of the MCP Apps protocol: JSON-RPC over postMessage, with the
// window that framed it. Nothing here knows about kitchens.
import { t } from "./words.js";

/**
 * @typedef {{ theme?: string, styles?: { variables?: Record<string, string | undefined> } }} HostContext
 * @typedef {{ resolve: (result: any) => void, reject: (error: Error) => void }} Waiter
 */

/** @type {Map<number, Waiter>} */
const waiters = new Map();
let lastId = 0;
let reportedHeight = 0;

/** @param {object} message */
function post(message) {
  // A sandboxed frame cannot know its parent's origin.
  parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
}

/**
 * Sends a request. It fails if the host refuses it, or has not answered in time.
 * @param {string} method
 * @param {object} params
 * @param {number} [patienceMs] without it, the request waits for ever
 * @returns {Promise<any>}
 */
export function request(method, params, patienceMs) {
  const id = ++lastId;
  return new Promise((resolve, reject) => {
    waiters.set(id, { resolve, reject });
    if (patienceMs) setTimeout(reject, patienceMs, new Error(t("no hubo respuesta", "there was no answer")));
    post({ id, method, params });
  }).finally(() => waiters.delete(id));
}

/**
 * Greets the host, and from then on follows its theme and tells it the document's height.
 * @param {Record<string, (params: any) => void>} handlers what to do on the host's messages, by method
 */
export async function connect(handlers) {
  const all = { ping() {}, "ui/notifications/host-context-changed": applyContext, ...handlers };
  addEventListener("message", ({ source, data }) => {
    if (source === parent && data?.jsonrpc === "2.0") receive(data, all);
  });
  const { hostContext } = await request("ui/initialize", {
    protocolVersion: "2026-01-26",
    appInfo: { name: "tizon-tablero", version: document.documentElement.dataset.version },
    appCapabilities: { availableDisplayModes: ["inline"] },
  });
  applyContext(hostContext ?? {});
  post({ method: "ui/notifications/initialized", params: {} });
  new ResizeObserver(reportHeight).observe(document.body);
}

/**
 * @param {{ id?: any, method?: string, params?: object, result?: object, error?: { message: string } }} message
 * @param {Record<string, (params: any) => void>} handlers
 */
function receive({ id, method, params, result, error }, handlers) {
  if (method === undefined) {
    if (error) waiters.get(id)?.reject(new Error(error.message));
    else waiters.get(id)?.resolve(result);
    return;
  }
  const known = Object.hasOwn(handlers, method);
  if (known) handlers[method](params ?? {});
  if (id !== undefined) post(known ? { id, result: {} } : { id, error: { code: -32601, message: `Method not found: ${method}` } });
}

/** @param {HostContext} context all of it, or only what changed */
function applyContext({ theme, styles }) {
  const { style } = document.documentElement;
  if (theme) style.colorScheme = theme;
  for (const [name, value] of Object.entries(styles?.variables ?? {})) style.setProperty(name, value ?? "");
}

/** The document is exactly as tall as its content, so a host that measures it gets the same number. */
export function reportHeight() {
  const height = Math.ceil(document.documentElement.getBoundingClientRect().height);
  if (height !== reportedHeight) post({ method: "ui/notifications/size-changed", params: { height } });
  reportedHeight = height;
}
