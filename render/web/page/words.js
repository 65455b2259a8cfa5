// The page's own words, in the game's language once that is known. core/phrase lists them for catalogues.

/** @type {Map<string, string>} */
let translations = new Map();
/** @type {(() => void)[] | undefined} each puts one text of index.html into the present language */
let rewordings;

/**
 * @param {string} text in which {name} stands for a value
 * @param {Record<string, string | number>} [values]
 */
export function tr(text, values = {}) {
  return (translations.get(text) ?? text).replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}

/** An element's data-words names those of its attributes that are texts, and "text" for its contents. */
function findWords() {
  return [...document.querySelectorAll("[data-words]")].flatMap((marked) =>
    (marked.getAttribute("data-words") ?? "").split(" ").map((part) => {
      const text = (part === "text" ? marked.textContent : marked.getAttribute(part)) ?? "";
      return () => (part === "text" ? marked.replaceChildren(tr(text)) : marked.setAttribute(part, tr(text)));
    }),
  );
}

/** @param {Record<string, string>} words by their English */
export function setWords(words) {
  translations = new Map(Object.entries(words));
  rewordings ??= findWords();
  for (const reword of rewordings) reword();
}
