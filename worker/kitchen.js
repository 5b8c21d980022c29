// @ts-check
import { DurableObject } from "cloudflare:workers";
import { Bridge } from "../wasm/bridge/bridge.js";
import { problem } from "../wasm/bridge/problem.js";
import { program, shedMemory } from "./program.js";
import { fullBucket, takeToken } from "./rate-limit.js";
import { recall } from "./recall.js";
import { SocketHolder, WAIT_HEADER } from "./sockets.js";
import { demoLimits, token, variablesDigest } from "./variables.js";

/**
 * The digest of the outer Worker's variables, which it sets on every request, over whatever the
 * client sent. A change of secret reaches the two at different times, and an object answers only
 * while it has the same variables. So once either has the new secret, the old one opens nothing.
 */
export const VARIABLES_HEADER = "Tizon-Variables";

/** Marks an object's refusal of a request that came with other variables. */
export const OUTDATED_HEADER = "Tizon-Outdated";

/** The one object that counts new demos. No address leads to it, since its name is not a valid id. */
const COUNTER = "(new demos)";

/**
 * One kitchen: its storage, the sockets of its boards and subscriptions and, for a demo, its limits and expiry.
 * @extends {DurableObject<Env>}
 */
export class Kitchen extends DurableObject {
  #state = recall(this.ctx);
  #sockets = new SocketHolder(this.ctx, this.#state.mark);
  #bridge = new Bridge({ call: (name, ...args) => program(this.env).call(name, ...args) }, this.#sockets);
  #limits = demoLimits(this.env);
  #knownToExist = false;
  #unanswered = 0;
  /** @type {Promise<number> | undefined} shared, so that a demo's first requests count it once */
  #admission;
  #object = { key: this.#state.key, database: this.#state.database, postponeExpiry: () => this.#postponeExpiry() };

  /** @param {Request} request */
  async fetch(request) {
    const waiting = request.headers.get(WAIT_HEADER);
    if (waiting === "stream") return this.#sockets.acceptStream();
    if (!(await this.#sharesVariables(request.headers))) {
      const detail = "El Worker se está actualizando. Nada cambió. Reintenta en unos segundos.";
      return problem(503, "almacen_no_disponible", detail, { "Retry-After": "1", [OUTDATED_HEADER]: "1" });
    }
    this.#state.usedAt = Date.now();
    this.#unanswered++;
    try {
      const limited = !token(this.env) && request.method !== "OPTIONS" && waiting !== "over";
      const early = limited ? (this.#limitRequests() ?? (await this.#answerIfUnmade(request))) : null;
      return early ?? (await this.#bridge.fetch(request, this.#object));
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
  async due(head, from) {
    if (!(await this.#sharesVariables(new Headers(head.headers)))) return { status: 503, body: new Uint8Array(), position: from };
    const { status, body, position } = this.#bridge.due(this.#object, head, from);
    return { status, body, position };
  }

  /** Ends this instance, with its requests and sockets. The next one starts with the Worker's latest variables. */
  restart() {
    this.ctx.abort("restarting with the Worker's latest variables");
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
      this.#knownToExist = false;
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

  /** @param {Headers} headers */
  async #sharesVariables(headers) {
    return headers.get(VARIABLES_HEADER) === (await variablesDigest(this.env));
  }

  /**
   * Answers for a demo that has not been made, unless the request needs it and it may be made. Go
   * answers what needs no kitchen, such as a 404 or /salud, and says 421 to the rest.
   * @param {Request} request
   */
  async #answerIfUnmade(request) {
    this.#knownToExist ||= this.ctx.storage.sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'tizon'").toArray().length > 0;
    if (this.#knownToExist) return null;
    const answer = await this.#bridge.fetch(request.clone(), { ...this.#object, unmade: true });
    return answer.status === 421 ? this.#limitNewDemos() : answer;
  }

  async #limitNewDemos() {
    this.#admission ??= this.env.KITCHENS.getByName(COUNTER).countNewDemo();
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
}
