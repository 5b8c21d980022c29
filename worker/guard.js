// @ts-check
// The Worker's api.Guard. Go runs only inside a Durable Object, and a stranger must not be able
// to make one, so these checks are repeated here. A test holds both to the same answers.
import { problem } from "../wasm/bridge/problem.js";
import { list, token } from "./variables.js";

/**
 * Checks a request's Host and Origin before `next` sees it, and answers preflights. Every reply
 * to an allowed origin carries CORS headers, so that a page can read a refusal too.
 * @param {Request} request
 * @param {URL} url
 * @param {Env} env
 * @param {() => Promise<Response>} next
 */
export async function guard(request, url, env, next) {
  if (!allowsHost(url, list(env.TIZON_HOSTS))) {
    const detail = `Este servidor no responde al nombre ${JSON.stringify(url.host)}. Si es suyo, agrégalo a TIZON_HOSTS.`;
    return problem(403, "host_no_permitido", detail);
  }
  const origin = request.headers.get("Origin");
  if (origin && !allowsOrigin(origin, url.host, token(env) ? list(env.TIZON_ORIGINS) : ["*"])) {
    const detail = `Las páginas de ${JSON.stringify(origin)} no pueden llamar a este servidor. Para permitirlo, agrégalo a TIZON_ORIGINS.`;
    return problem(403, "origen_no_permitido", detail, { Vary: "Origin" });
  }

  const response = request.method === "OPTIONS" ? preflight(request) : await next();
  const headers = new Headers(response.headers);
  headers.append("Vary", "Origin");
  if (origin) {
    headers.set("Access-Control-Allow-Origin", origin);
    headers.set("Access-Control-Expose-Headers", "*");
  }
  // A body that has a Content-Encoding is a precompressed file, and must not be encoded again.
  const encodeBody = headers.has("Content-Encoding") ? "manual" : "automatic";
  return new Response(response.body, { status: response.status, headers, encodeBody });
}

/**
 * Stops DNS rebinding, which needs a name that the attacker owns and so cannot cross HTTPS.
 * With no list, a deployed Worker therefore answers to whatever name Cloudflare routes to it.
 * @param {URL} url
 * @param {string[]} allowed
 */
function allowsHost(url, allowed) {
  if (url.protocol === "https:" && allowed.length === 0) return true;
  const name = hostname(url.host);
  if (/(^|\.)localhost$|^[\d.]+$|^\[/.test(name)) return true;
  return allowed.some((host) => host === "*" || hostname(host) === name);
}

/** @param {string} host */
function hostname(host) {
  return host.replace(/\.?(:\d+)?$/, "");
}

/**
 * @param {string} origin
 * @param {string} host
 * @param {string[]} allowed
 */
function allowsOrigin(origin, host, allowed) {
  const given = origin.toLowerCase();
  if (given === `https://${host}` || given === `http://${host}`) return true;
  return allowed.some((other) => other === "*" || other.replace(/\/$/, "") === given);
}

/** @param {Request} request */
function preflight(request) {
  const headers = new Headers({ "Access-Control-Allow-Methods": "GET, POST, PUT, DELETE", "Access-Control-Max-Age": "7200" });
  const asked = request.headers.get("Access-Control-Request-Headers");
  if (asked) {
    headers.set("Access-Control-Allow-Headers", asked);
    headers.set("Vary", "Access-Control-Request-Headers");
  }
  return new Response(null, { status: 204, headers });
}

/**
 * Compares digests in constant time, so that timing tells nothing of the token or its length.
 * @param {Request} request
 * @param {string} secret
 */
export async function bears(request, secret) {
  const given = /^Bearer (.*)$/is.exec(request.headers.get("Authorization") ?? "")?.[1].trim() ?? "";
  const digest = (/** @type {string} */ text) => crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return crypto.subtle.timingSafeEqual(await digest(given), await digest(secret));
}

/** The refusal of a request that does not bear the token. */
export function tokenRequired() {
  const detail = "Falta el token de esta cocina, o no es el correcto. Envíalo en la cabecera Authorization: Bearer TOKEN.";
  return problem(401, "token_requerido", detail, { "WWW-Authenticate": 'Bearer realm="tizon"' });
}
