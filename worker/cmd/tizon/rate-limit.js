// @ts-check

/**
 * A token bucket. It is plain data, so that it can be stored; one that was never used is full.
 * @typedef {{ tokens: number, filledAt: number }} Bucket
 */

/** @returns {Bucket} */
export function fullBucket() {
  return { tokens: Infinity, filledAt: Date.now() };
}

/**
 * Takes a token and returns 0, or else returns the seconds until there is one.
 * @param {Bucket} bucket
 * @param {{ perSecond: number, burst: number }} limit
 */
export function takeToken(bucket, { perSecond, burst }) {
  const now = Date.now();
  bucket.tokens = Math.min(burst, bucket.tokens + ((now - bucket.filledAt) / 1000) * perSecond);
  bucket.filledAt = now;
  if (bucket.tokens < 1) return Math.ceil((1 - bucket.tokens) / perSecond);
  bucket.tokens--;
  return 0;
}
