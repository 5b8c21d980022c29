// @ts-check
// The SDK's own HTTP handler, which builds a server for each request. Each choice is the cheaper
// per call: JSON Schema over Zod, and Hono's adapter over Node's own Request and Response.
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { createMcpHandler, fromJsonSchema } from "@modelcontextprotocol/server";
import { servers } from "./sdk.js";

const handler = createMcpHandler(servers(fromJsonSchema));

// Handing over the parsed body spares the SDK a web stream.
const server = createServer(getRequestListener(async (request) => handler.fetch(request, { parsedBody: await request.json() })));

server.listen(0, "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.error(`url=http://127.0.0.1:${port}`);
});
