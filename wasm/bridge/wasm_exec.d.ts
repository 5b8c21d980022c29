// Types for the toolchain's wasm_exec.js, which the build copies beside the bridge.
export {};

declare global {
  class Go {
    env: Record<string, string>;
    exited: boolean;
    importObject: { gojs: Record<string, (sp: number) => void> };
    run(instance: WebAssembly.Instance): Promise<void>;
  }
}
