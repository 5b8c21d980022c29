// @ts-check

/**
 * A Durable Object's SQLite, in the two calls that a store in Go makes.
 * @param {DurableObjectStorage} storage
 */
export function database(storage) {
  return {
    /**
     * Returns the columns of every row in one flat list, since Go pays for each value it touches.
     * @param {string} sql
     * @param {unknown[]} parameters
     */
    query: (sql, ...parameters) =>
      [...storage.sql.exec(sql, ...parameters).raw()].flat().map((value) => (value instanceof ArrayBuffer ? new Uint8Array(value) : value)),

    /** @param {() => boolean} work returns false to roll back */
    transaction: (work) =>
      storage.transactionSync(() => {
        if (!work()) throw new Error("rolled back");
      }),
  };
}
