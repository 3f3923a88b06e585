// The theme's search worker, whose address follows the "?", with plainer queries.
//
// The theme searches for the start of every word. So the "a" of "undo a reset" would match
// "advice", "ace" and "API", and outweigh the words that matter. And it reads `--out` as "without
// out", and `3:2` as "2 in the field 3". Here they find the sections that have just that text.

// Python's keywords are searched for, but only as whole words, which the theme's "^1" asks for.
const KEYWORDS = /^(and|as|else|for|from|if|in|is|not|or|while|with)$/i;
const EXACT = /(?<!\S)--?[a-z][\w-]*|\d+:\d+/g;
const OPERATORS = /(?<!\S)[-+]+|[\^~:]/g;
const [SETUP, QUERY, RESULT] = [0, 2, 3];

/** @typedef {{ location: string, title: string, text: string }} Section */

const scope = /** @type {any} */ (self);
/** @type {Map<string, string>} Each section's words, by its address. */
const texts = new Map();
/** @type {RegExp[][]} For each query that has yet to be answered, what it must find exactly. */
const unanswered = [];

// This listener comes first, and the theme's is handed the same message.
addEventListener("message", ({ data: message }) => {
  if (message.type === SETUP) {
    for (const each of message.data.docs) texts.set(each.location, `${each.title} ${each.text}`);
  }
  if (message.type !== QUERY) return;
  /** @type {string} */
  const query = message.data.toLowerCase();
  unanswered.push([...query.matchAll(EXACT)].map(([text]) => new RegExp(`${text}(?![\\w-])`)));
  const words = query.replace(OPERATORS, " ").trim().split(/\s+/);
  const telling = words.flatMap((word) => {
    if (KEYWORDS.test(word)) return `${word}^1`;
    return scope.lunr.stopWordFilter(word) ? word : [];
  });
  message.data = (telling.length ? telling : words).join(" ");
});

const post = scope.postMessage.bind(scope);
scope.postMessage = (/** @type {any} */ message) => {
  if (message.type === RESULT) message.data.items = having(unanswered.shift(), message.data.items);
  post(message);
};

/** Each page is a list of its sections, and must keep its own. @param {RegExp[] | undefined} exact @param {Section[][]} pages */
function having(exact = [], pages = []) {
  /** @param {Section} section */
  const has = ({ location }) => exact.every((text) => text.test(texts.get(location) ?? ""));
  const found = pages.filter((page) => page.some(has));
  if (!found.length) return pages;
  return found.map((page) => page.filter((each) => has(each) || !each.location.includes("#")));
}

scope.importScripts(`../${location.search.slice(1)}`);
