// @ts-check
// The SDK's own HTTP handler, which builds a server for each request, on node:http. Of its two
// kinds of schema, JSON Schema costs less per call.
import { createServer } from "node:http";
import { createMcpHandler, fromJsonSchema } from "@modelcontextprotocol/server";
import { servers } from "./sdk.js";

const handler = createMcpHandler(servers(fromJsonSchema));

// Handing over the parsed body spares the SDK a web stream.
const server = createServer((incoming, outgoing) => {
  /** @type {Buffer[]} */
  const chunks = [];
  incoming.on("data", (chunk) => chunks.push(chunk));
  incoming.on("end", async () => {
    const headers = /** @type {Record<string, string>} */ (incoming.headers);
    const request = new Request(`http://${headers.host}${incoming.url}`, { method: incoming.method, headers });
    const response = await handler.fetch(request, { parsedBody: JSON.parse(Buffer.concat(chunks).toString()) });
    const body = await response.text();
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(body);
  });
});

server.listen(0, "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.error(`url=http://127.0.0.1:${port}`);
});
