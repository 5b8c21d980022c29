// @ts-check
import { GoProgram } from "../wasm/bridge/go-program.js";
import module from "./worker.wasm";

const GO_VARIABLES = /** @type {const} */ (["TIZON_TOKEN", "TIZON_ORIGINS", "TIZON_HOSTS", "TIZON_NOW", "TIZON_TZ", "TIZON_CUTOFF", "TIZON_CURRENCY", "TIZON_NO_APP"]);

/** Half of an isolate's 128 MB. */
const MEMORY_CEILING = 64 << 20;

/** @type {GoProgram | undefined} */
let shared;

/**
 * The one Go program of this isolate, shared by all its kitchens: one each would take 12 MiB
 * apiece. It starts inside a request, because global scope has no clock and no randomness.
 * @param {Env} env
 */
export function program(env) {
  return (shared ??= new GoProgram(module, Object.fromEntries(GO_VARIABLES.map((name) => [name, String(env[name] ?? "")]))));
}

/**
 * WebAssembly never gives memory back, so a program that a large import has swollen is dropped.
 * Its kitchens are reopened from storage.
 */
export function shedMemory() {
  if (shared && shared.memoryBytes > MEMORY_CEILING) shared.stop();
}
