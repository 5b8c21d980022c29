// @ts-check
// A Durable Object that hibernates loses its fields, but usually wakes in the same isolate. What is
// kept here spares it from reopening its kitchen at each renewal of a live board.
import { database } from "./database.js";
import { fullBucket } from "./rate-limit.js";
import { unchangedSince } from "./sockets.js";

/**
 * @typedef {object} State
 * @property {number} key under which Go caches the open kitchen
 * @property {ReturnType<typeof database>} database which Go's cached kitchen writes to
 * @property {string} mark tells this state from any other, in any isolate
 * @property {import("./rate-limit.js").Bucket} requests a demo's rate limit
 * @property {number} expiresAt when a demo's alarm is set for; 0 if unknown
 * @property {number} usedAt
 */

/** Longer than a board's wait, and than a rate limit takes to refill. */
const KEEP_MS = 60_000;

/** @type {Map<string, State>} by object id */
const states = new Map();
let lastKey = 0;

/**
 * The state for a new instance of an object. Go's cache is kept only if nothing can have happened
 * to the storage meanwhile, so that it never outlives a reset after a write that failed.
 * @param {DurableObjectState} ctx
 * @returns {State}
 */
export function recall(ctx) {
  const now = Date.now();
  for (const [id, { usedAt }] of states) {
    if (now - usedAt > KEEP_MS) states.delete(id);
  }
  const earlier = states.get(ctx.id.toString());
  if (earlier && unchangedSince(ctx, earlier.mark)) {
    Object.assign(earlier.database, database(ctx.storage)); // the earlier instance's storage is dead
    return earlier;
  }
  const requests = earlier?.requests ?? fullBucket();
  const state = { key: ++lastKey, database: database(ctx.storage), mark: crypto.randomUUID(), requests, expiresAt: 0, usedAt: now };
  states.set(ctx.id.toString(), state);
  return state;
}
