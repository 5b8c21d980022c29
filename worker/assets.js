// @ts-check
import { problem } from "../wasm/bridge/problem.js";

/** The build's precompressed twins of each content-hashed file, best first. */
const ENCODINGS = { br: ".br", gzip: ".gz" };

/** @type {Record<string, string | undefined>} */
const MEDIA_TYPES = {
  css: "text/css; charset=utf-8",
  js: "text/javascript; charset=utf-8",
  wasm: "application/wasm",
};

/**
 * Serves the playground. Its security headers and cache lives come from the site's _headers file.
 * @param {Request} request
 * @param {URL} url
 * @param {Fetcher} assets
 */
export async function serveSite(request, url, assets) {
  if (request.method !== "GET" && request.method !== "HEAD") {
    const detail = "Aquí solo se sirve la página. El servidor MCP está en /api/mcp.";
    return problem(405, "metodo_no_permitido", detail, { Allow: "GET, HEAD" });
  }
  const path = url.pathname === "/" ? "/index.html" : url.pathname;
  const type = path.startsWith("/assets/") ? MEDIA_TYPES[path.slice(path.lastIndexOf(".") + 1)] : undefined;
  const [encoding, suffix = ""] = (type && Object.entries(ENCODINGS).find(([name]) => accepts(request, name))) || [];

  const file = await assets.fetch(new Request(url.origin + path + suffix, { method: request.method, headers: request.headers }));
  if (file.status === 404) {
    return problem(404, "ruta_desconocida", "No existe esa dirección. La página está en / y el servidor MCP en /api/mcp.");
  }
  if (!type) return file;

  const headers = new Headers(file.headers);
  headers.set("Content-Type", type);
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
