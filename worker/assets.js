// @ts-check
import { translator } from "../wasm/bridge/language.js";
import { problem } from "../wasm/bridge/problem.js";

/** The build's precompressed copies of a module, best first. They are smaller than what Cloudflare would make. */
const ENCODINGS = { br: ".br", gzip: ".gz" };

const MODULE = /^\/assets\/.*\.wasm$/;

/**
 * Serves one of the page's WebAssembly modules, and refuses any other path: the site's other files
 * never reach the Worker. Security headers and cache lives come from the site's _headers file.
 * @param {Request} request
 * @param {Env} env
 */
export async function serveModule(request, env) {
  const { method } = request;
  const url = new URL(request.url);
  const t = translator(request.url, env.TIZON_LANG);
  if (method !== "GET" && method !== "HEAD") {
    const detail = t("Aquí solo se sirve la página. El servidor MCP está en /api/mcp.", "Only the page is served here. The MCP server is at /api/mcp.");
    return problem(405, "metodo_no_permitido", detail, { Allow: "GET, HEAD" });
  }
  const [encoding, suffix = ""] = Object.entries(ENCODINGS).find(([name]) => accepts(request, name)) ?? [];
  const file = MODULE.test(url.pathname) && (await env.ASSETS.fetch(url.origin + url.pathname + suffix, { method, headers: request.headers }));
  if (!file || file.status === 404) {
    const detail = t("No existe esa dirección. La página está en / y el servidor MCP en /api/mcp.", "There is no such address. The page is at /, and the MCP server at /api/mcp.");
    return problem(404, "ruta_desconocida", detail);
  }

  const headers = new Headers(file.headers);
  headers.set("Content-Type", "application/wasm");
  headers.set("Vary", "Accept-Encoding");
  if (encoding) headers.set("Content-Encoding", encoding);
  return new Response(file.body, { status: file.status, headers, encodeBody: "manual" }); // the file is compressed already
}

/**
 * @param {Request} request
 * @param {string} encoding
 */
function accepts(request, encoding) {
  // Cloudflare rewrites the header, and keeps the client's own in request.cf.
  const offers = String(request.cf?.clientAcceptEncoding ?? request.headers.get("Accept-Encoding") ?? "");
  return offers.split(",").some((offer) => {
    const [name, quality = "q=1"] = offer.split(";").map((part) => part.trim().toLowerCase());
    return name === encoding && Number(quality.slice(2)) > 0;
  });
}
