// The work as the files of a workspace, in format 1: see katas/learning/state.py and history.py.

import { courseFolder } from "./runtime.js";
import { allWork, kataOf, lastEdited } from "./work.js";

const PATIENCE_MS = 10_000;

/**
 * What every new workspace has: the starters, tasks and suites. Null if they cannot be fetched.
 * @returns {Promise<Record<string, Uint8Array<ArrayBuffer>> | null>}
 */
export async function courseFiles() {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const encoded = await (await fetch(`${courseFolder}new-workspace.json`, { signal })).json();
    const decoded = Object.entries(encoded).map(([path, base64]) => [
      path,
      Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)),
    ]);
    return Object.fromEntries(decoded);
  } catch {
    return null;
  }
}

/** @param {Record<string, Uint8Array<ArrayBuffer>>} given The `courseFiles`. */
export function workspaceFiles(given) {
  /** @type {Record<string, string | Uint8Array<ArrayBuffer>>} */
  const files = { ...given };
  /** @type {[Record<string, number>, Record<string, object>]} */
  const [hints, results] = [{}, {}];
  for (const [name, work] of Object.entries(allWork())) {
    if (work.code !== null) files[`${name}.py`] = work.code;
    const versions = [...work.earlier, { ...work, time: work.edited }];
    let number = 1; // That is the starter's.
    for (const { code, time } of versions) {
      if (code !== null) files[versionPath(name, ++number, time)] = code;
    }
    for (const [task, shown] of Object.entries(work.hints)) hints[`${name}/${task}`] = shown;
    if (work.result && name === kataOf(name)) {
      const { task, done, stale, ...inAWorkspace } = work.result;
      results[name] = inAWorkspace;
    }
  }
  const state = { format: 1, current: lastEdited() ?? "", hints, results, given: {} };
  return { ...files, ".kata/state.json": JSON.stringify(state) };
}

/** @param {string} name @param {number} number @param {number} time */
function versionPath(name, number, time) {
  const when = new Date(time || 0).toISOString().replace(/[-:]|\.\d+/g, "");
  return `.kata/history/${name}/${`${number}`.padStart(4, "0")}_${when}_found.py`;
}
