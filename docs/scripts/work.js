// A learner's work on each kata, and every way in which it changes. None of them loses code.
//
//   code      the text, or null for an untouched starter
//   result    how the last run went, or null; `stale` once the code has been edited since
//   hints     how many were shown, by the task's number
//   edited    when, in milliseconds
//   earlier   versions that a reset, a zip or an undo replaced, oldest first

import * as store from "./store.js";

const MOST_VERSIONS = 20;
const UNTOUCHED = { code: null, result: null, hints: {}, edited: 0, earlier: [] };

export function workOn(name) {
  return store.read(name, isSound) ?? UNTOUCHED;
}

export function allWork() {
  return Object.fromEntries(store.names().map((name) => [name, workOn(name)]));
}

export function lastEdited() {
  const started = Object.entries(allWork()).filter(([, work]) => work.code !== null);
  return started.sort(([, a], [, b]) => a.edited - b.edited).at(-1)?.[0];
}

export function edit(name, code) {
  const { result } = workOn(name);
  change(name, { code, result: result && { ...result, stale: true }, edited: Date.now() });
}

/** Keep a run's results. `checked` is all the work as it was when that run began. */
export function keepResults(results, checked) {
  for (const [name, result] of Object.entries(results)) {
    const stale = workOn(name).code !== (checked[name]?.code ?? null);
    change(name, { result: { ...result, stale } });
  }
}

export function countHint(name, task, shown) {
  change(name, { hints: { ...workOn(name).hints, [task]: shown } });
}

export function reset(name) {
  replace(name, { code: null, result: null }, "reset");
}

/** Bring back `earlier[index]`. What it replaces becomes an earlier version in its turn. */
export function bringBack(name, index) {
  const { earlier } = workOn(name);
  const { code, result, hints } = earlier[index];
  const others = earlier.filter((_, other) => other !== index);
  replace(name, { code, result, hints }, "undo", Date.now(), others);
}

/** Take the katas of a zip. They share one time, by which `undoLoad` finds them again. */
export function load(loaded) {
  const time = Date.now();
  for (const [name, { code, result, hints }] of Object.entries(loaded)) {
    replace(name, { code, result, hints }, "load", time);
  }
}

export function canUndoLoad() {
  return loadTimes().length > 0;
}

export function undoLoad() {
  const latest = Math.max(...loadTimes());
  for (const [name, { earlier }] of Object.entries(allWork())) {
    const index = earlier.findIndex(({ event, time }) => event === "load" && time === latest);
    if (index >= 0) bringBack(name, index);
  }
}

/** How a kata stands, as a word for the styles and a few for the reader. */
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

// The old version and the new go into one record, so a full store keeps both or changes nothing.
function replace(name, version, event, time = Date.now(), earlier = workOn(name).earlier) {
  const { code, result, hints } = workOn(name);
  const worthKeeping = code !== null || event === "load";
  const kept = worthKeeping ? [...earlier, { code, result, hints, event, time }] : earlier;
  change(name, { ...version, edited: time, earlier: kept.slice(-MOST_VERSIONS) });
}

function change(name, changes) {
  store.write(name, { ...workOn(name), ...changes });
}

function isSound(work) {
  return isVersion(work) && Array.isArray(work.earlier) && work.earlier.every(isVersion);
}

function isVersion(version) {
  const { code, result, hints } = version ?? {};
  return (
    (code === null || typeof code === "string") &&
    (result === null || isResult(result ?? {})) &&
    hints instanceof Object &&
    Object.values(hints).every(Number.isInteger)
  );
}

function isResult({ status, fingerprint, held, total }) {
  const known = ["passed", "failed", "error", "not_started"].includes(status);
  return known && typeof fingerprint === "string" && [held, total].every(Number.isInteger);
}
