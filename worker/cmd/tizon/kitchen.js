// @ts-check
import { translator } from "../../../wasm/bridge/language.js";
import { problem } from "../../../wasm/bridge/problem.js";
import { ServerObject } from "../../object.js";
import { program } from "../../program.js";
import { WAIT_HEADER } from "../../sockets.js";
import { token } from "../../variables.js";
import { demoLimits } from "./demo-limits.js";
import { fullBucket, takeToken } from "./rate-limit.js";

/** @import { Bucket } from "./rate-limit.js" */

/** The one object that counts new demos. No address leads to it, since its name is not a valid id. */
const COUNTER = "(new demos)";

/** One kitchen's Durable Object. It adds what a public demo needs: limits, and an expiry. Stored kitchens are found by this class's name. */
export class Kitchen extends ServerObject {
  target = { key: this.state.key, database: this.state.database, postponeExpiry: () => this.#postponeExpiry() };
  #limits = demoLimits(this.env);
  #use = useOf(this.state);
  #knownToExist = false;
  #unanswered = 0;
  /** @type {Promise<number> | undefined} shared, so that a demo's first requests count it once */
  #counted;

  /** @param {Request} request */
  async answer(request) {
    this.#unanswered++;
    try {
      const limited = !token(this.env) && request.method !== "OPTIONS" && request.headers.get(WAIT_HEADER) !== "over";
      const early = limited ? (this.#limitRequests(request) ?? (await this.#answerIfUnmade(request))) : null;
      return early ?? (await super.answer(request));
    } finally {
      this.#unanswered--;
    }
  }

  /** A demo's idle time starts when its last watcher leaves. */
  webSocketClose() {
    if (!token(this.env)) this.#postponeExpiry();
  }

  /** Erases a demo that nobody has used for the idle time. Its next request seeds it again. */
  async alarm() {
    if (this.#unanswered > 0 || this.sockets.watched) this.#postponeExpiry();
    if (Date.now() < this.#use.expiresAt) return this.ctx.storage.setAlarm(this.#use.expiresAt);
    await this.ctx.blockConcurrencyWhile(async () => {
      if (program(this.env).call("retire", this.target)) await this.ctx.storage.deleteAll();
      this.#counted = undefined;
      this.#knownToExist = false;
    });
  }

  /** Runs in the COUNTER object. Counts a new demo and returns 0, or else the seconds until one may be made. */
  countNewDemo() {
    const bucket = this.ctx.storage.kv.get("bucket") ?? fullBucket();
    const seconds = takeToken(/** @type {Bucket} */ (bucket), this.#limits.newKitchens);
    if (seconds === 0) this.ctx.storage.kv.put("bucket", bucket);
    return seconds;
  }

  // The alarm is the only record of the last use that outlives this isolate. It is set a
  // thirtieth late, so that a busy demo writes it once a minute and not once a request.
  #postponeExpiry() {
    const due = Date.now() + this.#limits.idleMs;
    if (due <= this.#use.expiresAt) return;
    this.#use.expiresAt = due + this.#limits.idleMs / 30;
    this.ctx.storage.setAlarm(this.#use.expiresAt);
  }

  /** @param {Request} request */
  #limitRequests(request) {
    const seconds = takeToken(this.#use.requests, this.#limits.requests);
    if (seconds === 0) return null;
    const { burst, perSecond } = this.#limits.requests;
    const detail = translator(request.url, this.env.TIZON_LANG)(
      `Una cocina de demostración atiende ${burst} peticiones seguidas y después ${perSecond} por segundo. Espera un momento y repite.`,
      `A demo kitchen answers ${burst} requests in a row, and then ${perSecond} a second. Wait a moment and try again.`,
    );
    return problem(429, "demasiadas_peticiones", detail, { "Retry-After": String(seconds) });
  }

  /**
   * Answers for a demo that has not been made, and returns null if the request should go on to make it.
   * Go answers what needs no kitchen, such as a 404 or /salud, and says 421 to the rest.
   * @param {Request} request
   */
  async #answerIfUnmade(request) {
    this.#knownToExist ||= this.ctx.storage.sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'tizon'").toArray().length > 0;
    if (this.#knownToExist) return null;
    const answer = await this.bridge.fetch(request.clone(), { ...this.target, unmade: true });
    return answer.status === 421 ? this.#limitNewDemos(request) : answer;
  }

  /** @param {Request} request */
  async #limitNewDemos(request) {
    this.#counted ??= this.env.KITCHENS.getByName(COUNTER).countNewDemo();
    const seconds = await this.#counted.catch((error) => {
      this.#counted = undefined;
      throw error;
    });
    if (seconds === 0) return null;
    this.#counted = undefined;
    const { burst, perHour } = this.#limits.newKitchens;
    const detail = translator(request.url, this.env.TIZON_LANG)(
      `Esta demostración abre ${burst} cocinas nuevas seguidas y después ${perHour} por hora. Usa una que ya exista, o repite en ${seconds} s.`,
      `This demo opens ${burst} new kitchens in a row, and then ${perHour} an hour. Use one that exists, or try again in ${seconds} s.`,
    );
    return problem(429, "demasiadas_cocinas", detail, { "Retry-After": String(seconds) });
  }
}

/**
 * How much a demo has been used: its rate limit, and when its alarm is set for (0 if unknown). A new
 * instance of the object inherits the first, and the second only if it has the same state.
 * @typedef {{ requests: Bucket, expiresAt: number, mark: string }} Use
 * @param {import("../../hibernation.js").State} state
 * @returns {Use}
 */
function useOf(state) {
  const earlier = /** @type {Use | undefined} */ (state.notes);
  if (earlier?.mark === state.mark) return earlier;
  return (state.notes = { requests: earlier?.requests ?? fullBucket(), expiresAt: 0, mark: state.mark });
}
