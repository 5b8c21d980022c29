// @ts-check
import { readBody } from "./body.js";
import { translator } from "./language.js";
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

/**
 * Go cannot wait, so a Holder does it: for subscriptions, and for requests that asked to be answered
 * after the next change. It gets each one with no await since Go answered, so it misses no change.
 * @typedef {object} Holder
 * @property {number} openStreams how many subscriptions are open
 * @property {() => void} wake the server's state has changed
 * @property {(ms: number, askAgain: () => Response, signal: AbortSignal) => Response | Promise<Response>} holdRequest
 * @property {(opening: Reply, init: ResponseInit, ask: (position: string) => Reply, signal: AbortSignal) => Response} holdStream
 */

/** @typedef {{ method: string, url: string, headers: [string, string][] }} Head a request without its body */

/** @type {Body} */
const NO_BODY = { chunks: [], size: 0 };
const BODILESS_STATUSES = [204, 205, 304];

/** Answers one server's fetch requests with a Go program's handler. */
export class Bridge {
  #program;
  #holder;
  #language;
  /** The last route's body limit, kept because even a trivial call into Go is slow. */
  #limit = { route: "", bytes: 0 };

  /**
   * @param {Program} program
   * @param {Holder} [holder]
   * @param {string} [language] the value of TIZON_LANG
   */
  constructor(program, holder = new LocalHolder(), language) {
    this.#program = program;
    this.#holder = holder;
    this.#language = language;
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
        const detail = translator(request.url, this.#language)(
          "El cuerpo de la petición no llegó completo a tiempo. Nada cambió: envíala de nuevo.",
          "The request's body did not all arrive in time. Nothing changed: send it again.",
        );
        return problem(400, "cuerpo_incompleto", detail);
      }
      const head = { method: request.method, url: request.url, headers: [...request.headers] };
      const reply = this.#ask(target, head, body);
      if (reply.holdMs > 0) {
        const impatient = { ...head, headers: head.headers.filter(([name]) => name !== "prefer") };
        const askAgain = () => this.#respond(this.#ask(target, impatient, body), target, head);
        return await this.#holder.holdRequest(reply.holdMs, askAgain, request.signal);
      }
      if (reply.position) return this.#holder.holdStream(reply, responseInit(reply), (position) => this.due(target, head, position), request.signal);
      return this.#respond(reply, target, head);
    } catch (error) {
      console.error("request failed:", error);
      this.#holder.wake(); // Go may have stored a change before it ended
      const detail = translator(request.url, this.#language)(
        "El servidor tuvo un fallo interno. Consulta el estado antes de reintentar.",
        "The server had an internal failure. Check the current state before you retry.",
      );
      return problem(500, "fallo_interno", detail);
    }
  }

  /**
   * Asks for a subscription's events since a position.
   * @param {unknown} target
   * @param {Head} head of the request that opened it, whose credential is checked again
   * @param {string} position
   */
  due(target, head, position) {
    return this.#ask(target, head, NO_BODY, position);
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
   * @param {Head} head
   * @param {Body} content
   * @param {string} [from] the position of the subscription that this continues
   * @returns {Reply}
   */
  #ask(target, { method, url, headers }, content, from = "") {
    const lines = headers.map(([name, value]) => `${name}:${value}`).join("\n");
    const [status, header, body, holdMs, wake, next, position, lastEvent] =
      /** @type {[number, string, Uint8Array<ArrayBuffer>, number, boolean, string, string, string]} */ (
        this.#program.call("serve", target, method, url, lines, content.chunks, content.size, this.#holder.openStreams, from)
      );
    if (wake) this.#holder.wake();
    return { status, header, body, holdMs, next, position, lastEvent };
  }

  /**
   * @param {Reply} reply
   * @param {unknown} target
   * @param {Head} head
   */
  #respond(reply, target, { method, headers }) {
    const bodiless = method === "HEAD" || BODILESS_STATUSES.includes(reply.status);
    return new Response(bodiless ? null : this.#content(reply, target, headers), responseInit(reply));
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
        page = this.#ask(target, { method: "GET", url: page.next, headers }, NO_BODY);
        if (page.status !== 200) throw new Error(`a later page of the reply failed with status ${page.status}`);
        stream.enqueue(page.body);
        if (!page.next) stream.close();
      },
    });
  }
}

/**
 * Waits beside the Go program, as the browser tab does.
 * @implements {Holder}
 */
class LocalHolder {
  openStreams = 0;
  /** @type {Set<() => void>} */
  #held = new Set();

  wake() {
    for (const release of this.#held) release();
  }

  /** @type {Holder["holdRequest"]} */
  holdRequest(ms, askAgain, signal) {
    return this.#hold(ms, signal).then(askAgain);
  }

  /** @type {Holder["holdStream"]} */
  holdStream(opening, init, ask, signal) {
    this.openStreams++;
    const body = subscriptionBody(opening, {
      poll: async (position, ms, over) => {
        const due = ask(position);
        if (due.status !== 200 || due.body.length > 0) return due;
        await this.#hold(ms, over);
        // The call that made the change is answered first.
        await new Promise((resolve) => setTimeout(resolve, 0));
        return due;
      },
      release: () => this.openStreams--,
      signal,
    });
    return new Response(body, init);
  }

  /**
   * Waits until the state changes, the time is up or the caller has left.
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
}

/** @param {Reply} reply */
function responseInit({ status, header }) {
  const headers = new Headers();
  for (const line of header.split("\n")) {
    const colon = line.indexOf(":");
    if (colon > 0) headers.append(line.slice(0, colon), line.slice(colon + 1));
  }
  return { status, headers };
}
