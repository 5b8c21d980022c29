// An official TypeScript client that is given only a server's URL. It reads a line of JSON for each
// step, and prints one. When the owner must consent, it prints the page, and reads the callback's query.
// Usage: node client.js SDK VERSION URL REDIRECT
import { createInterface } from "node:readline";

const [sdk, version, url, redirectUrl] = process.argv.slice(2);

const paths = sdk === "v1" ? ["sdk/client/index.js", "sdk/client/streamableHttp.js", "sdk/client/auth.js"] : ["client"];
const modules = await Promise.all(paths.map((path) => import(`@modelcontextprotocol/${path}`)));
const { Client, StreamableHTTPClientTransport, UnauthorizedError } = Object.assign({}, ...modules);

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const read = async () => JSON.parse((await lines.next()).value ?? "null");
const print = (/** @type {object} */ message) => console.log(JSON.stringify(message));

const saved = {};
const authProvider = {
  redirectUrl,
  clientMetadata: { client_name: `typescript-${sdk}`, redirect_uris: [redirectUrl], grant_types: ["authorization_code", "refresh_token"] },
  clientInformation: () => saved.client,
  saveClientInformation: (client) => void (saved.client = client),
  tokens: () => saved.tokens,
  saveTokens: (tokens) => void (saved.tokens = tokens),
  codeVerifier: () => saved.verifier,
  saveCodeVerifier: (verifier) => void (saved.verifier = verifier),
  discoveryState: () => saved.discovery,
  saveDiscoveryState: (discovery) => void (saved.discovery = discovery),
  redirectToAuthorization: (page) => print({ consent: page }),
};

let client, transport;

async function connect() {
  transport = new StreamableHTTPClientTransport(new URL(url), { authProvider });
  const modern = version === "2026-07-28";
  const connecting = new Client({ name: `typescript-${sdk}`, version: "1" }, modern ? { versionNegotiation: { mode: { pin: version } } } : {});
  await connecting.connect(transport);
  return connecting;
}

/**
 * Repeats a step after the owner has consented, as the SDK asks of its callers.
 * @template T
 * @param {() => Promise<T>} step
 */
async function withConsent(step) {
  try {
    return await step();
  } catch (error) {
    if (!(error instanceof UnauthorizedError)) throw error;
    const query = new URLSearchParams(await read());
    await transport.finishAuth(sdk === "v1" ? query.get("code") : query);
    return step();
  }
}

for (let step = await read(); step; step = await read()) {
  if (step.spoil) saved.tokens.access_token += "x";
  try {
    client ??= await withConsent(connect);
    const { content } = await withConsent(() => client.callTool(step.call));
    print({ text: content[0].text, refresh: saved.tokens.refresh_token });
  } catch (error) {
    print({ text: String(error) });
  }
}
await client?.close();
