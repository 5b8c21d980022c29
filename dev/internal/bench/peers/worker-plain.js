// @ts-check
// The floor on workerd: it decodes a call and encodes its recorded answer. Under /object it
// does so inside a Durable Object, which shows the price of that hop alone.
// @ts-expect-error The benchmark writes the recording beside this file.
import recording from "./recording.json";

/** @param {Request} request */
async function answer(request) {
  const { id, params } = await request.json();
  const text = recording.answers[`${params.name} ${JSON.stringify(params.arguments)}`];
  return Response.json({ jsonrpc: "2.0", id, result: { content: [{ type: "text", text }] } });
}

export class Kitchen {
  /** @param {Request} request */
  fetch(request) {
    return answer(request);
  }
}

export default {
  /**
   * @param {Request} request
   * @param {{ KITCHENS: { getByName(name: string): Kitchen } }} env
   */
  fetch(request, env) {
    return request.url.includes("/object/") ? env.KITCHENS.getByName("principal").fetch(request) : answer(request);
  },
};
