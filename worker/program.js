// @ts-check
import { GoProgram } from "../wasm/bridge/go-program.js";
import { goVariables } from "./variables.js";
import module from "./worker.wasm";

/** Half of an isolate's 128 MB. */
const MEMORY_CEILING = 64 << 20;

/** @type {GoProgram | undefined} */
let shared;
/** The variables that it has, as JSON. */
let sharedVariables = "";

/**
 * The one Go program of this isolate, shared by all its objects: one each would take 12 MiB
 * apiece. It starts inside a request, because global scope has no clock and no randomness.
 *
 * Cloudflare keeps an isolate when only its secret or variables change. The program is then
 * replaced, so ask for it at each call and do not keep it.
 * @param {Env} env
 */
export function program(env) {
  const variables = goVariables(env);
  const text = JSON.stringify(variables);
  if (!shared || text !== sharedVariables) [shared, sharedVariables] = [new GoProgram(module, variables), text];
  return shared;
}

/**
 * WebAssembly never gives memory back, so a program that a large import has swollen is dropped.
 * The next request starts it again, and whatever it kept only in memory is lost.
 */
export function shedMemory() {
  if (shared && shared.memoryBytes > MEMORY_CEILING) shared.stop();
}
