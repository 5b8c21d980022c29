// @ts-check
// Naming a Durable Object makes it, so a stranger must never get to name one. A caller is first shown
// to Go in a fixed object, the door. Go answers a stranger there, and says 421 to anyone else.
import { readBody } from "../wasm/bridge/body.js";
import { askAndWait } from "./waiting.js";

/** @import { Connect } from "./waiting.js" */

// internal/host/door.go describes these headers.
const DOOR = "Tizon-Door";
const DELAY = "Tizon-Delay";
const FETCH = "Tizon-Fetch";
const DOCUMENT = "Tizon-Document";

/** Those that a client must not be able to send. */
export const DOOR_HEADERS = [DOOR, DOCUMENT];

const FETCH_MS = 5_000;
const MOST_REMEMBERED = 1000;
const LONGEST_REMEMBERED = 1024; // a key holder could pad a header to any length

/**
 * The kitchens and Authorization headers that the door has let by. That only spares them the
 * detour: the kitchen itself decides, each time, whether the credential is still alive.
 * @type {Set<string>}
 */
const vouched = new Set();

/**
 * Returns the door's own answer to a stranger, and the kitchen's to anyone else.
 * @param {{ door: Connect, kitchen: Connect }} objects
 * @param {Request} request whose headers can be changed
 * @param {string} id of the kitchen
 * @param {{ publicPosts: string[], accessBytes: number }} routes where the proof is in the body, and its limit
 */
export async function askAtDoor({ door, kitchen }, request, id, { publicPosts, accessBytes }) {
  const { method, url, headers } = request;
  const path = new URL(url).pathname.replace(/\/$/, "");
  const provesByBody = method === "POST" && publicPosts.includes(path);
  const caller = `${id} ${headers.get("Authorization")}`;
  const isPublic = provesByBody || method === "OPTIONS" || !path.startsWith("/api/");
  if (!isPublic && vouched.has(caller)) return askAndWait(kitchen, request);

  // No other body reaches the door, so that strangers cannot fill its memory.
  const body = provesByBody && request.body ? new Blob((await readBody(request.body, accessBytes + 1))?.chunks ?? []) : null;
  // Left to itself, a stub would follow the consent page's redirect, back into the same object.
  const repeatable = { method, headers: new Headers(headers), body, redirect: /** @type {const} */ ("manual") };
  repeatable.headers.delete("Content-Length");
  repeatable.headers.set(DOOR, "1");
  const answer = await askWithDocument(door, url, repeatable, accessBytes);
  if (answer.status !== 421) return answer;

  await answer.body?.cancel();
  repeatable.headers.delete(DOOR);
  if (isPublic) return askWithDocument(kitchen, url, repeatable, accessBytes);
  if (vouched.size >= MOST_REMEMBERED) vouched.clear();
  if (caller.length <= LONGEST_REMEMBERED) vouched.add(caller);
  return askAndWait(kitchen, request);
}

/**
 * Asks an object. If Go wants an OAuth client's metadata, adds that to the headers and asks again.
 * @param {Connect} object
 * @param {string} url
 * @param {RequestInit & { headers: Headers }} request
 * @param {number} limit of the metadata, in bytes
 */
async function askWithDocument(object, url, request, limit) {
  const answer = await object().fetch(url, request);
  const wanted = answer.headers.get(FETCH);
  if (!wanted) return answer;
  await answer.body?.cancel();
  request.headers.set(DOCUMENT, await fetchDocument(wanted, limit));
  return object().fetch(url, request);
}

/**
 * Fetches an OAuth client's metadata, whose URL Go has checked. Cloudflare keeps a Worker's
 * requests off private networks.
 * @param {string} url
 * @param {number} limit
 * @returns {Promise<string>} the document in base64, or "-" if there is none to be had
 */
async function fetchDocument(url, limit) {
  try {
    const reply = await fetch(url, { headers: { Accept: "application/json" }, redirect: "manual", signal: AbortSignal.timeout(FETCH_MS) });
    const body = reply.body && (await readBody(reply.body, limit + 1));
    if (reply.status !== 200 || !body || body.size > limit) throw new Error(`status ${reply.status}, with ${body?.size ?? "no"} bytes`);
    return btoa(String.fromCharCode(...(await new Blob(body.chunks).bytes())));
  } catch (error) {
    console.info("cannot fetch an OAuth client's metadata:", url, error);
    return "-";
  }
}

/**
 * A wrong credential waits here, where time is not billed.
 * @param {Response} answer
 */
export async function afterDelay(answer) {
  if (!answer.headers.has(DELAY)) return answer;
  await scheduler.wait(Number(answer.headers.get(DELAY)));
  const late = new Response(answer.body, answer);
  late.headers.delete(DELAY);
  return late;
}
