// @ts-check
// Runs before the first paint, so that the prerendered shell already has the language
// and theme that the module will give it, and shows the opening only to a newcomer.

{
  /** @param {string} key */
  const stored = (key) => {
    try {
      return localStorage.getItem(`tizon:${key}`) ?? "";
    } catch {
      return ""; // the browser forbids storage
    }
  };
  const root = document.documentElement;
  root.lang = /^es(-|$)/i.test(stored("language") || navigator.language) ? "es" : "en";
  root.dataset.theme = stored("theme");

  // Any other fragment names what the visitor came for: a screen, a lesson or a replay.
  const wanted = location.hash === "#leccion=intro" || (location.hash === "" && !stored("opening"));
  root.dataset.opening = wanted ? "shown" : "aside";
}
