// @ts-check

/** @typedef {[sql: string, ...parameters: unknown[]]} Statement */

/**
 * A Durable Object's SQLite, in the two calls that the Go journal makes.
 * @param {DurableObjectStorage} storage
 */
export function database(storage) {
  return {
    /** @param {Statement} query */
    read: (query) => [...storage.sql.exec(...query).raw()],
    /** @param {Statement[]} statements */
    write: (statements) =>
      storage.transactionSync(() => {
        for (const statement of statements) storage.sql.exec(...statement);
      }),
  };
}
