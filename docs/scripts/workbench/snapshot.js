// The code of every file at one moment, to tell later whether an answer is still about it.

import { allWork, workOn } from "../work.js";

export class Snapshot {
  #work = allWork();

  /** @param {string[]} names The modules that the answer depends on. */
  isCurrent(names) {
    return names.every((name) => workOn(name).code === (this.#work[name]?.code ?? null));
  }
}
