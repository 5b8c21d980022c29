// @ts-check

/** @typedef {Pick<import("./bridge.js").Reply, "status" | "body" | "position">} Due the events that are due, and the next position */

/** How long a stream is silent before it carries a comment, so that proxies keep it open. */
const KEEP_ALIVE_MS = 15_000;

/** How long a client may leave an event unread before its stream is ended. */
const PATIENCE_MS = 45_000;

/**
 * The body of a reply to subscriptions/listen. Go keeps nothing about the subscription, so it may be
 * restarted meanwhile. Each answer from Go includes a position, which the next question sends back.
 * Go is asked only when the client is ready for more, so a slow client gets one notice for many changes.
 *
 * @param {Pick<import("./bridge.js").Reply, "body" | "position" | "lastEvent">} opening
 * @param {object} host
 * @param {(position: string, ms: number, signal: AbortSignal) => Promise<Due>} host.poll asks what is due. If
 *   nothing is, it says so only after the server's state has changed or `ms` have passed
 * @param {() => void} host.release called once, when the stream is over
 * @param {AbortSignal} host.signal the request's
 * @returns {ReadableStream<Uint8Array>}
 */
export function subscriptionBody(opening, { poll, release, signal }) {
  const encoder = new TextEncoder();
  const over = new AbortController();
  let { position } = opening;
  /** @type {ReadableStreamDefaultController<Uint8Array>} */
  let stream;
  /** @type {ReturnType<typeof setTimeout>} */
  let unread;

  function stop() {
    if (over.signal.aborted) return;
    over.abort();
    clearTimeout(unread);
    release();
  }

  function end() {
    if (over.signal.aborted) return;
    stop();
    stream.enqueue(encoder.encode(opening.lastEvent));
    stream.close();
  }

  /** @param {Uint8Array} events */
  function send(events) {
    unread = setTimeout(end, PATIENCE_MS);
    stream.enqueue(events);
  }

  async function sendNext() {
    clearTimeout(unread);
    const quietUntil = Date.now() + KEEP_ALIVE_MS;
    while (!over.signal.aborted) {
      const due = await poll(position, quietUntil - Date.now(), over.signal);
      if (over.signal.aborted || due.status !== 200) return end();
      position = due.position;
      if (due.body.length > 0) return send(due.body);
      if (Date.now() >= quietUntil) return send(encoder.encode(":\n\n"));
    }
  }

  return new ReadableStream({
    start(controller) {
      stream = controller;
      send(opening.body);
      if (signal.aborted) end();
      signal.addEventListener("abort", end);
    },
    pull: () =>
      sendNext().catch((error) => {
        console.error("a subscription failed:", error);
        end();
      }),
    cancel: stop,
  });
}
