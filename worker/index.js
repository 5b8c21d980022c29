// @ts-check
// The outer Worker only checks and routes, which fits the free plan's 10 ms of CPU. Go runs in
// the Durable Objects.
import { problem } from "../wasm/bridge/problem.js";
import { serveSite } from "./assets.js";
import { bears, guard, tokenRequired } from "./guard.js";
import { MODE_HEADER } from "./kitchen.js";
import { demoLimits, token, VariableError } from "./variables.js";

export { Kitchen } from "./kitchen.js";

const DEFAULT_KITCHEN = "principal";
const KITCHEN_ID = /^[\w-]{1,64}$/;
const KITCHEN_PREFIX = /^\/cocinas\/([^/]*)(.*)$/;
const HEALTH = /^\/salud\/?$/;

export default {
  /**
   * @param {Request} request
   * @param {Env} env
   */
  fetch(request, env) {
    const url = new URL(request.url);
    return guard(request, url, env, () => route(request, url, env).catch(explain));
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
  if (!KITCHEN_ID.test(id)) {
    return problem(404, "cocina_invalida", "El nombre de una cocina lleva de 1 a 64 letras sin acento, dígitos, guiones o guiones bajos.");
  }
  if (path.startsWith("/api/") || HEALTH.test(path)) return askKitchen(request, new URL(url.origin + path + url.search), id, env);
  if (prefixed && (path === "" || path === "/")) return toPlayground(url, id);
  if (url.pathname === "/host.json") {
    return Response.json({ host: "worker", demo: !token(env) }, { headers: { "Cache-Control": "no-cache" } });
  }
  return serveSite(request, url, env.ASSETS);
}

/**
 * Passes a request to a kitchen's Durable Object, which is made only after the token is checked.
 * @param {Request} request
 * @param {URL} url the route, without the kitchen's prefix
 * @param {string} id
 * @param {Env} env
 */
async function askKitchen(request, url, id, env) {
  const secret = token(env);
  const stranger = secret !== "" && !(await bears(request, secret));
  if (stranger && !HEALTH.test(url.pathname)) return tokenRequired();
  demoLimits(env); // throws here, where the caller can be told which variable is wrong

  const inner = new Request(url, request);
  inner.headers.delete("Authorization");
  inner.headers.set(MODE_HEADER, secret ? "kept" : "demo");
  // Health needs no token, so a stranger's check goes to one fixed object whatever the name.
  return env.KITCHENS.getByName(stranger ? DEFAULT_KITCHEN : id).fetch(inner);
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
