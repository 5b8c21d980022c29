// @ts-check

/**
 * The kitchen that runs in this tab, reached like a remote one.
 * @typedef {object} TabServer
 * @property {(path: string, init?: RequestInit) => Promise<Response>} fetch like window.fetch
 * @property {null | ((loaded: number, total: number) => void)} onprogress reports the module's download
 */

/**
 * @typedef {{ type: "start", now: string }
 *   | { type: "request", id: number, method: string, url: string, headers: [string, string][], body: ArrayBuffer }
 *   | { type: "abort", id: number }} ToWorker
 * @typedef {{ type: "progress", loaded: number }
 *   | { type: "failed", reason: string }
 *   | { type: "response", id: number, status: number, headers: [string, string][], body: ArrayBuffer | null }} FromWorker
 */

/**
 * The Web Worker starts, and the server's module is downloaded, on the first fetch. If that fails
 * the waiting calls reject with the cause, and the next call tries again.
 * @param {object} options
 * @param {number} options.wasmBytes the module's size, for progress
 * @param {string | null} [options.now] an RFC 3339 time at which to freeze the clock
 * @returns {TabServer}
 */
export function createTabServer({ wasmBytes, now }) {
  /** @type {Connection | null} */
  let connection = null;
  /** @type {TabServer} */
  const server = {
    onprogress: null,
    async fetch(path, init) {
      const request = new Request(new URL(path, "http://localhost/"), init);
      const body = await request.arrayBuffer();
      init?.signal?.throwIfAborted();
      if (!connection || connection.failed) {
        connection = new Connection(now ?? "", (loaded) => server.onprogress?.(loaded, wasmBytes));
      }
      return connection.send(request, body, init?.signal);
    },
  };
  return server;
}

/** One Web Worker, and the requests that it has yet to answer. */
class Connection {
  failed = false;
  #worker = new Worker(new URL("./tab-worker.js", import.meta.url), { type: "module", name: "tizon" });
  #lastId = 0;
  /** @type {Map<number, { resolve(response: Response): void, reject(reason: unknown): void }>} */
  #waiting = new Map();

  /**
   * @param {string} now
   * @param {(loaded: number) => void} onprogress
   */
  constructor(now, onprogress) {
    this.#worker.onerror = (event) => this.#fail(event.message || "tab-worker.js could not be loaded");
    this.#worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
      if (data.type === "progress") onprogress(data.loaded);
      else if (data.type === "failed") this.#fail(data.reason);
      else this.#waiting.get(data.id)?.resolve(new Response(data.body, { status: data.status, headers: data.headers }));
    };
    this.#post({ type: "start", now });
  }

  /**
   * @param {Request} request
   * @param {ArrayBuffer} body
   * @param {AbortSignal | null | undefined} signal
   * @returns {Promise<Response>}
   */
  async send({ method, url, headers }, body, signal) {
    const id = ++this.#lastId;
    const abort = () => {
      this.#waiting.get(id)?.reject(signal?.reason);
      this.#post({ type: "abort", id });
    };
    signal?.addEventListener("abort", abort);
    try {
      return await new Promise((resolve, reject) => {
        this.#waiting.set(id, { resolve, reject });
        this.#post({ type: "request", id, method, url, headers: [...headers], body }, [body]);
      });
    } finally {
      signal?.removeEventListener("abort", abort);
      this.#waiting.delete(id);
    }
  }

  /**
   * @param {ToWorker} message
   * @param {Transferable[]} [transfer]
   */
  #post(message, transfer = []) {
    this.#worker.postMessage(message, transfer);
  }

  /** @param {string} reason */
  #fail(reason) {
    this.failed = true;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.values()) reject(new TypeError(reason));
  }
}
