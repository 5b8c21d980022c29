// @ts-check
// Runs the baseline module, which reads the job and posts its own reply.

const compiled = WebAssembly.compileStreaming(fetch("mcpgo.wasm"));
const loader = import(new URL("tizon/wasm_exec.js", import.meta.url).href);

globalThis.onmessage = async ({ data: job }) => {
  Object.assign(globalThis, { job });
  await loader;
  const go = new (Reflect.get(globalThis, "Go"))();
  await go.run(await WebAssembly.instantiate(await compiled, go.importObject));
};
