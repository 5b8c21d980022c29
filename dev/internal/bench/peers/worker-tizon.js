// @ts-check
// Tizón's Worker, with one more route that tells the size of Go's memory.
// @ts-expect-error The benchmark copies this file among the built Worker's.
import worker, { Kitchen } from "./index.js";
// @ts-expect-error As above.
import { program } from "./program.js";

export { Kitchen };

export default {
  /**
   * @param {Request} request
   * @param {unknown} env
   */
  fetch(request, env) {
    return request.url.endsWith("/memory") ? new Response(String(program(env).memoryBytes)) : worker.fetch(request, env);
  },
};
