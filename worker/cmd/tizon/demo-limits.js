// @ts-check
import { VariableError } from "../../variables.js";

const BURST_SECONDS = 30;
const NEW_KITCHENS_BURST_HOURS = 10;

/**
 * The limits of a public demo, from the Worker's variables.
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
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  const given = JSON.stringify(text);
  throw new VariableError(`${name} debe ser un número entero desde 1, no ${given}.`, `${name} must be a whole number from 1, not ${given}.`);
}
