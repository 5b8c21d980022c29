// @ts-check
// The outer Worker only routes and waits, which fits the free plan's 10 ms of CPU. Go runs in
// Durable Objects, and decides there who is admitted. An entry point is made of these functions:
// see plain/index.js for one server, and cmd/tizon/index.js for many.
import { translator } from "../wasm/bridge/language.js";
import { problem } from "../wasm/bridge/problem.js";
import { ADMISSION_HEADERS, afterDelay, askIfAdmitted } from "./admission.js";
import { serveModule } from "./assets.js";
import { VARIABLES_HEADER } from "./object.js";
import { marksOf, RemoteObject } from "./remote-object.js";
import { WAIT_HEADER } from "./sockets.js";
import { token, VariableError, variablesDigest } from "./variables.js";
import { askAndWait } from "./waiting.js";

/** The name of the object that answers when an address names no other. Stored data is found by it. */
export const MAIN_OBJECT = "principal";

// The build fills this in from Go's table of routes. The roots are the first segments of its paths.
const build = { roots: ["api"], publicPosts: ["/oauth/token"], accessBytes: 0 };

/**
 * Reports whether Go answers a path. Any other belongs to the playground.
 * @param {string} path
 */
export function isForGo(path) {
  return build.roots.includes(path.split("/")[1]);
}

/**
 * Passes a request to a Durable Object. If the Worker has a token, the main object first checks the caller.
 * @param {Request} request
 * @param {Env} env
 * @param {import("./remote-object.js").Namespace} objects
 * @param {{ name: string, prefix: string, path: string }} [place] for an address that names its
 *   object: that name, the part of the path that held it, and the rest
 */
export async function askObject(request, env, objects, place) {
  const url = new URL(request.url);
  const { name = MAIN_OBJECT, prefix = "", path = url.pathname } = place ?? {};
  const inner = new Request(url.origin + path + url.search, request);
  inner.headers.set("Tizon-Prefix", prefix);
  inner.headers.set(VARIABLES_HEADER, await variablesDigest(env));
  for (const header of [...ADMISSION_HEADERS, WAIT_HEADER, "Upgrade"]) inner.headers.delete(header);

  const wanted = new RemoteObject(objects, name);
  if (token(env) === "" && inner.method !== "OPTIONS") return afterDelay(await askAndWait(wanted, inner));
  const main = name === MAIN_OBJECT ? wanted : new RemoteObject(objects, MAIN_OBJECT);
  return afterDelay(await askIfAdmitted({ main, wanted }, inner, name, build));
}

/**
 * Answers for the playground's files that Cloudflare does not serve by itself.
 * @param {Request} request
 * @param {Env} env
 * @param {{ demo: boolean }} facts what host.json tells the page
 */
export async function servePlayground(request, env, facts) {
  if (new URL(request.url).pathname !== "/host.json") return serveModule(request, env);
  return Response.json({ host: "worker", ...facts }, { headers: { "Cache-Control": "no-cache" } });
}

/**
 * Turns an error into a reply, and logs what the caller is not told.
 * @param {unknown} error
 * @param {Request} request
 * @param {Env} env
 */
export function explain(error, request, env) {
  const t = translator(request.url, env.TIZON_LANG);
  if (error instanceof VariableError) return problem(500, "configuracion_invalida", t(error.spanish, error.message));
  console.error("request failed:", error);
  const advice = t("Consulta el estado antes de reintentar: un cambio pudo haberse guardado.", "Check the current state before you retry: a change may have been stored.");
  if (marksOf(error).overloaded) {
    const detail = t("El servidor recibe más peticiones de las que puede atender. Espera unos segundos.", "The server is getting more requests than it can answer. Wait a few seconds.");
    return problem(503, "servidor_ocupado", `${detail} ${advice}`, { "Retry-After": "10" });
  }
  return problem(503, "almacen_no_disponible", `${t("El servidor no respondió.", "The server did not answer.")} ${advice}`, { "Retry-After": "2" });
}
