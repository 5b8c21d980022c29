// A host made of the official client and ext-apps' AppBridge. It calls pedidos_activos and shows
// the App that the tool names. Its query holds `server`, and may hold `arguments` and `refuse`.
/* global document, location, matchMedia */
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { AppBridge, PostMessageTransport, RESOURCE_MIME_TYPE, getToolUiResourceUri } from "@modelcontextprotocol/ext-apps/app-bridge";

// What the specification lets a view do when it asks for nothing.
const POLICY = "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; connect-src 'none'";

const query = new URLSearchParams(location.search);
const info = { name: "test-host", version: "1" };
const client = new Client(info);
await client.connect(new StreamableHTTPClientTransport(new URL(query.get("server"))));

const tool = (await client.listTools()).tools.find(({ name }) => name === "pedidos_activos");
const [view] = (await client.readResource({ uri: getToolUiResourceUri(tool) })).contents;
if (view.mimeType !== RESOURCE_MIME_TYPE) throw new Error(`the view is ${view.mimeType}`);
const input = { arguments: JSON.parse(query.get("arguments") ?? "{}") };
const result = await client.callTool({ name: tool.name, ...input });

const theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
const bridge = new AppBridge(null, info, { serverTools: {}, serverResources: {} }, { hostContext: { theme } });

// Tests read and change this.
const host = (globalThis.host = { bridge, refuse: query.get("refuse"), "tools/call": [], "resources/read": [] });
const forward = (method) => async (params) => {
  host[method].push(params);
  if (host.refuse === method) throw new Error("denied by the user");
  return client.request({ method, params });
};
bridge.oncalltool = forward("tools/call");
bridge.onreadresource = forward("resources/read");

const frame = document.querySelector("iframe");
bridge.onsizechange = ({ height }) => (frame.height = height);
bridge.oninitialized = async () => {
  await bridge.sendToolInput(input);
  await bridge.sendToolResult(result);
};
await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
frame.srcdoc = view.text.replace("<head>", `<head><meta http-equiv="Content-Security-Policy" content="${POLICY}">`);
