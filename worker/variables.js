// @ts-check

/** A variable that its owner has to correct. The message names it, in Spanish. */
export class VariableError extends Error {}

const GO_VARIABLES = /** @type {const} */ (["TIZON_TOKEN", "TIZON_ORIGINS", "TIZON_HOSTS", "TIZON_NOW", "TIZON_TZ", "TIZON_CUTOFF", "TIZON_CURRENCY", "TIZON_NO_APP"]);

const BURST_SECONDS = 30;
const NEW_KITCHENS_BURST_HOURS = 10;

/**
 * @param {Env} env
 * @throws {VariableError}
 */
export function demoLimits(env) {
  const perSecond = atLeastOne(env, "TIZON_DEMO_RATE", 10);
  const perHour = atLeastOne(env, "TIZON_DEMO_KITCHENS_PER_HOUR", 20);
  return {
    requests: { perSecond, burst: perSecond * BURST_SECONDS },
    newKitchens: { perHour, perSecond: perHour / 3600, burst: perHour * NEW_KITCHENS_BURST_HOURS },
    idleMs: atLeastOne(env, "TIZON_DEMO_IDLE_SECONDS", 30 * 60) * 1000,
  };
}

/**
 * @param {Env} env
 * @param {"TIZON_DEMO_RATE" | "TIZON_DEMO_KITCHENS_PER_HOUR" | "TIZON_DEMO_IDLE_SECONDS"} name
 * @param {number} fallback
 */
function atLeastOne(env, name, fallback) {
  const text = String(env[name] ?? "").trim();
  if (text === "") return fallback;
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new VariableError(`${name} debe ser un número entero desde 1, no ${JSON.stringify(text)}.`);
  return Number(text);
}

/**
 * The secret that makes this Worker's kitchens kept ones; empty on a demo.
 * @param {Env} env
 */
export function token(env) {
  return String(env.TIZON_TOKEN ?? "").trim();
}

/**
 * The variables that Go reads, the secret among them. They can change while an isolate lives.
 * @param {Env} env
 */
export function goVariables(env) {
  return Object.fromEntries(GO_VARIABLES.map((name) => [name, String(env[name] ?? "")]));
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
