// @ts-check
// The outer Worker holds live boards and subscriptions, since it is billed for CPU and not for
// time. sockets.js is the Durable Object's side.
import { subscriptionBody } from "../wasm/bridge/subscription.js";
import { WAIT_HEADER } from "./sockets.js";

/** @import { RemoteKitchen } from "./remote-kitchen.js" */

/** How often a quiet subscription asks anyway: a new shift changes a resource without any write. */
const RECHECK_MS = 5 * 60_000;

/**
 * Passes a request to a kitchen, and does whatever waiting Go asks for.
 * @param {RemoteKitchen} kitchen
 * @param {Request} request whose headers can be changed
 */
export async function askAndWait(kitchen, request) {
  const mayWait = (request.method === "GET" || request.method === "HEAD") && request.headers.has("Prefer");
  const response = await kitchen.fetch(mayWait ? asUpgrade(request) : request);
  if (response.webSocket) return holdBoard(kitchen, request, response);
  if (response.headers.has(WAIT_HEADER)) return holdStream(kitchen, request, response);
  return response;
}

/**
 * The request, as one that the object may answer with a socket.
 * @param {Request} request
 */
function asUpgrade({ url, headers }) {
  const upgrade = new Request(url, { headers });
  upgrade.headers.set("Upgrade", "websocket");
  return upgrade;
}

/**
 * @param {RemoteKitchen} kitchen
 * @param {Request} request
 * @param {Response} held
 */
async function holdBoard(kitchen, { method, url, headers }, held) {
  const line = new Line(held);
  await line.wait(Number(held.headers.get(WAIT_HEADER)));
  headers.delete("Prefer");
  headers.set(WAIT_HEADER, "over");
  try {
    return await kitchen.fetch(new Request(url, { method, headers }));
  } finally {
    line.close(); // only after asking: an object that wakes to an open socket keeps its cache
  }
}

/**
 * The socket opens before each question that it guards, so no change falls between them.
 * @param {RemoteKitchen} kitchen
 * @param {Request} request
 * @param {Response} opened
 */
async function holdStream(kitchen, request, opened) {
  const { events, position, lastEvent } = /** @type {Record<string, string>} */ (await opened.json());
  const head = { method: request.method, url: request.url, headers: [...request.headers] };
  const openLine = async () => new Line(await kitchen.fetch(new Request(request.url, { headers: { Upgrade: "websocket", [WAIT_HEADER]: "stream" } })));
  let line = await openLine();
  let askedAt = 0;

  const body = subscriptionBody(
    { body: new TextEncoder().encode(events), position, lastEvent },
    {
      async poll(from, ms, over) {
        if (!line.rang && !line.broken && Date.now() - askedAt < RECHECK_MS) {
          await line.wait(ms, over);
          return { status: 200, body: new Uint8Array(), position: from };
        }
        if (line.broken) line = await openLine();
        if (over.aborted) line.close();
        line.rang = false;
        askedAt = Date.now();
        return kitchen.due(head, from);
      },
      release: () => line.close(),
      signal: request.signal,
    },
  );
  const response = new Response(body, opened);
  response.headers.delete(WAIT_HEADER);
  response.headers.delete("Content-Length");
  return response;
}

/** A socket to a kitchen. It rings when the kitchen changes and when it breaks: both mean asking again. */
class Line {
  rang = false;
  broken = false;
  #socket;
  #release = () => {};

  /** @param {Response} upgraded */
  constructor({ webSocket, status }) {
    if (!webSocket) throw new Error(`a kitchen answered ${status} in place of a socket`);
    this.#socket = webSocket;
    for (const type of /** @type {const} */ (["message", "close", "error"])) {
      webSocket.addEventListener(type, () => {
        this.rang = true;
        this.broken ||= type !== "message";
        this.#release();
      });
    }
    webSocket.accept();
  }

  /**
   * Waits until the line rings, the time is up or the caller has left.
   * @param {number} ms
   * @param {AbortSignal} [signal]
   * @returns {Promise<void>}
   */
  wait(ms, signal) {
    return new Promise((resolve) => {
      const release = () => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", release);
        resolve();
      };
      const timer = setTimeout(release, this.rang ? 0 : ms);
      signal?.addEventListener("abort", release);
      this.#release = release;
    });
  }

  close() {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.close(1000);
  }
}
