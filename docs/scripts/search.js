// The theme's search worker, whose address follows the "?", with plainer queries and a later start.
//
// The theme searches for the start of every word. So the "a" of "undo a reset" would match
// "advice", "ace" and "API", and outweigh the words that matter. And it reads `--out` as "without
// out", and `3:2` as "2 in the field 3". Here they find the sections that have just that text.
//
// Indexing takes as long as loading Python, on every page. Here it waits for the first search.

// Python's keywords are searched for, but only as whole words, which the theme's "^1" asks for.
const KEYWORDS = /^(and|as|else|for|from|if|in|is|not|or|while|with)$/i;
const EXACT = /(?<!\S)--?[a-z][\w-]*|\d+:\d+/g;
const OPERATORS = /(?<!\S)[-+]+|[\^~:]/g;
const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3];

/** @typedef {{ location: string, title: string, text: string }} Section */

const scope = /** @type {any} */ (self);
const tellThePage = scope.postMessage.bind(scope);
/** @type {{ docs: Section[] }} */
let site;
/** @type {Map<string, string> | undefined} Each section's words by its address, once indexed. */
let texts;
let answered = Promise.resolve();

// This listener comes first, and the theme's gets only what `askTheTheme` sends.
addEventListener("message", (event) => {
  if (!event.isTrusted) return;
  event.stopImmediatePropagation();
  const { type, data } = event.data;
  if (type === SETUP) {
    site = data;
    return tellThePage({ type: READY });
  }
  answered = answered.then(async () => {
    tellThePage({ type: RESULT, data: data.trim() ? await search(data) : { items: [] } });
  });
});

/** @param {number} type @param {unknown} data @returns {Promise<{ data: { items: Section[][] } }>} */
function askTheTheme(type, data) {
  return new Promise((answer) => {
    scope.postMessage = answer;
    dispatchEvent(new MessageEvent("message", { data: { type, data } }));
  });
}

/** @param {string} typed */
async function search(typed) {
  if (!texts) {
    texts = new Map(site.docs.map((each) => [each.location, `${each.title} ${each.text}`]));
    await askTheTheme(SETUP, site);
  }
  const query = typed.toLowerCase();
  const words = query.replace(OPERATORS, " ").trim().split(/\s+/);
  const telling = words.flatMap((word) => {
    if (KEYWORDS.test(word)) return `${word}^1`;
    return scope.lunr.stopWordFilter(word) ? word : [];
  });
  const { data } = await askTheTheme(QUERY, (telling.length ? telling : words).join(" "));
  const exact = [...query.matchAll(EXACT)].map(([text]) => new RegExp(`${text}(?![\\w-])`));
  return { ...data, items: having(exact, data.items) };
}

/** Each page is a list of its sections, and must keep its own. @param {RegExp[]} exact @param {Section[][]} pages */
function having(exact, pages) {
  /** @param {Section} section */
  const has = ({ location }) => exact.every((text) => text.test(texts?.get(location) ?? ""));
  const found = pages.filter((page) => page.some(has));
  if (!found.length) return pages;
  return found.map((page) => page.filter((each) => has(each) || !each.location.includes("#")));
}

scope.importScripts(`../${location.search.slice(1)}`);
