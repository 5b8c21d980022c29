// @ts-check
import { DurableObject } from "cloudflare:workers";
import { Bridge } from "../wasm/bridge/bridge.js";
import { problem } from "../wasm/bridge/problem.js";
import { database } from "./database.js";
import { program, shedMemory } from "./program.js";
import { RateLimit } from "./rate-limit.js";
import { demoLimits } from "./variables.js";

/**
 * "kept" or "demo": set by the outer Worker on every request, over whatever the client sent. Go
 * refuses the request if its own copy of the variables disagrees.
 */
export const MODE_HEADER = "Tizon-Mode";

let lastKey = 0;

/**
 * One kitchen: its storage, its held boards and subscriptions and, for a demo, its rate limit and expiry.
 * @extends {DurableObject<Env>}
 */
export class Kitchen extends DurableObject {
  #bridge = new Bridge(program(this.env));
  #limits = demoLimits(this.env);
  #rate = new RateLimit(this.#limits.perSecond, this.#limits.burst);
  #unanswered = 0;
  #expiresAt = 0;

  // Go caches the open kitchen under this key. It belongs to the instance and not to the
  // kitchen's id, so that nothing cached outlives a reset after a write that failed.
  #object = { key: ++lastKey, database: database(this.ctx.storage), postponeExpiry: () => this.#postponeExpiry() };

  /** How many subscriptions the kitchen holds. */
  get openStreams() {
    return this.#bridge.openStreams;
  }

  /** @param {Request} request */
  async fetch(request) {
    const mode = request.headers.get(MODE_HEADER) === "kept" ? "kept" : "demo";
    if (mode === "demo" && request.method !== "OPTIONS" && !this.#rate.allow()) return this.#tooManyRequests();
    this.#unanswered++;
    try {
      return await this.#bridge.fetch(request, { ...this.#object, mode });
    } finally {
      this.#unanswered--;
      shedMemory();
    }
  }

  /** Erases a demo that nobody has used for the idle time. Its next request seeds it again. */
  async alarm() {
    if (this.#unanswered > 0 || this.openStreams > 0) this.#postponeExpiry();
    if (Date.now() < this.#expiresAt) return this.ctx.storage.setAlarm(this.#expiresAt);
    await this.ctx.blockConcurrencyWhile(async () => {
      if (program(this.env).call("retire", this.#object)) await this.ctx.storage.deleteAll();
    });
  }

  // The alarm is the only record of the last use that outlives this instance. It is set a
  // thirtieth late, so that a busy demo writes it once a minute and not once a request.
  #postponeExpiry() {
    const due = Date.now() + this.#limits.idleMs;
    if (due <= this.#expiresAt) return;
    this.#expiresAt = due + this.#limits.idleMs / 30;
    this.ctx.storage.setAlarm(this.#expiresAt);
  }

  #tooManyRequests() {
    const { burst, perSecond } = this.#limits;
    const detail = `Una cocina de demostración atiende ${burst} peticiones seguidas y después ${perSecond} por segundo. Espera un momento y repite.`;
    return problem(429, "demasiadas_peticiones", detail, { "Retry-After": String(Math.ceil(1 / perSecond)) });
  }
}
