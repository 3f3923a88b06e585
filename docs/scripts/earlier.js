// The earlier versions of a file: which are kept, and which may be let go.

// These happen far too often to keep every version. No other kind is ever dropped unasked.
const FREQUENT = ["ctrl-z", "run", "deletion"];
const MOST_FREQUENT = 15;
const WORDS_WORTH_KEEPING = 4;

/**
 * A text is listed once, except that each load leaves a version to be undone by.
 * @param {EarlierVersion[]} earlier @param {Version} version @param {Replacement} event
 */
export function withVersion(earlier, { code, result, hints }, event, time = Date.now()) {
  if (code === null && event !== "load") return earlier;
  if (FREQUENT.includes(event) && earlier.some((other) => other.code === code)) return earlier;
  const others = earlier.filter((other) => other.code !== code || other.event === "load");
  const all = [...others, { code, result, hints, event, time }];
  const frequent = all.filter((each) => FREQUENT.includes(each.event));
  if (frequent.length <= MOST_FREQUENT) return all;
  const dropped = leastMissed(frequent.slice(0, -1), all);
  return all.filter((each) => each !== dropped);
}

/** Whether one edit takes away more than is quickly typed again. @param {string} before @param {string} after */
export function losesMuch(before, after) {
  const left = wordsOf(after);
  return [...wordsOf(before)].filter((word) => !left.has(word)).length >= WORDS_WORTH_KEEPING;
}

/**
 * The oldest of those with the fewest words that no other version has.
 * @param {EarlierVersion[]} candidates @param {EarlierVersion[]} all
 */
function leastMissed(candidates, all) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const word of all.flatMap(({ code }) => [...wordsOf(code)])) {
    counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  const own = candidates.map(
    ({ code }) => [...wordsOf(code)].filter((word) => counts.get(word) === 1).length,
  );
  return candidates[own.indexOf(Math.min(...own))];
}

/** @param {string | null} code */
function wordsOf(code) {
  return new Set(code?.split(/\s+/));
}
