// @ts-check
import { DurableObject } from "cloudflare:workers";
import { Bridge } from "../wasm/bridge/bridge.js";
import { translator } from "../wasm/bridge/language.js";
import { problem } from "../wasm/bridge/problem.js";
import { stateFor } from "./hibernation.js";
import { program, shedMemory } from "./program.js";
import { SocketHolder, WAIT_HEADER } from "./sockets.js";
import { variablesDigest } from "./variables.js";

/**
 * The digest of the outer Worker's variables, which it sets on every request, over whatever the
 * client sent. A change of secret reaches the two at different times, and an object answers only
 * while it has the same variables. So once either has the new secret, the old one opens nothing.
 */
export const VARIABLES_HEADER = "Tizon-Variables";

/** Marks an object's refusal of a request that came with other variables. */
export const OUTDATED_HEADER = "Tizon-Outdated";

/**
 * The Durable Object in which a Go server runs. It also keeps the sockets by which the outer Worker
 * hears of changes.
 * @extends {DurableObject<Env>}
 */
export class ServerObject extends DurableObject {
  state = stateFor(this.ctx);
  sockets = new SocketHolder(this.ctx, this.state.mark);
  bridge = new Bridge({ call: (name, ...args) => program(this.env).call(name, ...args) }, this.sockets, this.env.TIZON_LANG);
  /** What Go is told of this object with each request. */
  target = { key: this.state.key, database: this.state.database };

  /** @param {Request} request */
  async fetch(request) {
    if (request.headers.get(WAIT_HEADER) === "stream") return this.sockets.acceptStream();
    if (!(await this.#sharesVariables(request.headers))) {
      const t = translator(request.url, this.env.TIZON_LANG);
      const detail = t("El Worker se está actualizando. Nada cambió. Reintenta en unos segundos.", "The Worker is being updated. Nothing changed. Try again in a few seconds.");
      return problem(503, "almacen_no_disponible", detail, { "Retry-After": "1", [OUTDATED_HEADER]: "1" });
    }
    this.state.usedAt = Date.now();
    try {
      return await this.answer(request);
    } finally {
      shedMemory();
    }
  }

  /**
   * Gives a request to Go. A subclass may put checks of its own before this.
   * @param {Request} request
   */
  answer(request) {
    return this.bridge.fetch(request, this.target);
  }

  /**
   * Gives the outer Worker a subscription's events since a position.
   * @param {import("../wasm/bridge/bridge.js").Head} head of the request that opened it
   * @param {string} from
   */
  async due(head, from) {
    if (!(await this.#sharesVariables(new Headers(head.headers)))) return { status: 503, body: new Uint8Array(), position: from };
    const { status, body, position } = this.bridge.due(this.target, head, from);
    return { status, body, position };
  }

  /** Ends this instance, with its requests and sockets. The next one starts with the Worker's latest variables. */
  restart() {
    this.ctx.abort("restarting with the Worker's latest variables");
  }

  /** @param {Headers} headers */
  async #sharesVariables(headers) {
    return headers.get(VARIABLES_HEADER) === (await variablesDigest(this.env));
  }
}
