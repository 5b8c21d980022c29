// @ts-check
// The outer Worker holds waiting requests and subscriptions, since it is billed for CPU and not for
// time. sockets.js is the Durable Object's side.
import { subscriptionBody } from "../wasm/bridge/subscription.js";
import { WAIT_HEADER } from "./sockets.js";

/** @import { RemoteObject } from "./remote-object.js" */

/** How often a quiet subscription asks anyway: the passing of time can change a resource without any write. */
const RECHECK_MS = 5 * 60_000;

/**
 * Passes a request to an object, and does whatever waiting Go asks for.
 * @param {RemoteObject} object
 * @param {Request} request whose headers can be changed
 */
export async function askAndWait(object, request) {
  const mayWait = (request.method === "GET" || request.method === "HEAD") && request.headers.has("Prefer");
  const response = await object.fetch(mayWait ? asUpgrade(request) : request);
  if (response.webSocket) return holdRequest(object, request, response);
  if (response.headers.has(WAIT_HEADER)) return holdStream(object, request, response);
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
 * @param {RemoteObject} object
 * @param {Request} request
 * @param {Response} held
 */
async function holdRequest(object, { method, url, headers }, held) {
  const socket = new ChangeSocket(held);
  await socket.wait(Number(held.headers.get(WAIT_HEADER)));
  headers.delete("Prefer");
  headers.set(WAIT_HEADER, "over");
  try {
    return await object.fetch(new Request(url, { method, headers }));
  } finally {
    socket.close(); // only after asking: an object that wakes to an open socket keeps its cache
  }
}

/**
 * Keeps a subscription open. The socket is opened before Go is asked what is due, so a change that
 * comes just after Go's answer is still signalled.
 * @param {RemoteObject} object
 * @param {Request} request
 * @param {Response} opened
 */
async function holdStream(object, request, opened) {
  const { events, position, lastEvent } = /** @type {Record<string, string>} */ (await opened.json());
  const head = { method: request.method, url: request.url, headers: [...request.headers] };
  const openSocket = async () => new ChangeSocket(await object.fetch(new Request(request.url, { headers: { Upgrade: "websocket", [WAIT_HEADER]: "stream" } })));
  let socket = await openSocket();
  let askedAt = 0;

  const body = subscriptionBody(
    { body: new TextEncoder().encode(events), position, lastEvent },
    {
      async poll(from, ms, over) {
        if (!socket.signalled && !socket.broken && Date.now() - askedAt < RECHECK_MS) {
          await socket.wait(ms, over);
          return { status: 200, body: new Uint8Array(), position: from };
        }
        if (socket.broken) socket = await openSocket();
        if (over.aborted) socket.close();
        socket.signalled = false;
        askedAt = Date.now();
        return object.due(head, from);
      },
      release: () => socket.close(),
      signal: request.signal,
    },
  );
  const response = new Response(body, opened);
  response.headers.delete(WAIT_HEADER);
  response.headers.delete("Content-Length");
  return response;
}

/** A socket to an object. It is signalled when the server's state changes and when it breaks, and either means asking again. */
class ChangeSocket {
  signalled = false;
  broken = false;
  #socket;
  #release = () => {};

  /** @param {Response} upgraded */
  constructor({ webSocket, status }) {
    if (!webSocket) throw new Error(`an object answered ${status} in place of a socket`);
    this.#socket = webSocket;
    for (const type of /** @type {const} */ (["message", "close", "error"])) {
      webSocket.addEventListener(type, () => {
        this.signalled = true;
        this.broken ||= type !== "message";
        this.#release();
      });
    }
    webSocket.accept();
  }

  /**
   * Waits until the socket is signalled, the time is up or the caller has left.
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
      const timer = setTimeout(release, this.signalled ? 0 : ms);
      signal?.addEventListener("abort", release);
      this.#release = release;
    });
  }

  close() {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.close(1000);
  }
}
