// @ts-check
// Tizón's Web Worker. Beside the kitchen it runs two modules that a first visit does not wait for:
// lab.wasm, for the OAuth practice and the lab's servers, and reader.wasm, which reads workbooks.
import { GoProgram } from "../../bridge/go-program.js";
import { download, serveTab, startServer } from "../../tab/tab-host.js";

/** The paths that wasm/lab answers. */
const LAB_PATH = /^\/tab\/(practica|lab)(\/|$)/;

/** @type {Promise<import("../../tab/tab-host.js").Server> | undefined} */
let lab;

serveTab(async (url, body) => {
  if (LAB_PATH.test(new URL(url).pathname)) return startLab();
  if (isZip(body) && !("tizonReadWorkbook" in globalThis)) await fetchReader();
});

/** If the download fails, so do the requests that wait for it, and the next one tries again. */
function startLab() {
  return (lab ??= startServer("lab.wasm").catch((error) => {
    lab = undefined;
    throw error;
  }));
}

/**
 * Gives the server its workbook reader. If the download fails the server says so, and the next
 * workbook tries again. Each workbook gets a new program, whose memory is freed afterwards.
 */
async function fetchReader() {
  const module = await download("reader.wasm").catch((error) => console.warn("The workbook reader could not be loaded:", error));
  if (module) Reflect.set(globalThis, "tizonReadWorkbook", (/** @type {Uint8Array} */ file) => new GoProgram(module, {}).call("serve", file));
}

/** A workbook is a zip archive, and nothing else that the server takes is one. @param {ArrayBuffer} body */
function isZip(body) {
  return new TextDecoder().decode(body.slice(0, 4)) === "PK\x03\x04";
}
