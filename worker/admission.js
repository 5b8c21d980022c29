// @ts-check
// Naming a Durable Object makes it, so a stranger must never get to name one. The main object, whose
// name is fixed, therefore checks each new caller first. Go answers a stranger there, with a 401 for
// instance. To a caller with a good credential it says 421, and the request goes on to its own object.
import { readBody } from "../wasm/bridge/body.js";
import { VARIABLES_HEADER } from "./object.js";
import { askAndWait } from "./waiting.js";

/** @import { RemoteObject } from "./remote-object.js" */

// access.go describes these headers.
const CHECK = "Tizon-Check";
const DELAY = "Tizon-Delay";
const FETCH = "Tizon-Fetch";
const DOCUMENT = "Tizon-Document";

/** The headers of a fetched document that say how long it may be cached. Each goes to Go under DOCUMENT's name and its own. */
const CACHE_HEADERS = ["Cache-Control", "Expires", "Date", "Age"];

/** Those that a client must not be able to send. */
export const ADMISSION_HEADERS = [CHECK, DOCUMENT, ...CACHE_HEADERS.map((name) => `${DOCUMENT}-${name}`)];

const FETCH_MS = 5_000;
const MOST_REMEMBERED = 1000;
const LONGEST_REMEMBERED = 1024; // a key holder could pad a header to any length

/**
 * The callers that have passed the check, each as its variables, object and Authorization header. They
 * skip it next time. That grants nothing: their own object checks the credential at every request.
 * @type {Set<string>}
 */
const checked = new Set();

/**
 * Returns the main object's answer to a stranger, and the wanted object's to anyone else.
 * @param {{ main: RemoteObject, wanted: RemoteObject }} objects
 * @param {Request} request whose headers can be changed
 * @param {string} name of the wanted object
 * @param {{ publicPosts: string[], accessBytes: number }} routes the paths whose credential is in the body, and that body's limit
 */
export async function askIfAdmitted({ main, wanted }, request, name, { publicPosts, accessBytes }) {
  const { method, url, headers } = request;
  const path = new URL(url).pathname.replace(/\/$/, "");
  const provesByBody = method === "POST" && publicPosts.includes(path);
  const caller = `${headers.get(VARIABLES_HEADER)} ${name} ${headers.get("Authorization")}`;
  const isPublic = provesByBody || method === "OPTIONS" || !path.startsWith("/api/");
  if (!isPublic && checked.has(caller)) return askAndWait(wanted, request);

  // No other body is sent with the check, so that strangers cannot fill the main object's memory.
  const body = provesByBody && request.body ? new Blob((await readBody(request.body, accessBytes + 1))?.chunks ?? []) : null;
  // Left to itself, a stub would follow the consent page's redirect, back into the same object.
  const repeatable = { method, headers: new Headers(headers), body, redirect: /** @type {const} */ ("manual") };
  repeatable.headers.delete("Content-Length");
  repeatable.headers.set(CHECK, "1");
  // The wanted object gets the check too. If it still has an old secret, that restarts it before
  // it is sent a request which cannot be repeated.
  for (const object of new Set([main, wanted])) {
    const answer = await askWithDocument(object, url, repeatable, accessBytes);
    if (answer.status !== 421) return answer;
    await answer.body?.cancel();
  }

  repeatable.headers.delete(CHECK);
  if (isPublic) return askWithDocument(wanted, url, repeatable, accessBytes);
  if (checked.size >= MOST_REMEMBERED) checked.clear();
  if (caller.length <= LONGEST_REMEMBERED) checked.add(caller);
  return askAndWait(wanted, request);
}

/**
 * Asks an object. If Go wants an OAuth client's metadata, adds that to the headers and asks again.
 * @param {RemoteObject} object
 * @param {string} url
 * @param {RequestInit & { headers: Headers }} request
 * @param {number} limit of the metadata, in bytes
 */
async function askWithDocument(object, url, request, limit) {
  const ask = () => object.fetch(new Request(url, request), request.headers.has(CHECK) || request.method === "GET");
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
 * Holds back the reply to a wrong credential, for as long as Go asked. Here that time is not billed.
 * @param {Response} answer
 */
export async function afterDelay(answer) {
  if (!answer.headers.has(DELAY)) return answer;
  await scheduler.wait(Number(answer.headers.get(DELAY)));
  const late = new Response(answer.body, answer);
  late.headers.delete(DELAY);
  return late;
}
