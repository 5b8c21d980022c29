// @ts-check
// The entry point that end-to-end tests run: the shipped Worker, plus routes under
// /probe/{kitchen}/ that look inside its Durable Objects. It is never built into dist.
import { Bridge } from "../../../wasm/bridge/bridge.js";
import { GoProgram } from "../../../wasm/bridge/go-program.js";
import { database } from "../../database.js";
import worker, { Kitchen as ShippedKitchen } from "../../cmd/tizon/index.js";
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

/**
 * Variables that stand for a deployment which changes no code, and so keeps the isolate. As on
 * Cloudflare, an object that is running keeps those that it started with.
 */
let deployed = {};

/** The next calls to an object's fetch fail, each with an error that has these marks. @type {object[]} */
let failures = [];

/** The paths that have run the Worker, and how many calls it has made to objects. */
const seen = { paths: /** @type {string[]} */ ([]), calls: 0 };

/** @param {Env["KITCHENS"]} kitchens */
function unreliable(kitchens) {
  return {
    /** @param {string} name */
    getByName(name) {
      seen.calls++;
      const marks = failures.shift();
      return marks ? { fetch: () => Promise.reject(Object.assign(new Error("a failure from the probe"), marks)) } : kitchens.getByName(name);
    },
  };
}

export class Kitchen extends ShippedKitchen {
  /** The requests that have arrived and are not yet answered. */
  #pending = 0;
  #instance = crypto.randomUUID();

  /**
   * @param {DurableObjectState} ctx
   * @param {Env} env
   */
  constructor(ctx, env) {
    super(ctx, { ...env, ...deployed });
  }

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
        return Response.json(this.ctx.getWebSockets("request").filter((socket) => socket.readyState === WebSocket.OPEN).length);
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
  async fetch(request, env) {
    internet = env.PROBE_INTERNET ?? "";
    const { pathname } = new URL(request.url);
    switch (pathname) {
      case "/probe/deploy":
        return Response.json((deployed = await request.json()));
      case "/probe/fail":
        return Response.json((failures = await request.json()));
      case "/probe/seen": {
        const answer = Response.json(seen);
        Object.assign(seen, { paths: [], calls: 0 });
        return answer;
      }
    }
    const [, first, kitchen] = pathname.split("/");
    if (first === "probe") return env.KITCHENS.getByName(kitchen).fetch(request);
    seen.paths.push(pathname);
    return worker.fetch(request, { ...env, ...deployed, KITCHENS: /** @type {Env["KITCHENS"]} */ (unreliable(env.KITCHENS)) });
  },
};
