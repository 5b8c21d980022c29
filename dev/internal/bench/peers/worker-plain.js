// @ts-check
// The floor on workerd: a Worker that passes each call to a Durable Object, as Tizón's does.
// The object only decodes the call and encodes its recorded answer.
// @ts-expect-error The benchmark writes the recording beside this file.
import recording from "./recording.json";

export class Kitchen {
  /** @param {Request} request */
  async fetch(request) {
    const { id, params } = await request.json();
    const text = recording.answers[`${params.name} ${JSON.stringify(params.arguments)}`];
    return Response.json({ jsonrpc: "2.0", id, result: { content: [{ type: "text", text }] } });
  }
}

export default {
  /**
   * @param {Request} request
   * @param {{ KITCHENS: { getByName(name: string): Kitchen } }} env
   */
  fetch(request, env) {
    return env.KITCHENS.getByName("principal").fetch(request);
  },
};
