// @ts-check

// The build replaces this line. Go is given the variables whose names start with the prefix.
const build = { prefix: "" };

/** A variable that its owner has to correct. The message names it. */
export class VariableError extends Error {
  /**
   * @param {string} spanish
   * @param {string} english
   */
  constructor(spanish, english) {
    super(english);
    this.spanish = spanish;
  }
}

/**
 * The secret that callers must show; empty if the Worker has none.
 * @param {Env} env
 */
export function token(env) {
  return String(env.TIZON_TOKEN ?? "").trim();
}

/**
 * Go's environment: the Worker's variables and secrets, without its bindings. They can change while an isolate lives.
 * @param {Env} env
 */
export function goVariables(env) {
  const isText = (/** @type {unknown} */ value) => Array.isArray(value) || (["string", "number", "boolean"].includes(typeof value) && value !== "");
  const variables = Object.entries(env).filter(([name, value]) => name.startsWith(build.prefix) && isText(value));
  return Object.fromEntries(variables.sort(([a], [b]) => (a < b ? -1 : 1)).map(([name, value]) => [name, String(value)]));
}

let digested = { text: "", digest: "" };

/**
 * A digest of Go's variables, by which the outer Worker and an object tell that they have the same.
 * @param {Env} env
 */
export async function variablesDigest(env) {
  const text = JSON.stringify(goVariables(env));
  if (text !== digested.text) {
    const sum = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
    digested = { text, digest: btoa(String.fromCharCode(...new Uint8Array(sum))) };
  }
  return digested.digest;
}
