// @ts-check
// A Durable Object is billed while it has a request or a timer pending, but not for a hibernatable
// WebSocket. So it hands each wait to the outer Worker (waiting.js), with a socket to wake it by.

/** @import { Holder } from "../wasm/bridge/bridge.js" */

/**
 * Passes only between the outer Worker and an object; a client's is dropped.
 *
 *   On a request: "stream" asks for a subscription's socket, and "over" marks a request that has been held.
 *   On a reply: "stream" says that the body is a subscription's opening, and a number is how many ms to hold the request.
 */
export const WAIT_HEADER = "Tizon-Wait";

/**
 * A change closes every held request's socket, and sends an empty message on every subscription's.
 * @implements {Holder}
 */
export class SocketHolder {
  #ctx;
  #mark;

  /**
   * @param {DurableObjectState} ctx
   * @param {string} mark attached to each held request's socket, for `unchangedSince`
   */
  constructor(ctx, mark) {
    this.#ctx = ctx;
    this.#mark = mark;
  }

  get openStreams() {
    return openSockets(this.#ctx, "stream").length;
  }

  get watched() {
    return openSockets(this.#ctx).length > 0;
  }

  wake() {
    for (const socket of openSockets(this.#ctx, "request")) socket.close(1000);
    for (const socket of openSockets(this.#ctx, "stream")) socket.send("");
  }

  /** @param {number} ms */
  holdRequest(ms) {
    return this.#accept("request", { [WAIT_HEADER]: String(ms) });
  }

  /** @type {Holder["holdStream"]} */
  holdStream({ body, position, lastEvent }, init) {
    const response = new Response(JSON.stringify({ events: new TextDecoder().decode(body), position, lastEvent }), init);
    response.headers.set(WAIT_HEADER, "stream");
    return response;
  }

  /** The socket of a subscription that Go has admitted. */
  acceptStream() {
    return this.#accept("stream", {});
  }

  /**
   * @param {"request" | "stream"} tag
   * @param {Record<string, string>} headers
   */
  #accept(tag, headers) {
    const { 0: theirs, 1: ours } = new WebSocketPair();
    this.#ctx.acceptWebSocket(ours, [tag]);
    ours.serializeAttachment(this.#mark);
    return new Response(null, { status: 101, webSocket: theirs, headers });
  }
}

/**
 * Reports whether a request that was held under this mark is still waiting. If so, the server's state
 * has not changed since, and the object has not been reset: either would have closed its socket.
 * @param {DurableObjectState} ctx
 * @param {string} mark
 */
export function unchangedSince(ctx, mark) {
  return openSockets(ctx, "request").some((socket) => socket.deserializeAttachment() === mark);
}

/**
 * @param {DurableObjectState} ctx
 * @param {"request" | "stream"} [tag]
 */
function openSockets(ctx, tag) {
  return ctx.getWebSockets(tag).filter((socket) => socket.readyState === WebSocket.OPEN);
}
