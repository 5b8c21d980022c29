// @ts-check
// The Worker of a server that calls host.Run: one Durable Object, and the playground beside it.
import { askObject, explain, isForGo, servePlayground } from "../router.js";

export { ServerObject as Server } from "../object.js";

export default {
  /**
   * @param {Request} request
   * @param {Env & { SERVER: import("../remote-object.js").Namespace }} env
   */
  fetch(request, env) {
    const answer = isForGo(new URL(request.url).pathname) ? askObject(request, env, env.SERVER) : servePlayground(request, env, { demo: false });
    return answer.catch((error) => explain(error, request, env));
  },
};
