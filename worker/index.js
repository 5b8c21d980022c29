// @ts-check
// The outer Worker only routes and waits, which fits the free plan's 10 ms of CPU. Go runs in the
// Durable Objects, and decides there who is admitted.
import { problem } from "../wasm/bridge/problem.js";
import { serveModule } from "./assets.js";
import { afterDelay, askAtDoor, DOOR_HEADERS } from "./door.js";
import { VARIABLES_HEADER } from "./kitchen.js";
import { marksOf, RemoteKitchen } from "./remote-kitchen.js";
import { WAIT_HEADER } from "./sockets.js";
import { demoLimits, token, VariableError, variablesDigest } from "./variables.js";
import { askAndWait } from "./waiting.js";

export { Kitchen } from "./kitchen.js";

const DEFAULT_KITCHEN = "principal";
const KITCHEN_ID = /^[\w-]{1,64}$/;
const KITCHEN_PREFIX = /^\/cocinas\/([^/]*)(.*)$/;

/** OAuth puts a kitchen's prefix after a well-known name, and not before it. */
const WELL_KNOWN = /^(\/\.well-known\/[^/]+)(\/cocinas\/[^/]*)/;

// The build fills this in from Go's table of routes. The roots are the first segments of its paths.
const build = { roots: ["api"], publicPosts: ["/oauth/token"], accessBytes: 0 };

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
  const prefixed = KITCHEN_PREFIX.exec(url.pathname.replace(WELL_KNOWN, "$2$1"));
  const [id, path] = prefixed ? prefixed.slice(1) : [DEFAULT_KITCHEN, url.pathname];
  if (!KITCHEN_ID.test(id) && request.method !== "OPTIONS") {
    return problem(404, "cocina_invalida", "El nombre de una cocina lleva de 1 a 64 letras sin acento, dígitos, guiones o guiones bajos.");
  }
  if (build.roots.includes(path.split("/")[1])) {
    const inner = new Request(url.origin + path + url.search, request);
    inner.headers.set("Tizon-Prefix", prefixed ? `/cocinas/${id}` : "");
    return askKitchen(inner, id, env);
  }
  if (prefixed && (path === "" || path === "/")) return toPlayground(url, id);
  if (url.pathname === "/host.json") {
    return Response.json({ host: "worker", demo: !token(env) }, { headers: { "Cache-Control": "no-cache" } });
  }
  return serveModule(request, url, env.ASSETS);
}

/**
 * Passes a request to its Durable Object, by way of the door unless anyone may make a demo.
 * @param {Request} request without the kitchen's prefix
 * @param {string} id
 * @param {Env} env
 */
async function askKitchen(request, id, env) {
  demoLimits(env); // throws here, where the caller can be told which variable is wrong
  request.headers.set(VARIABLES_HEADER, await variablesDigest(env));
  for (const name of [...DOOR_HEADERS, WAIT_HEADER, "Upgrade"]) request.headers.delete(name);

  const kitchen = new RemoteKitchen(env, id);
  const door = id === DEFAULT_KITCHEN ? kitchen : new RemoteKitchen(env, DEFAULT_KITCHEN);
  const byDoor = token(env) !== "" || request.method === "OPTIONS";
  return afterDelay(await (byDoor ? askAtDoor({ door, kitchen }, request, id, build) : askAndWait(kitchen, request)));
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
  const advice = "Consulta el tablero antes de reintentar: un cambio pudo haberse guardado.";
  if (marksOf(error).overloaded) {
    return problem(503, "servidor_ocupado", `La cocina recibe más peticiones de las que puede atender. Espera unos segundos. ${advice}`, { "Retry-After": "10" });
  }
  return problem(503, "almacen_no_disponible", `La cocina no respondió. ${advice}`, { "Retry-After": "2" });
}
