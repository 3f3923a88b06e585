// A learner's work on each file, and every way in which it changes. None of them loses code.
//
// Storage has no locks, and a tab may hold an old copy of what another is typing. So only what the
// reader does to the code writes the record that has the code. All else has a record of its own.
//
//   NAME          code     the text, or null for an untouched starter
//                 edited   when, in milliseconds
//                 typist   the page that typed it, or null if it came from a zip or an earlier version
//                 earlier  the versions that something replaced, oldest first
//                 edition  how often the file has been replaced or emptied
//                 result, hints   as they were then. Early releases kept them nowhere else.
//   NAME/run      the latest result, with the code and the edition that earned it
//   NAME/hints    how many were shown, by the task's number
//   NAME/rescued  versions that another tab typed over before it had seen them
//
// Typing may write over only what the same page typed, a little at a time, and has not just run.
// Any other text is first kept in `earlier`.
// NAME is a module: a kata, or the learner's tests of it, such as `shoe_test`.

import { losesMuch, withVersion } from "./earlier.js";
import * as store from "./store.js";

const THIS_PAGE = crypto.getRandomValues(new Uint32Array(2)).join("-");
const UNDO_LOAD_MS = 3_600_000;
/** @type {Work} */
const UNTOUCHED = { code: null, result: null, hints: {}, edited: 0, earlier: [] };

/** What this page typed last in each file, until that is seen to be replaced. */
const typedHere = /** @type {Map<string, string>} */ (new Map());

/** A result is `stale` if the code has changed since. @param {string} name @returns {Work} */
export function workOn(name) {
  const own = store.read(name, isSound) ?? UNTOUCHED;
  const hints = store.read(`${name}/hints`, hasHints)?.hints ?? own.hints;
  const rescued = store.read(`${name}/rescued`, hasEarlier)?.earlier ?? [];
  const result = latestResult(own, store.read(`${name}/run`, hasResult));
  return { ...own, result, hints, earlier: [...own.earlier, ...rescued] };
}

/** @param {Work} own @param {Run | null} run */
function latestResult(own, run) {
  if (run?.result && run.code === own.code) return run.result;
  if (own.result && !own.result.stale) return own.result;
  if (isBlank(own.code)) return null;
  return run?.result && run.edition === own.edition ? { ...run.result, stale: true } : own.result;
}

/** The starter, or nothing but comments. @param {string | null} code */
function isBlank(code) {
  return !code || !/^[ \t]*[^\s#]/m.test(code);
}

export function allWork() {
  const names = new Set(store.names().map((name) => name.split("/")[0]));
  return Object.fromEntries([...names].map((name) => [name, workOn(name)]));
}

/** The same without earlier versions, which a run does not need. */
export function currentWork() {
  const all = Object.entries(allWork());
  return Object.fromEntries(all.map(([name, work]) => [name, { ...work, earlier: [] }]));
}

/** The kata that was last worked on. */
export function lastEdited() {
  const started = Object.entries(allWork()).filter(([, work]) => work.code !== null);
  const latest = started.sort(([, a], [, b]) => a.edited - b.edited).at(-1);
  return latest && kataOf(latest[0]);
}

/** The kata that a file belongs to. @param {string} name */
export function kataOf(name) {
  return name.replace(/_test$/, "");
}

/**
 * @param {string} name @param {string | null} code
 * @param {boolean} beginsToUndo Whether this is the first of one or more presses of Ctrl-Z.
 */
export function edit(name, code, beginsToUndo = false) {
  const before = workOn(name);
  const event = reasonToKeep(before, code, beginsToUndo);
  const earlier = event ? withVersion(before.earlier, before, event) : before.earlier;
  const outdated = before.result && !isBlank(code) ? { ...before.result, stale: true } : null;
  const result = resultOf(code, earlier) ?? outdated;
  const edition = isBlank(code) ? nextEdition(name) : before.edition;
  typedHere.set(name, code ?? "");
  changeCode(name, { code, result, earlier, edition, edited: Date.now(), typist: THIS_PAGE });
  store.askToPersist();
}

/** @param {Work} before @param {string | null} code @param {boolean} beginsToUndo */
function reasonToKeep(before, code, beginsToUndo) {
  if (before.typist !== THIS_PAGE) return "edit";
  if (beginsToUndo) return "ctrl-z";
  if (before.result && !before.result.stale) return "run";
  return losesMuch(before.code ?? "", code ?? "") ? "deletion" : null;
}

/** How this very code did when it was run. @param {string | null} code @param {Version[]} versions */
function resultOf(code, versions) {
  return versions.findLast((each) => each.code === code && each.result?.stale === false)?.result;
}

/**
 * Keep a run's results. `checked` is all the work as it was when that run began.
 * @param {Record<string, Result>} results @param {Record<string, Work>} checked
 */
export function keepResults(results, checked) {
  for (const [name, result] of Object.entries(results)) {
    const { code, edition, result: before } = checked[name] ?? UNTOUCHED;
    // A missing colon breaks every rule, but it does not send the reader back to task 1.
    const done = result.status === "error" ? before?.done : result.done;
    store.write(`${name}/run`, { code, edition, result: { ...result, done, stale: false } });
  }
}

/** @param {string} name @param {number} task @param {number} shown */
export function countHint(name, task, shown) {
  store.write(`${name}/hints`, { hints: { ...workOn(name).hints, [task]: shown } });
}

/** @param {string} name */
export function reset(name) {
  replace(name, { code: null, result: null }, "reset");
}

/**
 * Bring back an earlier version. What it replaces becomes an earlier version in its turn.
 * @param {string} name @param {EarlierVersion} version
 */
export function bringBack(name, version) {
  const { code, result, hints } = version;
  replace(name, { code, result, hints }, "undo", Date.now(), without(name, version));
}

/** @param {string} name @param {EarlierVersion} version */
export function forget(name, version) {
  changeCode(name, { earlier: without(name, version) });
}

/**
 * Take the files of a zip. They share one time, by which `undoLoad` finds them again.
 * Returns the names of those that could not be stored.
 * @param {Record<string, Version>} loaded
 */
export function load(loaded) {
  const time = Date.now();
  const unstored = [];
  for (const [name, { code, result, hints }] of Object.entries(loaded)) {
    // A result from this browser says which tasks pass, and one from a zip does not.
    const version = { code, result: resultOf(code, [workOn(name)]) ?? result, hints };
    if (!replace(name, version, "load", time)) unstored.push(name);
  }
  return unstored;
}

export function canUndoLoad() {
  return replacedByLoad().length > 0;
}

export function undoLoad() {
  for (const { name, version } of replacedByLoad()) bringBack(name, version);
}

/** Only while the load is recent, and the last thing that changed any code. */
function replacedByLoad() {
  const all = Object.entries(allWork());
  const latest = Math.max(Date.now() - UNDO_LOAD_MS, ...all.map(([, work]) => work.edited));
  return all.flatMap(([name, { earlier }]) =>
    earlier
      .filter(({ event, time }) => event === "load" && time === latest)
      .map((version) => ({ name, version })),
  );
}

/** How a kata stands, as a word for the styles and a few for the reader. @param {string} name */
export function standing(name) {
  const { code, result } = workOn(name);
  if (code === null) return { state: "not_started", words: "not started" };
  if (!result || result.stale) return { state: "edited", words: "written, not yet run" };
  const words = {
    passed: "passed",
    failed: `${result.held} of ${result.total} rules hold`,
    error: "could not run",
    not_started: "not started",
  };
  return { state: result.status, words: words[result.status] };
}

/**
 * The old version and the new go into one record, so a full store keeps both or changes nothing.
 * @param {string} name @param {Partial<Version>} version @param {Replacement} event
 */
function replace(name, version, event, time = Date.now(), others = workOn(name).earlier) {
  const earlier = withVersion(others, workOn(name), event, time);
  typedHere.delete(name);
  const edition = nextEdition(name);
  const isStored = changeCode(name, { ...version, earlier, edition, edited: time, typist: null });
  if (version.hints) store.write(`${name}/hints`, { hints: version.hints });
  return isStored;
}

/** @param {string} name */
function nextEdition(name) {
  return (workOn(name).edition ?? 0) + 1;
}

/** @param {string} name @param {EarlierVersion} version */
function without(name, { code, time }) {
  return workOn(name).earlier.filter((other) => other.code !== code || other.time !== time);
}

/** @param {string} name @param {Partial<Work>} changes */
function changeCode(name, changes) {
  const isStored = store.write(name, { ...workOn(name), ...changes });
  // Any that were rescued are now among its earlier versions.
  const rescued = store.read(`${name}/rescued`, hasEarlier)?.earlier;
  if (rescued?.length) store.write(`${name}/rescued`, { earlier: [] });
  return isStored;
}

addEventListener("storage", () => {
  for (const [name, code] of typedHere) {
    const { code: now, earlier } = workOn(name);
    if (now === code) continue;
    typedHere.delete(name);
    if (code && !earlier.some((version) => version.code === code)) {
      const rescued = store.read(`${name}/rescued`, hasEarlier)?.earlier ?? [];
      const version = { ...UNTOUCHED, code };
      store.write(`${name}/rescued`, { earlier: withVersion(rescued, version, "edit") });
    }
  }
});

/** @param {any} work */
function isSound(work) {
  return isVersion(work) && hasEarlier(work);
}

/** @param {any} record */
function hasEarlier({ earlier }) {
  return Array.isArray(earlier) && earlier.every(isVersion);
}

/** @param {any} record */
function hasHints({ hints }) {
  return hints instanceof Object && Object.values(hints).every(Number.isInteger);
}

/** @param {any} record */
function hasResult({ code, result }) {
  return (code === null || typeof code === "string") && (result === null || isResult(result ?? {}));
}

/** @param {any} version */
function isVersion(version) {
  return hasResult(version ?? {}) && hasHints(version);
}

/** @param {any} result */
function isResult({ status, fingerprint, held, total, done = [] }) {
  const known = ["passed", "failed", "error", "not_started"].includes(status);
  const counted = [held, total].every(Number.isInteger) && Array.isArray(done);
  return known && typeof fingerprint === "string" && counted;
}
