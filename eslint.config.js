import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/dist/", "**/.wrangler/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" } },
  {
    files: ["core/**", "ui/**", "wasm/**", "worker/**"],
    languageOptions: { globals: { ...globals.browser, ...globals.serviceworker, Go: "readonly", WebSocketPair: "readonly" } },
  },
  { files: ["dev/**", "e2e/**"], languageOptions: { globals: globals.node } },
];
