// Uses every part of the server with an official TypeScript client, and prints what it read.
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
const client = new Client(
  { name: `typescript-${sdk}`, version: "1" },
  { capabilities: { elicitation: {} }, ...(modern && { versionNegotiation: { mode: { pin: version } } }) },
);
await client.connect(
  target.startsWith("http") ? new StreamableHTTPClientTransport(new URL(target)) : new StdioClientTransport({ command: target, args }),
);

if (sdk === "v2") console.log(`spoke ${client.getNegotiatedProtocolVersion()}`);
console.log(`${(await client.listTools()).tools.length} tools`);
for (const call of JSON.parse(calls)) console.log((await client.callTool(call)).content[0].text);
console.log(`refused: ${(await client.callTool({ name: "avanzar_pedido" })).isError}`);

const { resources } = await client.listResources();
const [{ uriTemplate }] = (await client.listResourceTemplates()).resourceTemplates;
for (const uri of [...resources.map((resource) => resource.uri), uriTemplate.replace("{folio}", "104"), "tizon://turnos/hoy"]) {
  const [{ text, mimeType }] = (await client.readResource({ uri })).contents;
  if (mimeType === "application/json") console.log(`${uri} starts with ${Object.keys(JSON.parse(text))[0]}`);
}

console.log(`prompts: ${(await client.listPrompts()).prompts.map(({ name }) => name)}`);
const ref = { type: "ref/prompt", name: "repaso_de_estacion" };
const [estacion] = (await client.complete({ ref, argument: { name: "estacion", value: "ba" } })).completion.values;
const folios = await client.complete({ ref: { type: "ref/resource", uri: uriTemplate }, argument: { name: "folio", value: "107" } });
console.log(`completed ${estacion} and ${folios.completion.values}`);
for (const prompt of [{ name: "cierre_de_turno" }, { name: ref.name, arguments: { estacion } }]) {
  for (const { content } of (await client.getPrompt(prompt)).messages) console.log(content.text);
}

const sellOutTacos = async () =>
  console.log((await client.callTool({ name: "marcar_disponibilidad", arguments: { platillo: "tacos", disponible: false } })).content[0].text);
if (modern) {
  const heard = new Promise((resolve) => client.setNotificationHandler("notifications/resources/updated", resolve));
  const subscription = await client.listen({ resourceSubscriptions: ["tizon://carta"] });
  client.setRequestHandler("elicitation/create", () => ({ action: "decline" }));
  await sellOutTacos();
  client.setRequestHandler("elicitation/create", ({ params }) => ({
    action: "accept",
    content: { platillo: params.requestedSchema.properties.platillo.oneOf[1].const },
  }));
  await sellOutTacos();
  console.log(`heard of ${(await heard).params.uri}`);
  await subscription.close();
} else {
  await sellOutTacos();
}
await client.close();
