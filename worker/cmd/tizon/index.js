// @ts-check
// Tizón's Worker. It has a Durable Object for each kitchen, which /cocinas/{id} names.
import { translator } from "../../../wasm/bridge/language.js";
import { problem } from "../../../wasm/bridge/problem.js";
import { askObject, explain, isForGo, MAIN_OBJECT, servePlayground } from "../../router.js";
import { token } from "../../variables.js";
import { demoLimits } from "./demo-limits.js";

export { Kitchen } from "./kitchen.js";

const KITCHEN_ID = /^[\w-]{1,64}$/;
const KITCHEN_PREFIX = /^\/cocinas\/([^/]*)(.*)$/;

/** OAuth puts a kitchen's prefix after a well-known name, and not before it. */
const WELL_KNOWN = /^(\/\.well-known\/[^/]+)(\/cocinas\/[^/]*)/;

export default {
  /**
   * @param {Request} request
   * @param {Env} env
   */
  fetch(request, env) {
    return route(request, env).catch((error) => explain(error, request, env));
  },
};

/**
 * @param {Request} request
 * @param {Env} env
 */
async function route(request, env) {
  const url = new URL(request.url);
  const prefixed = KITCHEN_PREFIX.exec(url.pathname.replace(WELL_KNOWN, "$2$1"));
  const [name, path] = prefixed ? prefixed.slice(1) : [MAIN_OBJECT, url.pathname];
  if (!KITCHEN_ID.test(name) && request.method !== "OPTIONS") {
    const detail = translator(request.url, env.TIZON_LANG)(
      "El nombre de una cocina lleva de 1 a 64 letras sin acento, dígitos, guiones o guiones bajos.",
      "A kitchen's name has 1 to 64 unaccented letters, digits, hyphens or underscores.",
    );
    return problem(404, "cocina_invalida", detail);
  }
  if (isForGo(path)) {
    demoLimits(env); // throws here, where the caller can be told which variable is wrong
    return askObject(request, env, env.KITCHENS, { name, prefix: prefixed ? `/cocinas/${name}` : "", path });
  }
  if (prefixed && (path === "" || path === "/")) return toPlayground(url, name);
  return servePlayground(request, env, { demo: !token(env) });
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
