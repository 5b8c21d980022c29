// @ts-check
import { readBody } from "./body.js";
import { problem } from "./problem.js";
import { subscriptionBody } from "./subscription.js";

/** @import { Body } from "./body.js" */
/** @typedef {Pick<import("./go-program.js").GoProgram, "call">} Program */

/**
 * Go's bridge.Reply.
 * @typedef {object} Reply
 * @property {number} status
 * @property {string} header
 * @property {Uint8Array<ArrayBuffer>} body
 * @property {number} holdMs
 * @property {string} next
 * @property {string} position
 * @property {string} lastEvent
 */

/** @type {Body} */
const NO_BODY = { chunks: [], size: 0 };
const BODILESS_STATUSES = [204, 205, 304];

/** Answers one kitchen's fetch requests with a Go program's handler, and holds its live boards and subscriptions. */
export class Bridge {
  #program;
  /** @type {Set<() => void>} */
  #held = new Set();
  #openStreams = 0;
  /** The last route's body limit, since even a trivial call into Go is dear. */
  #limit = { route: "", bytes: 0 };

  /** @param {Program} program */
  constructor(program) {
    this.#program = program;
  }

  /** How many subscriptions are open. */
  get openStreams() {
    return this.#openStreams;
  }

  /**
   * Never rejects: if Go ends, this request gets a 500 and the next one starts it again.
   * @param {Pick<Request, "method" | "url" | "headers" | "body" | "signal">} request
   * @param {unknown} [target] passed to the Go program's route function
   * @returns {Promise<Response>}
   */
  async fetch(request, target) {
    try {
      const body = await this.#read(request);
      if (!body) {
        const detail = "El cuerpo de la petición no llegó completo a tiempo. Nada cambió: envíala de nuevo.";
        return problem(400, "cuerpo_incompleto", detail);
      }
      const { method, url } = request;
      const headers = [...request.headers];
      let reply = this.#ask(target, method, url, headers, body);
      if (reply.holdMs > 0) {
        await this.#hold(reply.holdMs, request.signal);
        const impatient = headers.filter(([name]) => name !== "prefer");
        reply = this.#ask(target, method, url, impatient, body);
      }
      const init = { status: reply.status, headers: parseHeader(reply.header) };
      if (reply.position) return new Response(this.#subscription(reply, target, request, headers), init);
      const bodiless = method === "HEAD" || BODILESS_STATUSES.includes(reply.status);
      return new Response(bodiless ? null : this.#content(reply, target, headers), init);
    } catch (error) {
      console.error("request failed:", error);
      return problem(500, "fallo_interno", "Tizón tuvo un fallo interno. Consulta el tablero antes de reintentar.");
    }
  }

  /**
   * Reads one byte past the route's limit, so that Go refuses a large body in its own words.
   * @param {Pick<Request, "method" | "url" | "body">} request
   */
  #read({ method, url, body }) {
    if (!body) return NO_BODY;
    const route = `${method} ${url}`;
    if (route !== this.#limit.route) this.#limit = { route, bytes: Number(this.#program.call("bodyLimit", method, url)) };
    return readBody(body, this.#limit.bytes + 1);
  }

  /**
   * @param {unknown} target
   * @param {string} method
   * @param {string} url
   * @param {[string, string][]} headers
   * @param {Body} content
   * @param {string} [from] the position of the subscription that this continues
   * @returns {Reply}
   */
  #ask(target, method, url, headers, content, from = "") {
    const lines = headers.map(([name, value]) => `${name}:${value}`).join("\n");
    const [status, header, body, holdMs, wake, next, position, lastEvent] =
      /** @type {[number, string, Uint8Array<ArrayBuffer>, number, boolean, string, string, string]} */ (
        this.#program.call("serve", target, method, url, lines, content.chunks, content.size, this.#openStreams, from)
      );
    if (wake) for (const release of this.#held) release();
    return { status, header, body, holdMs, next, position, lastEvent };
  }

  /**
   * @param {Reply} opening
   * @param {unknown} target
   * @param {Pick<Request, "method" | "url" | "signal">} request
   * @param {[string, string][]} headers the request's, whose credential is checked again at each change
   */
  #subscription(opening, target, { method, url, signal }, headers) {
    this.#openStreams++;
    return subscriptionBody(opening, {
      ask: (position) => this.#ask(target, method, url, headers, NO_BODY, position),
      hold: (ms, over) => this.#hold(ms, over),
      release: () => this.#openStreams--,
      signal,
    });
  }

  /**
   * Waits until the kitchen changes, the time is up or the caller has left.
   * @param {number} ms
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  #hold(ms, signal) {
    return new Promise((resolve) => {
      const release = () => {
        clearTimeout(timer);
        signal.removeEventListener("abort", release);
        this.#held.delete(release);
        resolve();
      };
      const timer = setTimeout(release, signal.aborted ? 0 : ms);
      signal.addEventListener("abort", release);
      this.#held.add(release);
    });
  }

  /**
   * A reply's body. One that continues is streamed a page at a time, and a page that fails
   * breaks the stream, so that a part is never taken for the whole.
   * @param {Reply} first
   * @param {unknown} target
   * @param {[string, string][]} headers the request's, whose credential each page needs
   */
  #content(first, target, headers) {
    let page = first;
    if (!page.next) return page.body;
    return new ReadableStream({
      start: (stream) => stream.enqueue(first.body),
      pull: (stream) => {
        page = this.#ask(target, "GET", page.next, headers, NO_BODY);
        if (page.status !== 200) throw new Error(`a later page of the reply failed with status ${page.status}`);
        stream.enqueue(page.body);
        if (!page.next) stream.close();
      },
    });
  }
}

/** @param {string} lines */
function parseHeader(lines) {
  const headers = new Headers();
  for (const line of lines.split("\n")) {
    const colon = line.indexOf(":");
    if (colon > 0) headers.append(line.slice(0, colon), line.slice(colon + 1));
  }
  return headers;
}
