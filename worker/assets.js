// @ts-check
import { problem } from "../wasm/bridge/problem.js";

/** The build's precompressed copies of a module, best first. They are smaller than what Cloudflare would make. */
const ENCODINGS = { br: ".br", gzip: ".gz" };

const MODULE = /^\/assets\/.*\.wasm$/;

/**
 * Serves one of the page's WebAssembly modules, and refuses any other path: the site's other files
 * never reach the Worker. Security headers and cache lives come from the site's _headers file.
 * @param {Request} request
 * @param {URL} url
 * @param {Fetcher} assets
 */
export async function serveModule(request, url, assets) {
  const { method } = request;
  if (method !== "GET" && method !== "HEAD") {
    const detail = "Aquí solo se sirve la página. El servidor MCP está en /api/mcp.";
    return problem(405, "metodo_no_permitido", detail, { Allow: "GET, HEAD" });
  }
  const [encoding, suffix = ""] = Object.entries(ENCODINGS).find(([name]) => accepts(request, name)) ?? [];
  const file = MODULE.test(url.pathname) && (await assets.fetch(url.origin + url.pathname + suffix, { method, headers: request.headers }));
  if (!file || file.status === 404) {
    return problem(404, "ruta_desconocida", "No existe esa dirección. La página está en / y el servidor MCP en /api/mcp.");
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
    const [name, weight = "q=1"] = offer.split(";").map((part) => part.trim().toLowerCase());
    return name === encoding && Number(weight.slice(2)) > 0;
  });
}
