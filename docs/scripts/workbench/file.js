// One file on the workbench: its stored text, its editor, and the verdict on it.

import { bringAdviceIntoView, drawBlocks } from "../blocks.js";
import { askAboutWork } from "../checking.js";
import { element, fill, withCode } from "../elements.js";
import { courseFolder } from "../runtime.js";
import { recall, remember, watch } from "../store.js";
import { edit, workOn } from "../work.js";
import { Editor } from "./editor.js";
import { Snapshot } from "./snapshot.js";

/**
 * @typedef {object} Description
 * @property {string} kata
 * @property {string} name The module, which also names the stored record.
 * @property {string} starter
 * @property {string} tab
 * @property {string} label What a screen reader calls the editor.
 * @property {"check" | "hunt"} question
 * @property {string} action The button that asks that question.
 * @property {string} welcome Shown until there is a verdict.
 * @property {() => void} onEdit
 * @property {() => void} bringToFront
 */

export class File {
  /** @type {{ report: KataReport, snapshot: Snapshot } | null} */
  #latest = null;
  #wasCurrent = false;
  #running = new AbortController();
  #outOfDate = element("p", { class: "out-of-date" });
  #drawn = element("div", { class: "drawn" });
  #about;

  /** @param {import("./editor.js").CodeMirror} codemirror @param {Description} about */
  constructor(codemirror, about) {
    const { name, starter } = about;
    this.#about = about;
    this.name = name;
    this.filename = `${name}.py`;
    this.tab = about.tab;
    this.action = about.action;
    const stored = () => workOn(name).code ?? starter;
    this.editor = new Editor(codemirror, about.label, stored(), (code, beginsToUndo) => {
      edit(name, code === starter ? null : code, beginsToUndo);
      about.onEdit();
    });
    fill(this.#drawn, element("p", { class: "welcome" }, ...withCode(about.welcome)));
    this.verdict = element("div", { class: "verdict-place" }, this.#outOfDate, this.#drawn);
    watch(() => {
      this.editor.text = stored();
      this.#showWhetherCurrent();
    });
    const earlier = recall(`${name}/verdict`);
    if (earlier?.course === courseFolder) this.#show(earlier.report, new Snapshot(earlier.code));
  }

  /** The latest report, unless the code has changed since. */
  get report() {
    return this.#latest?.snapshot.isCurrent(this.#latest.report.modules)
      ? this.#latest.report
      : null;
  }

  /**
   * The final report, or null if a newer run has taken over. `onFirst` hears when there is one to see.
   * @param {() => void} onFirst
   */
  async run(onFirst) {
    this.#running.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const snapshot = new Snapshot();
    /** @param {KataReport} report */
    const onReport = (report) => {
      if (signal.aborted) return;
      const isFirst = this.#latest?.snapshot !== snapshot;
      this.#show(report, snapshot);
      const code = Object.fromEntries(report.modules.map((name) => [name, snapshot.code[name]]));
      remember(`${this.name}/verdict`, { course: courseFolder, report, code });
      if (isFirst) onFirst();
      this.showAdvice();
    };
    this.verdict.setAttribute("aria-busy", "true");
    this.verdict.dataset.waiting = "true";
    try {
      const { question, kata: name } = this.#about;
      onReport(await askAboutWork(question, { name }, { onReport, signal }));
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      if (!signal.aborted) this.verdict.setAttribute("aria-busy", "false");
    }
    return signal.aborted ? null : this.#latest?.report;
  }

  showAdvice() {
    bringAdviceIntoView(this.#drawn, this.verdict.parentElement ?? this.verdict);
  }

  /** @param {number} line */
  goToLine(line) {
    this.#about.bringToFront();
    this.editor.goToLine(line);
  }

  /** @param {KataReport} report @param {Snapshot} snapshot */
  #show(report, snapshot) {
    this.#latest = { report, snapshot };
    this.#wasCurrent = false;
    this.verdict.dataset.waiting = "false";
    fill(this.#drawn, drawBlocks(report.blocks, this));
    this.editor.mark([]);
    this.#showWhetherCurrent();
    const marks = this.report?.marks ?? [];
    const first =
      marks.find(({ kind }) => kind === "suspect") ?? marks.find(({ kind }) => kind === "place");
    if (first) this.editor.reveal(first.line);
  }

  #showWhetherCurrent() {
    const { report } = this;
    if (report && !this.#wasCurrent) this.editor.mark(report.marks);
    this.#wasCurrent = report !== null;
    const isStale = this.#latest !== null && report === null;
    const words = `Out of date: the code has changed. Press ${this.action} to check it again.`;
    fill(this.#outOfDate, isStale && words);
    this.verdict.dataset.stale = this.editor.element.dataset.stale = `${isStale}`;
  }
}
