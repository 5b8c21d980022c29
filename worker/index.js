// @ts-check
// The outer Worker only routes and waits, which fits the free plan's 10 ms of CPU. Go runs in the
// Durable Objects, and decides there who is admitted.
import { problem } from "../wasm/bridge/problem.js";
import { serveSite } from "./assets.js";
import { MODE_HEADER } from "./kitchen.js";
import { demoLimits, token, VariableError } from "./variables.js";
import { askAndWait } from "./waiting.js";

export { Kitchen } from "./kitchen.js";

const DEFAULT_KITCHEN = "principal";
const KITCHEN_ID = /^[\w-]{1,64}$/;
const KITCHEN_PREFIX = /^\/cocinas\/([^/]*)(.*)$/;

// The build fills in the first segment of every path in Go's table of routes.
const build = { roots: ["api"] };

export default {
  /**
   * @param {Request} request
   * @param {Env} env
   */
  fetch(request, env) {
    return route(request, new URL(request.url), env).catch(explain);
  },
};

/**
 * @param {Request} request
 * @param {URL} url
 * @param {Env} env
 */
async function route(request, url, env) {
  const prefixed = KITCHEN_PREFIX.exec(url.pathname);
  const [id, path] = prefixed ? prefixed.slice(1) : [DEFAULT_KITCHEN, url.pathname];
  if (!KITCHEN_ID.test(id) && request.method !== "OPTIONS") {
    return problem(404, "cocina_invalida", "El nombre de una cocina lleva de 1 a 64 letras sin acento, dígitos, guiones o guiones bajos.");
  }
  if (build.roots.includes(path.split("/")[1])) return askKitchen(request, new URL(url.origin + path + url.search), id, env);
  if (prefixed && (path === "" || path === "/")) return toPlayground(url, id);
  if (url.pathname === "/host.json") {
    return Response.json({ host: "worker", demo: !token(env) }, { headers: { "Cache-Control": "no-cache" } });
  }
  return serveSite(request, url, env.ASSETS);
}

/**
 * Passes a request to a Durable Object. Naming an object makes it, so a caller that may not make
 * one is sent to a fixed object, without its credential or its body, for Go to answer.
 * @param {Request} request
 * @param {URL} url the route, without the kitchen's prefix
 * @param {string} id
 * @param {Env} env
 */
async function askKitchen(request, url, id, env) {
  demoLimits(env); // throws here, where the caller can be told which variable is wrong
  const secret = token(env);
  const mayName = request.method !== "OPTIONS" && (secret === "" || (await hasToken(request, secret)));

  const inner = new Request(url, mayName ? request : { method: request.method, headers: request.headers });
  if (!mayName) inner.headers.delete("Authorization");
  inner.headers.set(MODE_HEADER, secret ? "kept" : "demo");
  return askAndWait(() => env.KITCHENS.getByName(mayName ? id : DEFAULT_KITCHEN), inner);
}

/**
 * Compares digests in constant time, so that timing tells nothing of the token or its length.
 * @param {Request} request
 * @param {string} secret
 */
async function hasToken(request, secret) {
  const given = /^Bearer (.*)$/is.exec(request.headers.get("Authorization") ?? "")?.[1].trim() ?? "";
  const digest = (/** @type {string} */ text) => crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return crypto.subtle.timingSafeEqual(await digest(given), await digest(secret));
}

/**
 * The page lives only at the root, so that all kitchens share one offline copy.
 * @param {URL} url
 * @param {string} id
 */
function toPlayground(url, id) {
  const query = new URLSearchParams(url.search);
  query.set("servidor", `${url.origin}/cocinas/${id}/api/mcp`);
  return new Response(null, { status: 302, headers: { Location: `/?${query}` } });
}

/** @param {unknown} error */
function explain(error) {
  if (error instanceof VariableError) return problem(500, "configuracion_invalida", error.message);
  console.error("request failed:", error);
  const detail = "La cocina no respondió. Consulta el tablero antes de reintentar: un cambio pudo haberse guardado.";
  return problem(503, "almacen_no_disponible", detail, { "Retry-After": "2" });
}
