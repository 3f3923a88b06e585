// A learner's work on each file, and every way in which it changes. None of them loses code.
//
//   code      the text, or null for an untouched starter
//   result    how the last run went, or null; `stale` once the code has been edited since
//   hints     how many were shown, by the task's number
//   edited    when, in milliseconds
//   typist    the page that typed the code, or null if it came from a zip or an earlier version
//   earlier   the versions that something replaced, oldest first
//
// Typing may write over only what the same page typed, a little at a time, and has not just run.
// Any other text is first kept in `earlier`.
// A record is named after its module: a kata, or the learner's tests of it, such as `shoe_test`.

import { losesMuch, withVersion } from "./earlier.js";
import * as store from "./store.js";

const THIS_PAGE = crypto.getRandomValues(new Uint32Array(2)).join("-");
/** @type {Work} */
const UNTOUCHED = { code: null, result: null, hints: {}, edited: 0, earlier: [] };

/** What this page typed last in each file, until that is seen to be replaced. */
const typedHere = /** @type {Map<string, string>} */ (new Map());

/** @param {string} name @returns {Work} */
export function workOn(name) {
  return store.read(name, isSound) ?? UNTOUCHED;
}

export function allWork() {
  return Object.fromEntries(store.names().map((name) => [name, workOn(name)]));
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
  const result = resultOf(code, earlier) ?? (before.result && { ...before.result, stale: true });
  typedHere.set(name, code ?? "");
  change(name, { code, result, earlier, edited: Date.now(), typist: THIS_PAGE });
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
    const { code, result: before } = workOn(name);
    const stale = code !== (checked[name]?.code ?? null);
    // A missing colon breaks every rule, but it does not send the reader back to task 1.
    const done = result.status === "error" ? before?.done : result.done;
    change(name, { result: { ...result, stale, done } });
  }
}

/** @param {string} name @param {number} task @param {number} shown */
export function countHint(name, task, shown) {
  change(name, { hints: { ...workOn(name).hints, [task]: shown } });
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
  change(name, { earlier: without(name, version) });
}

/**
 * Take the files of a zip. They share one time, by which `undoLoad` finds them again.
 * @param {Record<string, Version>} loaded
 */
export function load(loaded) {
  const time = Date.now();
  for (const [name, { code, result, hints }] of Object.entries(loaded)) {
    // A result from this browser says which tasks pass, and one from a zip does not.
    replace(name, { code, result: resultOf(code, [workOn(name)]) ?? result, hints }, "load", time);
  }
}

export function canUndoLoad() {
  return loadTimes().length > 0;
}

export function undoLoad() {
  const latest = Math.max(...loadTimes());
  for (const [name, { earlier }] of Object.entries(allWork())) {
    const version = earlier.find(({ event, time }) => event === "load" && time === latest);
    if (version) bringBack(name, version);
  }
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

function loadTimes() {
  const versions = Object.values(allWork()).flatMap((work) => work.earlier);
  return versions.filter(({ event }) => event === "load").map(({ time }) => time);
}

/**
 * The old version and the new go into one record, so a full store keeps both or changes nothing.
 * @param {string} name @param {Partial<Version>} version @param {Replacement} event
 */
function replace(name, version, event, time = Date.now(), others = workOn(name).earlier) {
  const earlier = withVersion(others, workOn(name), event, time);
  typedHere.delete(name);
  change(name, { ...version, earlier, edited: time, typist: null });
}

/** @param {string} name @param {EarlierVersion} version */
function without(name, { code, time }) {
  return workOn(name).earlier.filter((other) => other.code !== code || other.time !== time);
}

/** @param {string} name @param {Partial<Work>} changes */
function change(name, changes) {
  store.write(name, { ...workOn(name), ...changes });
}

// Storage has no locks, so another tab may write a record before it has seen what was typed here.
addEventListener("storage", () => {
  for (const [name, code] of typedHere) {
    const { code: now, earlier } = workOn(name);
    if (now === code) continue;
    typedHere.delete(name);
    if (code && !earlier.some((version) => version.code === code)) {
      change(name, { earlier: withVersion(earlier, { ...UNTOUCHED, code }, "edit") });
    }
  }
});

/** @param {any} work */
function isSound(work) {
  return isVersion(work) && Array.isArray(work.earlier) && work.earlier.every(isVersion);
}

/** @param {any} version */
function isVersion(version) {
  const { code, result, hints } = version ?? {};
  return (
    (code === null || typeof code === "string") &&
    (result === null || isResult(result ?? {})) &&
    hints instanceof Object &&
    Object.values(hints).every(Number.isInteger)
  );
}

/** @param {any} result */
function isResult({ status, fingerprint, held, total, done = [] }) {
  const known = ["passed", "failed", "error", "not_started"].includes(status);
  const counted = [held, total].every(Number.isInteger) && Array.isArray(done);
  return known && typeof fingerprint === "string" && counted;
}
