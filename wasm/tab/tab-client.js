// @ts-check

/**
 * The server that runs in this tab, reached like a remote one.
 * @typedef {object} TabServer
 * @property {(path: string, init?: RequestInit) => Promise<Response>} fetch like window.fetch; an event stream's body arrives as it is written
 * @property {null | ((loaded: number, total: number) => void)} onprogress reports the module's download
 * @property {null | ((name: string) => void)} onmodule reports each module that has been downloaded
 */

/**
 * @typedef {{ type: "start", now: string }
 *   | { type: "request", id: number, method: string, url: string, headers: [string, string][], body: ArrayBuffer }
 *   | { type: "read", id: number }
 *   | { type: "abort", id: number }} ToWorker
 * @typedef {{ type: "progress", loaded: number }
 *   | { type: "module", name: string }
 *   | { type: "unreachable", id: number, reason: string }
 *   | { type: "failed", reason: string }
 *   | Answer} FromWorker
 * @typedef {{ type: "response", id: number, status: number, headers: [string, string][], body: ArrayBuffer | null, streams: boolean }
 *   | { type: "chunk", id: number, chunk: Uint8Array | undefined }} Answer to a request, or to a read of a body that streams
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
    onmodule: null,
    async fetch(path, init) {
      const request = new Request(new URL(path, "http://localhost/"), init);
      const body = await request.arrayBuffer();
      init?.signal?.throwIfAborted();
      if (!connection || connection.failed) {
        connection = new Connection(now ?? "", (loaded) => server.onprogress?.(loaded, wasmBytes), (name) => server.onmodule?.(name));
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
  /** @type {Map<number, { resolve(answer: Answer): void, reject(reason: unknown): void }>} */
  #waiting = new Map();

  /**
   * @param {string} now
   * @param {(loaded: number) => void} onprogress
   * @param {(name: string) => void} onmodule
   */
  constructor(now, onprogress, onmodule) {
    this.#worker.onerror = (event) => this.#fail(event.message || "tab-worker.js could not be loaded");
    this.#worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
      if (data.type === "progress") onprogress(data.loaded);
      else if (data.type === "module") onmodule(data.name);
      else if (data.type === "unreachable") this.#waiting.get(data.id)?.reject(new TypeError(data.reason));
      else if (data.type === "failed") this.#fail(data.reason);
      else this.#waiting.get(data.id)?.resolve(data);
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
      const answer = /** @type {Extract<Answer, { type: "response" }>} */ (
        await this.#ask({ type: "request", id, method, url, headers: [...headers], body }, [body])
      );
      return new Response(answer.streams ? this.#stream(id, signal) : answer.body, { status: answer.status, headers: answer.headers });
    } finally {
      signal?.removeEventListener("abort", abort);
    }
  }

  /**
   * A body that is read from the Web Worker a chunk at a time, until it ends, is cancelled or is aborted.
   * @param {number} id
   * @param {AbortSignal | null | undefined} signal
   */
  #stream(id, signal) {
    const chunks = new ReadableStream({
      pull: async (stream) => {
        const { chunk } = /** @type {Extract<Answer, { type: "chunk" }>} */ (await this.#ask({ type: "read", id }));
        if (chunk) stream.enqueue(chunk);
        else stream.close();
      },
      cancel: () => this.#post({ type: "abort", id }),
    });
    return chunks.pipeThrough(new TransformStream(), { signal: signal ?? undefined });
  }

  /**
   * @param {Extract<ToWorker, { id: number }>} message
   * @param {Transferable[]} [transfer]
   * @returns {Promise<Answer>}
   */
  async #ask(message, transfer) {
    if (this.failed) throw new TypeError("the tab's server has stopped");
    try {
      return await new Promise((resolve, reject) => {
        this.#waiting.set(message.id, { resolve, reject });
        this.#post(message, transfer);
      });
    } finally {
      this.#waiting.delete(message.id);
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
