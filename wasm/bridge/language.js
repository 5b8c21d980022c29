// @ts-check

// The build replaces this line with the server's own language.
const build = { language: "en" };

/** @typedef {(es: string, en: string) => string} Translate picks one of a sentence's two versions */

/**
 * Chooses the language of a reply as Go does: the request's last ?idioma, else the configured
 * language, else the server's own.
 * @param {string} url
 * @param {string} [configured] the value of TIZON_LANG
 * @returns {Translate}
 */
export function translator(url, configured) {
  const tags = [new URL(url).searchParams.getAll("idioma").pop(), configured, build.language];
  const language = tags.map((tag) => String(tag).trim().toLowerCase().split("-")[0]).find((tag) => tag === "es" || tag === "en");
  return (es, en) => (language === "es" ? es : en);
}
