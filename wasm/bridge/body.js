// @ts-check

/**
 * Reads at most `limit` bytes of a body and drops the rest unread.
 * @param {ReadableStream<Uint8Array>} stream
 * @param {number} limit
 * @param {number} patienceMs
 * @returns {Promise<Uint8Array | null>} null if the sender broke off or took longer than `patienceMs`
 */
export async function readBody(stream, limit, patienceMs) {
  const reader = stream.getReader();
  const cancel = () => reader.cancel().catch(() => {});
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    cancel();
  }, patienceMs);

  const chunks = [];
  let size = 0;
  try {
    while (size < limit) {
      const { done, value } = await reader.read();
      if (done) return late ? null : join(chunks, size);
      const chunk = value.subarray(0, limit - size);
      chunks.push(chunk);
      size += chunk.length;
    }
    cancel();
    return join(chunks, size);
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {Uint8Array[]} chunks
 * @param {number} size
 */
function join(chunks, size) {
  if (chunks.length === 1) return chunks[0];
  const whole = new Uint8Array(size);
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}
