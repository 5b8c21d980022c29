// @ts-check
// The entry point that end-to-end tests run: the shipped Worker, plus routes under
// /probe/{kitchen}/ that look inside its Durable Objects. It is never built into dist.
import { Bridge } from "../../../wasm/bridge/bridge.js";
import { GoProgram } from "../../../wasm/bridge/go-program.js";
import { database } from "../../database.js";
import worker, { Kitchen as ShippedKitchen } from "../../index.js";
import { program } from "../../program.js";
import contract from "./probe.wasm";

/** The most memory that a program had when it was dropped. */
let peakBytes = 0;
const { stop } = GoProgram.prototype;
GoProgram.prototype.stop = function () {
  peakBytes = Math.max(peakBytes, this.memoryBytes);
  stop.call(this);
};

/** @param {Env} env */
function takePeak(env) {
  program(env).stop();
  const bytes = peakBytes;
  peakBytes = 0;
  return bytes;
}

export class Kitchen extends ShippedKitchen {
  /** The requests that have arrived and are not yet answered. */
  #pending = 0;
  #instance = crypto.randomUUID();

  /** @param {Request} request */
  async fetch(request) {
    const { sql } = this.ctx.storage;
    switch (new URL(request.url).pathname.match(/^\/probe\/[^/]+\/(\w+)$/)?.[1]) {
      case "contract":
        return new Bridge(new GoProgram(contract, {})).fetch(request, database(this.ctx.storage));
      case "sql":
        return Response.json([...sql.exec(await request.text()).raw()]);
      case "alarm":
        return Response.json(await this.ctx.storage.getAlarm());
      case "expire":
        await this.alarm();
        return Response.json(null);
      case "pending":
        return Response.json(this.#pending);
      case "streams":
        return Response.json(this.ctx.getWebSockets("stream").length);
      case "boards":
        return Response.json(this.ctx.getWebSockets("board").filter((socket) => socket.readyState === WebSocket.OPEN).length);
      case "instance":
        return Response.json(this.#instance);
      case "reset":
        this.ctx.abort();
        return Response.json(null);
      case "hangup":
        for (const socket of this.ctx.getWebSockets()) socket.close(1011);
        return Response.json(null);
      case "memory":
        return Response.json(program(this.env).memoryBytes);
      case "peak":
        return Response.json(takePeak(this.env));
      case "crash":
        // Without a target, Go panics before any handler can recover.
        return new Bridge(program(this.env)).fetch(request, undefined);
      default:
        this.#pending++;
        return super.fetch(request).finally(() => this.#pending--);
    }
  }
}

/** The mock that answers for every https URL which the Worker fetches. Without one, fetching fails. */
let internet = "";
const realFetch = fetch;
globalThis.fetch = (url, init) => realFetch(`${internet}/${String(url).replace("https://", "")}`, init);

export default {
  /**
   * @param {Request} request
   * @param {Env & { PROBE_INTERNET?: string }} env
   */
  fetch(request, env) {
    internet = env.PROBE_INTERNET ?? "";
    const [, first, kitchen] = new URL(request.url).pathname.split("/");
    return first === "probe" ? env.KITCHENS.getByName(kitchen).fetch(request) : worker.fetch(request, env);
  },
};
