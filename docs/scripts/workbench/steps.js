// Stepping through the failing case: a slider over its trace, with the line lit and the values.

import { askAboutWork } from "../checking.js";
import { button, element, fill, messageOf, statusLine, withCode } from "../elements.js";
import { waiting } from "../python.js";
import { watch } from "../store.js";
import { Snapshot } from "./snapshot.js";

const LINES_AROUND = 2;
const NOTHING =
  "There is no failing case to step through. The steps are here once your file runs and a rule breaks.";

export class Steps {
  #file;
  /** @type {{ trace: Trace, snapshot: Snapshot } | null} */
  #latest = null;
  #isOpen = false;
  #asking = new AbortController();
  #status = statusLine();
  #slider = element("input", { type: "range", min: 1, step: 1, "aria-label": "Step" });
  #count = element("span", { class: "count" });
  #call = element("pre", { class: "call" });
  #step = element("div", { class: "step", "aria-live": "polite" });
  #outOfDate = element(
    "p",
    { class: "out-of-date", hidden: "" },
    "Out of date: the code has changed. ",
    button("Step through the new code", () => this.open(), { class: "link" }),
  );
  #body;

  /** @param {import("./file.js").File} file */
  constructor(file) {
    this.#file = file;
    this.#slider.addEventListener("input", () => this.#draw());
    const controls = element(
      "div",
      { class: "slider" },
      button("Back", () => this.#moveBy(-1)),
      this.#slider,
      button("Next", () => this.#moveBy(1)),
      button("Over", () => this.#stepOver(), { title: "Go on, without going into any call" }),
    );
    this.#body = element("div", { hidden: "" }, controls, this.#count, this.#step, this.#call);
    const parts = [this.#status.line, this.#outOfDate, this.#body];
    this.element = element("div", { class: "steps" }, ...parts);
    watch(() => this.#showWhetherCurrent());
  }

  async open() {
    this.#isOpen = true;
    if (!this.#isCurrent()) await this.#fetch();
    this.#draw();
  }

  close() {
    this.#isOpen = false;
    this.#file.editor.light();
  }

  async #fetch() {
    this.#asking.abort();
    this.#asking = new AbortController();
    const [{ signal }, snapshot] = [this.#asking, new Snapshot()];
    this.#latest = null;
    this.#draw();
    this.#status.say(waiting("Following your code…"));
    this.element.setAttribute("aria-busy", "true");
    /** @type {Trace | string | null} */
    const trace = await askAboutWork("trace", { name: this.#file.name }, { signal }).catch(
      messageOf,
    );
    if (signal.aborted) return;
    this.element.setAttribute("aria-busy", "false");
    if (!trace || typeof trace === "string") return this.#status.say(trace ?? NOTHING);
    this.#status.say();
    this.#latest = { trace, snapshot };
    this.#slider.max = `${trace.steps.length}`;
    this.#slider.value = "1";
    this.#call.textContent = trace.call;
  }

  /** @param {number} steps */
  #moveBy(steps) {
    this.#slider.valueAsNumber += steps;
    this.#draw();
  }

  #stepOver() {
    const position = this.#slider.valueAsNumber - 1;
    this.#moveBy((this.#latest?.trace.steps[position].over ?? position) - position);
  }

  #isCurrent() {
    return this.#latest?.snapshot.isCurrent(this.#latest.trace.modules) ?? false;
  }

  #showWhetherCurrent() {
    this.#outOfDate.hidden = !this.#latest || this.#isCurrent();
    const step = this.#latest?.trace.steps[this.#slider.valueAsNumber - 1];
    const isLit = this.#isOpen && this.#isCurrent() && step?.file === this.#file.filename;
    this.#file.editor.light(isLit ? step.line : undefined);
  }

  #draw() {
    this.#body.hidden = !this.#latest;
    this.#showWhetherCurrent();
    if (!this.#latest) return;
    const { steps, files } = this.#latest.trace;
    const step = steps[this.#slider.valueAsNumber - 1];
    const count = `Step ${this.#slider.value} of ${steps.length}`;
    this.#slider.setAttribute("aria-valuetext", count);
    this.#count.textContent = `${count} · ${step.calls.join(" > ")} · ${step.file}`;
    fill(
      this.#step,
      drawLines(files[step.file], step.line),
      element("p", { class: "says" }, ...withCode(step.says)),
      drawValues(step),
    );
  }
}

/** @param {string[]} lines @param {number} lit */
function drawLines(lines, lit) {
  const first = Math.max(lit - LINES_AROUND, 1);
  const shown = lines.slice(first - 1, first + 2 * LINES_AROUND);
  const margin = Math.min(...shown.filter((text) => text.trim()).map((text) => text.search(/\S/)));
  const drawn = shown.map((text, index) => {
    /** @type {Attributes} */
    const attributes = first + index === lit ? { class: "lit" } : { "aria-hidden": true };
    const number = element("span", {}, `${first + index}`);
    return element("div", attributes, number, element("span", {}, text.slice(margin)));
  });
  return element("div", { class: "excerpt" }, ...drawn);
}

/** @param {Step} step */
function drawValues({ locals, changed }) {
  const rows = Object.entries(locals).map(([name, text]) => {
    const isNew = changed.includes(name);
    const sign = isNew && element("span", { class: "spoken" }, " (just changed)");
    const value = element(isNew ? "mark" : "span", {}, text);
    return element("div", {}, element("dt", {}, name), element("dd", {}, value, sign));
  });
  return element("dl", { class: "variables" }, ...rows);
}
