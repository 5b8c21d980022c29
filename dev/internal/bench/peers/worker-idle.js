// @ts-check
// Tizón's Worker, with one more route that tells how long its objects have had something pending.
// @ts-expect-error The benchmark copies this file among the built Worker's.
import worker, { Kitchen as Shipped } from "./index.js";

const totals = { pendingMs: 0, instances: 0 };

export class Kitchen extends Shipped {
  /** @param {unknown[]} args */
  constructor(...args) {
    super(...args);
    totals.instances++;
  }
}

// Events that overlap are each counted in full, which can only overstate the time.
for (const event of ["fetch", "due", "alarm", "webSocketClose"]) {
  Reflect.set(Kitchen.prototype, event, async function (/** @type {unknown[]} */ ...args) {
    const began = Date.now();
    try {
      // @ts-expect-error This is the Kitchen.
      return await Shipped.prototype[event].apply(this, args);
    } finally {
      await new Promise((resolve) => setTimeout(resolve, 0)); // workerd's clock moves only between turns
      totals.pendingMs += Date.now() - began;
    }
  });
}

export default {
  /**
   * @param {Request} request
   * @param {unknown} env
   */
  fetch(request, env) {
    return request.url.endsWith("/totals") ? Response.json(totals) : worker.fetch(request, env);
  },
};
