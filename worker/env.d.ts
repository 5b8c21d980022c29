/** The bindings and variables that JavaScript reads in any Worker. */
interface Env {
  ASSETS: Fetcher;
  TIZON_TOKEN?: string;
  TIZON_LANG?: string;
}

declare module "*.wasm" {
  const module: WebAssembly.Module;
  export default module;
}
