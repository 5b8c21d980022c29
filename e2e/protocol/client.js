// Lists and calls tools with an official TypeScript client, and prints what it read.
// Usage: node client.js SDK VERSION CALLS_JSON (URL | COMMAND ARGS...)
const [sdk, version, calls, target, ...args] = process.argv.slice(2);

const paths = {
  v1: ["sdk/client/index.js", "sdk/client/streamableHttp.js", "sdk/client/stdio.js"],
  v2: ["client", "client", "client/stdio"],
}[sdk];
const [{ Client }, { StreamableHTTPClientTransport }, { StdioClientTransport }] = await Promise.all(
  paths.map((path) => import(`@modelcontextprotocol/${path}`)),
);

const modern = version === "2026-07-28";
const client = new Client({ name: `typescript-${sdk}`, version: "1" }, modern ? { versionNegotiation: { mode: { pin: version } } } : {});
await client.connect(
  target.startsWith("http") ? new StreamableHTTPClientTransport(new URL(target)) : new StdioClientTransport({ command: target, args }),
);

if (sdk === "v2") console.log(`spoke ${client.getNegotiatedProtocolVersion()}`);
console.log(`${(await client.listTools()).tools.length} tools`);
for (const call of JSON.parse(calls)) console.log((await client.callTool(call)).content[0].text);
console.log(`refused: ${(await client.callTool({ name: "avanzar_pedido" })).isError}`);
await client.close();
