// The theme's search worker, whose address follows the "?", with little words taken out of queries.
//
// The theme searches for the start of every word. So the "a" of "undo a reset" would match
// "advice", "ace" and "API", and outweigh the words that matter.

// Python's keywords are searched for, but only as whole words, which the theme's "^1" asks for.
const KEYWORDS = /^(and|as|else|for|from|if|in|is|not|or|while|with)$/i;
// To the theme, `--out` means "without out", and `3:2` means "2 in the field 3".
const OPERATORS = /(?<!\S)[-+]+|[\^~]|:(?!\d)/g;
const RATIO = /(\S):(\d)/g;
const QUERY = 2;

const scope = /** @type {any} */ (self);

// This listener comes first, and the theme's is handed the same message.
addEventListener("message", ({ data: message }) => {
  if (message.type !== QUERY) return;
  /** @type {string[]} */
  const words = message.data.replace(OPERATORS, " ").replace(RATIO, "$1\\:$2").trim().split(/\s+/);
  const telling = words.flatMap((word) => {
    if (KEYWORDS.test(word)) return `${word}^1`;
    return scope.lunr.stopWordFilter(word.toLowerCase()) ? word : [];
  });
  message.data = (telling.length ? telling : words).join(" ");
});

scope.importScripts(`../${location.search.slice(1)}`);
