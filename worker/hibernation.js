// @ts-check
// A Durable Object that hibernates loses its fields, but usually wakes in the same isolate. What is
// kept here spares Go from reading the object's storage again each time that a held request is renewed.
import { database } from "./database.js";
import { unchangedSince } from "./sockets.js";

/**
 * @typedef {object} State
 * @property {number} key under which Go caches what it has read of the object
 * @property {ReturnType<typeof database>} database which that cache writes to
 * @property {string} mark tells this state from any other, in any isolate
 * @property {unknown} notes for a subclass. They pass to the object's next state in this isolate
 * @property {number} usedAt
 */

/** Longer than a request is held, and than a rate limit takes to refill. */
const KEEP_MS = 60_000;

/** @type {Map<string, State>} by object id */
const states = new Map();
let lastKey = 0;

/**
 * The state for a new instance of an object. It is the earlier instance's only if nothing can have
 * happened to the storage meanwhile. A write that fails resets the object, and Go's cache, which
 * would still show that write, must then be dropped.
 * @param {DurableObjectState} ctx
 * @returns {State}
 */
export function stateFor(ctx) {
  const now = Date.now();
  for (const [id, { usedAt }] of states) {
    if (now - usedAt > KEEP_MS) states.delete(id);
  }
  const earlier = states.get(ctx.id.toString());
  if (earlier && unchangedSince(ctx, earlier.mark)) {
    Object.assign(earlier.database, database(ctx.storage)); // the earlier instance's storage is dead
    return earlier;
  }
  const state = { key: ++lastKey, database: database(ctx.storage), mark: crypto.randomUUID(), notes: earlier?.notes, usedAt: now };
  states.set(ctx.id.toString(), state);
  return state;
}
