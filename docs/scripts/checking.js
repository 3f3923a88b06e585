// Running a kata's suite on the stored work, and keeping the results.

import { ask, Ended } from "./python.js";
import { allWork, keepResults } from "./work.js";

/** The verdict's blocks, and the results of every kata that had to be run. */
export async function check(name) {
  const work = allWork();
  // If some kata's code ends Python, a new one is told how far that run got, and carries on.
  const cutShort = {};
  while (true) {
    try {
      const report = await ask("check", { name, work, cut_short: cutShort });
      keepResults(report.results, work);
      return report;
    } catch (error) {
      const culprit = error instanceof Ended && error.heard.so_far && error.heard.kata;
      if (!culprit || culprit in cutShort) throw error;
      cutShort[culprit] = error.heard;
    }
  }
}
