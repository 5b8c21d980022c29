// @ts-check
import "./wasm_exec.js";

/**
 * @typedef {object} Running
 * @property {Go} go
 * @property {WebAssembly.Memory} memory
 * @property {Record<string, (...args: unknown[]) => unknown>} exports
 */

/** A Go program that runs a bridge.Program. It starts on first use, and again after it has ended. */
export class GoProgram {
  #module;
  #env;
  /** @type {Running | null} */
  #running = null;

  /**
   * @param {WebAssembly.Module} module
   * @param {Record<string, string>} env the program's environment variables
   */
  constructor(module, env) {
    this.#module = module;
    this.#env = env;
  }

  /** The size of the program's memory, which only ever grows; 0 while it is not running. */
  get memoryBytes() {
    return this.#running?.memory.buffer.byteLength ?? 0;
  }

  /**
   * Calls one of the program's functions, and throws if the program ended before answering.
   * @param {string} name
   * @param {...unknown} args
   * @returns {unknown}
   */
  call(name, ...args) {
    const { go, exports } = (this.#running ??= this.#start());
    try {
      const result = exports[name](...args);
      if (go.exited) throw new Error(`the Go program exited during ${name}`);
      return result;
    } catch (error) {
      // A trap or a stack overflow leaves Go halfway through a function, although it has not exited.
      this.stop();
      throw error;
    }
  }

  /** Drops the program and all it holds in memory. */
  stop() {
    this.#running = null;
  }

  /** @returns {Running} */
  #start() {
    const go = new Go();
    go.env = this.#env;
    // In workerd a timer would resume Go inside whichever request happened to set it. Only the
    // runtime's housekeeping sets any, and that catches up on the next call.
    go.importObject.gojs["runtime.scheduleTimeoutEvent"] = () => {};
    const instance = new WebAssembly.Instance(this.#module, go.importObject);

    /** @type {Running["exports"]} */
    const exports = {};
    Reflect.set(globalThis, "tizonExport", (/** @type {object} */ given) => Object.assign(exports, given));
    // run returns once main has blocked; its promise settles only when the program ends.
    go.run(instance).catch((error) => console.error("the Go program failed to start:", error));
    Reflect.deleteProperty(globalThis, "tizonExport");
    if (!exports.serve) throw new Error("the Go program ended while starting");
    return { go, exports, memory: /** @type {WebAssembly.Memory} */ (instance.exports.mem) };
  }
}
