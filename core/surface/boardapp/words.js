// @ts-check
// The App speaks the language of the server that sent it.

export const language = document.documentElement.lang;

/**
 * Returns the one of two texts that is in that language.
 * @param {string} es
 * @param {string} en
 */
export function t(es, en) {
  return language === "es" ? es : en;
}
