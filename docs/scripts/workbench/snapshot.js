// The code of every file at one moment, to tell later whether an answer is still about it.

import { allWork, workOn } from "../work.js";

export class Snapshot {
  /** @param {Record<string, string | null>} code By module. */
  constructor(code = codeNow()) {
    this.code = code;
  }

  /** @param {string[]} names The modules that the answer depends on. */
  isCurrent(names) {
    return names.every((name) => workOn(name).code === (this.code[name] ?? null));
  }
}

function codeNow() {
  return Object.fromEntries(Object.entries(allWork()).map(([name, { code }]) => [name, code]));
}
