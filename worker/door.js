// @ts-check
// Naming a Durable Object makes it, so a stranger must never get to name one. A caller is first shown
// to Go in a fixed object, the door. Go answers a stranger there, and says 421 to anyone else.
import { readBody } from "../wasm/bridge/body.js";
import { VARIABLES_HEADER } from "./kitchen.js";
import { askAndWait } from "./waiting.js";

/** @import { RemoteKitchen } from "./remote-kitchen.js" */

// internal/host/door.go describes these headers.
const DOOR = "Tizon-Door";
const DELAY = "Tizon-Delay";
const FETCH = "Tizon-Fetch";
const DOCUMENT = "Tizon-Document";

/** The headers of a fetched document that say how long it may be cached. Each goes to Go under DOCUMENT's name and its own. */
const CACHE_HEADERS = ["Cache-Control", "Expires", "Date", "Age"];

/** Those that a client must not be able to send. */
export const DOOR_HEADERS = [DOOR, DOCUMENT, ...CACHE_HEADERS.map((name) => `${DOCUMENT}-${name}`)];

const FETCH_MS = 5_000;
const MOST_REMEMBERED = 1000;
const LONGEST_REMEMBERED = 1024; // a key holder could pad a header to any length

/**
 * The kitchens and Authorization headers that the door has let by, under which variables. That only
 * spares them the detour: the kitchen itself decides, each time, whether the credential is still alive.
 * @type {Set<string>}
 */
const vouched = new Set();

/**
 * Returns the door's own answer to a stranger, and the kitchen's to anyone else.
 * @param {{ door: RemoteKitchen, kitchen: RemoteKitchen }} objects
 * @param {Request} request whose headers can be changed
 * @param {string} id of the kitchen
 * @param {{ publicPosts: string[], accessBytes: number }} routes where the proof is in the body, and its limit
 */
export async function askAtDoor({ door, kitchen }, request, id, { publicPosts, accessBytes }) {
  const { method, url, headers } = request;
  const path = new URL(url).pathname.replace(/\/$/, "");
  const provesByBody = method === "POST" && publicPosts.includes(path);
  const caller = `${headers.get(VARIABLES_HEADER)} ${id} ${headers.get("Authorization")}`;
  const isPublic = provesByBody || method === "OPTIONS" || !path.startsWith("/api/");
  if (!isPublic && vouched.has(caller)) return askAndWait(kitchen, request);

  // No other body reaches the door, so that strangers cannot fill its memory.
  const body = provesByBody && request.body ? new Blob((await readBody(request.body, accessBytes + 1))?.chunks ?? []) : null;
  // Left to itself, a stub would follow the consent page's redirect, back into the same object.
  const repeatable = { method, headers: new Headers(headers), body, redirect: /** @type {const} */ ("manual") };
  repeatable.headers.delete("Content-Length");
  repeatable.headers.set(DOOR, "1");
  // The kitchen is asked the same question. If it has an old secret, that restarts it before it is
  // sent a request which cannot be repeated.
  for (const object of new Set([door, kitchen])) {
    const answer = await askWithDocument(object, url, repeatable, accessBytes);
    if (answer.status !== 421) return answer;
    await answer.body?.cancel();
  }

  repeatable.headers.delete(DOOR);
  if (isPublic) return askWithDocument(kitchen, url, repeatable, accessBytes);
  if (vouched.size >= MOST_REMEMBERED) vouched.clear();
  if (caller.length <= LONGEST_REMEMBERED) vouched.add(caller);
  return askAndWait(kitchen, request);
}

/**
 * Asks an object. If Go wants an OAuth client's metadata, adds that to the headers and asks again.
 * @param {RemoteKitchen} object
 * @param {string} url
 * @param {RequestInit & { headers: Headers }} request
 * @param {number} limit of the metadata, in bytes
 */
async function askWithDocument(object, url, request, limit) {
  const ask = () => object.fetch(new Request(url, request), request.headers.has(DOOR) || request.method === "GET");
  const answer = await ask();
  const wanted = answer.headers.get(FETCH);
  if (!wanted) return answer;
  await answer.body?.cancel();
  for (const [name, value] of await fetchDocument(wanted, limit)) request.headers.set(name, value);
  return ask();
}

/**
 * Fetches an OAuth client's metadata, whose URL Go has checked. Cloudflare keeps a Worker's
 * requests off private networks.
 * @param {string} url
 * @param {number} limit
 * @returns {Promise<string[][]>} the headers that carry it to Go: it is in base64, or "-" if there is none to be had
 */
async function fetchDocument(url, limit) {
  try {
    const reply = await fetch(url, { headers: { Accept: "application/json" }, redirect: "manual", signal: AbortSignal.timeout(FETCH_MS) });
    const body = reply.body && (await readBody(reply.body, limit + 1));
    if (reply.status !== 200 || !body || body.size > limit) throw new Error(`status ${reply.status}, with ${body?.size ?? "no"} bytes`);
    const lifetime = CACHE_HEADERS.map((name) => [`${DOCUMENT}-${name}`, reply.headers.get(name) ?? ""]).filter(([, value]) => value);
    return [[DOCUMENT, btoa(String.fromCharCode(...(await new Blob(body.chunks).bytes())))], ...lifetime];
  } catch (error) {
    console.warn("cannot fetch an OAuth client's metadata:", url, error);
    return [[DOCUMENT, "-"]];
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
