/** The bindings in wrangler.toml, and the variables in docs/cloudflare.md. */
interface Env {
  ASSETS: Fetcher;
  KITCHENS: DurableObjectNamespace<import("./kitchen.js").Kitchen>;
  TIZON_TOKEN?: string;
  TIZON_ORIGINS?: string;
  TIZON_HOSTS?: string;
  TIZON_NOW?: string;
  TIZON_TZ?: string;
  TIZON_CUTOFF?: string;
  TIZON_CURRENCY?: string;
  TIZON_NO_APP?: string | boolean;
  TIZON_DEMO_RATE?: string | number;
  TIZON_DEMO_KITCHENS_PER_HOUR?: string | number;
  TIZON_DEMO_IDLE_SECONDS?: string | number;
}

declare module "*.wasm" {
  const module: WebAssembly.Module;
  export default module;
}
