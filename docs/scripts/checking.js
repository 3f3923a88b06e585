// Asking Python about the stored work, and keeping the results.

import { ask, Ended } from "./python.js";
import { currentWork, keepResults } from "./work.js";

/**
 * Ask `Bench` in katas/browser/bench.py about one kata.
 * @param {"check" | "trace" | "enter" | "hunt"} question
 * @param {{ name: string, typed?: string }} details
 * @param {{ onReport?: (report: KataReport) => void, signal?: AbortSignal }} options
 */
export async function askAboutWork(question, details, { onReport, signal } = {}) {
  const work = currentWork();
  /** @param {News} news */
  const onNews = ({ results, report }) => {
    if (results) keepResults(results, work);
    if (report) onReport?.(report);
  };
  // If some kata's code ends Python, a new one is told how far that run got, and carries on.
  /** @type {Record<string, News>} */
  const cutShort = {};
  while (true) {
    try {
      const all = { ...details, work, cut_short: cutShort };
      return await ask(`bench.${question}`, all, { onNews, signal });
    } catch (error) {
      const heard = error instanceof Ended ? error.heard : {};
      if (!heard.so_far || !heard.kata || heard.kata in cutShort) throw error;
      cutShort[heard.kata] = heard;
    }
  }
}
