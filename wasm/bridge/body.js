// @ts-check

/**
 * A request's body, in the pieces in which it came, so that a large one is never in memory twice.
 * @typedef {{ chunks: Uint8Array[], size: number }} Body
 */

const PATIENCE_MS = 60_000;

// A sender that is cut off in the middle of its body sees a broken connection, and not the refusal.
const DRAIN_MS = 2_000;

/**
 * Keeps at most `limit` bytes of a body, and gives the rest a moment to arrive and be dropped.
 * @param {ReadableStream<Uint8Array>} stream
 * @param {number} limit
 * @returns {Promise<Body | null>} null if the sender broke off or took too long
 */
export async function readBody(stream, limit) {
  const reader = stream.getReader();
  /** @type {Body} */
  const body = { chunks: [], size: 0 };
  const arrived = await readWithin(reader, PATIENCE_MS, (chunk) => {
    const kept = chunk.subarray(0, limit - body.size);
    body.chunks.push(kept);
    body.size += kept.length;
    return body.size < limit;
  });
  if (arrived && body.size === limit) await readWithin(reader, DRAIN_MS, () => true);
  return arrived ? body : null;
}

/**
 * Hands chunks to `take` until it returns false or the stream ends.
 * @param {ReadableStreamDefaultReader<Uint8Array>} reader
 * @param {number} ms
 * @param {(chunk: Uint8Array) => boolean} take
 * @returns {Promise<boolean>} false if the stream failed, or was cancelled after `ms`
 */
async function readWithin(reader, ms, take) {
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    reader.cancel().catch(() => {});
  }, ms);
  try {
    for (;;) {
      const { done, value } = await reader.read();
      if (done || !take(value)) return !late;
    }
  } catch {
    return false;
  } finally {
    clearTimeout(timer);
  }
}
