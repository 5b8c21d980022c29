// @ts-check
// How the outer Worker calls a Durable Object, and what it does when the call fails.
import { OUTDATED_HEADER } from "./object.js";
import { WAIT_HEADER } from "./sockets.js";

const ATTEMPTS = 3;
const FIRST_BACKOFF_MS = 100;

/** @typedef {Pick<DurableObjectStub<import("./object.js").ServerObject>, "fetch" | "due" | "restart">} Stub */
/** @typedef {{ getByName(name: string): Stub }} Namespace the binding of a ServerObject */

/** One Durable Object. Each call makes a new stub, since one that has failed stays broken. */
export class RemoteObject {
  #stub;

  /**
   * @param {Namespace} objects
   * @param {string} name
   */
  constructor(objects, name) {
    this.#stub = () => objects.getByName(name);
  }

  /**
   * Sends a request. An object that was running when the Worker's secret changed keeps the old one,
   * and refuses. It is then restarted, and a repeatable request is sent again.
   * @param {Request} request
   * @param {boolean} repeatable whether it changes nothing, and so may run twice
   */
  async fetch(request, repeatable = !request.body && ["GET", "HEAD", "OPTIONS"].includes(request.method)) {
    const send = () => (repeatable ? withRetries(() => this.#stub().fetch(request.body ? request.clone() : request)) : this.#stub().fetch(request));
    const answer = await send();
    // If the request has been held, it is the one with old variables, so the object is not restarted.
    if (!answer.headers.has(OUTDATED_HEADER) || request.headers.has(WAIT_HEADER)) return answer;

    const refusal = new Response(await answer.text(), answer); // the restart would break its body
    await this.#stub().restart().catch(() => {}); // it ends the object, and so always throws
    return repeatable ? send() : refusal;
  }

  /**
   * Asks for a subscription's events since a position.
   * @param {import("../wasm/bridge/bridge.js").Head} head of the request that opened it
   * @param {string} from
   */
  due(head, from) {
    return withRetries(async () => await this.#stub().due(head, from));
  }
}

/**
 * How Cloudflare marks the error of a call to a Durable Object.
 * @param {unknown} error
 * @returns {{ retryable?: boolean, overloaded?: boolean }}
 */
export function marksOf(error) {
  return Object(error);
}

/**
 * Repeats a call that changes nothing while its error is retryable, waiting longer each time. An
 * overloaded object is never asked again, since that would add to its load.
 * @template T
 * @param {() => Promise<T>} call
 */
async function withRetries(call) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await call();
    } catch (error) {
      const { retryable, overloaded } = marksOf(error);
      if (!retryable || overloaded || attempt === ATTEMPTS) throw error;
      await scheduler.wait(FIRST_BACKOFF_MS * 2 ** (attempt - 1) * (0.5 + Math.random()));
    }
  }
}
