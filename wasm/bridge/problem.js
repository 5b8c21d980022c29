// @ts-check

const TITLES = {
  400: "Bad Request",
  404: "Not Found",
  405: "Method Not Allowed",
  429: "Too Many Requests",
  500: "Internal Server Error",
  503: "Service Unavailable",
};

/**
 * An error reply in the same form as those that Go writes. It gives away none of the server's
 * data, so a page of any origin may read it.
 * @param {keyof typeof TITLES} status
 * @param {string} code
 * @param {string} detail
 * @param {Record<string, string>} [headers]
 */
export function problem(status, code, detail, headers = {}) {
  const body = JSON.stringify({ type: "about:blank", title: TITLES[status], status, code, detail });
  return new Response(`${body}\n`, {
    status,
    headers: {
      "Content-Type": "application/problem+json",
      "Cache-Control": "no-store",
      "Access-Control-Allow-Origin": "*",
      "Access-Control-Expose-Headers": "*",
      ...headers,
    },
  });
}
