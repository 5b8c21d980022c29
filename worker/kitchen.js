// @ts-check
import { DurableObject } from "cloudflare:workers";
import { Bridge } from "../wasm/bridge/bridge.js";
import { problem } from "../wasm/bridge/problem.js";
import { program, shedMemory } from "./program.js";
import { fullBucket, takeToken } from "./rate-limit.js";
import { recall } from "./recall.js";
import { SocketHolder, WAIT_HEADER } from "./sockets.js";
import { demoLimits, token } from "./variables.js";

/**
 * "kept" or "demo": set by the outer Worker on every request, over whatever the client sent. Go
 * refuses the request if its own copy of the variables disagrees.
 */
export const MODE_HEADER = "Tizon-Mode";

/** The one object that counts new demos. No address leads to it, since its name is not a valid id. */
const COUNTER = "(new demos)";

/**
 * One kitchen: its storage, the sockets of its boards and subscriptions and, for a demo, its limits and expiry.
 * @extends {DurableObject<Env>}
 */
export class Kitchen extends DurableObject {
  #state = recall(this.ctx);
  #sockets = new SocketHolder(this.ctx, this.#state.mark);
  #bridge = new Bridge(program(this.env), this.#sockets);
  #limits = demoLimits(this.env);
  #unanswered = 0;
  /** @type {Promise<number> | undefined} shared, so that a demo's first requests count it once */
  #admission;
  #object = { key: this.#state.key, database: this.#state.database, postponeExpiry: () => this.#postponeExpiry() };

  /** @param {Request} request */
  async fetch(request) {
    const waiting = request.headers.get(WAIT_HEADER);
    if (waiting === "stream") return this.#sockets.acceptStream();
    const mode = modeOf(request.headers);
    this.#state.usedAt = Date.now();
    this.#unanswered++;
    try {
      const limited = mode === "demo" && request.method !== "OPTIONS" && waiting !== "over";
      const refusal = limited ? (this.#limitRequests() ?? (await this.#limitNewDemos())) : null;
      return refusal ?? (await this.#bridge.fetch(request, { ...this.#object, mode }));
    } finally {
      this.#unanswered--;
      shedMemory();
    }
  }

  /**
   * Gives the outer Worker a subscription's events since a position.
   * @param {import("../wasm/bridge/bridge.js").Head} head of the request that opened it
   * @param {string} from
   */
  due(head, from) {
    const { status, body, position } = this.#bridge.due({ ...this.#object, mode: modeOf(new Headers(head.headers)) }, head, from);
    return { status, body, position };
  }

  /** A demo's idle time starts when its last watcher leaves. */
  webSocketClose() {
    if (!token(this.env)) this.#postponeExpiry();
  }

  /** Erases a demo that nobody has used for the idle time. Its next request seeds it again. */
  async alarm() {
    if (this.#unanswered > 0 || this.#sockets.watched) this.#postponeExpiry();
    if (Date.now() < this.#state.expiresAt) return this.ctx.storage.setAlarm(this.#state.expiresAt);
    await this.ctx.blockConcurrencyWhile(async () => {
      if (program(this.env).call("retire", this.#object)) await this.ctx.storage.deleteAll();
      this.#admission = undefined;
    });
  }

  /** Runs in the COUNTER object. Counts a new demo and returns 0, or else the seconds until one may be made. */
  countNewDemo() {
    const bucket = this.ctx.storage.kv.get("bucket") ?? fullBucket();
    const seconds = takeToken(/** @type {import("./rate-limit.js").Bucket} */ (bucket), this.#limits.newKitchens);
    if (seconds === 0) this.ctx.storage.kv.put("bucket", bucket);
    return seconds;
  }

  // The alarm is the only record of the last use that outlives this isolate. It is set a
  // thirtieth late, so that a busy demo writes it once a minute and not once a request.
  #postponeExpiry() {
    const due = Date.now() + this.#limits.idleMs;
    if (due <= this.#state.expiresAt) return;
    this.#state.expiresAt = due + this.#limits.idleMs / 30;
    this.ctx.storage.setAlarm(this.#state.expiresAt);
  }

  #limitRequests() {
    const seconds = takeToken(this.#state.requests, this.#limits.requests);
    if (seconds === 0) return null;
    const { burst, perSecond } = this.#limits.requests;
    const detail = `Una cocina de demostración atiende ${burst} peticiones seguidas y después ${perSecond} por segundo. Espera un momento y repite.`;
    return problem(429, "demasiadas_peticiones", detail, { "Retry-After": String(seconds) });
  }

  async #limitNewDemos() {
    this.#admission ??= this.#admit();
    const seconds = await this.#admission.catch((error) => {
      this.#admission = undefined;
      throw error;
    });
    if (seconds === 0) return null;
    this.#admission = undefined;
    const { burst, perHour } = this.#limits.newKitchens;
    const detail = `Esta demostración abre ${burst} cocinas nuevas seguidas y después ${perHour} por hora. Usa una que ya exista, o repite en ${seconds} s.`;
    return problem(429, "demasiadas_cocinas", detail, { "Retry-After": String(seconds) });
  }

  /** @returns {Promise<number>} 0 if this kitchen exists or may be made, or else the seconds to wait */
  async #admit() {
    const exists = this.ctx.storage.sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'tizon'").toArray().length > 0;
    return exists ? 0 : this.env.KITCHENS.getByName(COUNTER).countNewDemo();
  }
}

/** @param {Headers} headers */
function modeOf(headers) {
  return headers.get(MODE_HEADER) === "kept" ? "kept" : "demo";
}
