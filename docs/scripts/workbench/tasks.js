// A kata's tasks, which tick off as they pass, each with the hints that have been opened for it.

import { element, fill, prose, withCode } from "../elements.js";
import { watch } from "../store.js";
import { countHint, workOn } from "../work.js";

export class Tasks {
  #name;
  #folds;
  /** @type {number | null | undefined} */
  #opened;
  /** @type {number | null | undefined} */
  #revealed;

  /** @param {string} name @param {Task[]} tasks */
  constructor(name, tasks) {
    this.#name = name;
    this.#folds = tasks.map((task, index) => new Fold(task, index + 1));
    this.element = element("div", { class: "tasks" }, ...this.#folds.map((fold) => fold.element));
    watch(() => this.#draw());
  }

  /** Open one more hint for the task in hand. Returns it, or what to say `instead`. */
  openHint() {
    const { result, hints } = workOn(this.#name);
    const number = result?.task ?? this.#progress().current ?? 1;
    const fold = this.#folds[number - 1];
    const [shown, all] = [hints[number] ?? 0, fold?.task.hints.length];
    if (!all) return { instead: "This task has no hints." };
    fold.element.open = true;
    if (shown < all) countHint(this.#name, number, shown + 1);
    const hint = fold.hints.lastElementChild;
    hint?.scrollIntoView({ block: "nearest" });
    return shown < all ? { hint } : { instead: "That was the last hint for this task." };
  }

  /** Scroll to a task that has just become the one in hand, as soon as the tasks can be seen. */
  reveal() {
    if (this.#opened === this.#revealed || !this.element.offsetParent) return;
    this.#revealed = this.#opened;
    if (this.#opened && this.#opened > 1) this.#folds[this.#opened - 1].reveal();
  }

  /** An older result says less: only the task in hand, or not even that if it came from a zip. */
  #progress() {
    const { result, hints } = workOn(this.#name);
    const numbers = this.#folds.map((fold) => fold.number);
    if (result?.status === "passed") return { done: numbers, current: null };
    const done = result?.done ?? numbers.filter((number) => number < (result?.task ?? 0));
    const hinted = result && !result.task ? numbers.findLast((number) => hints[number]) : null;
    return { done, current: hinted ?? numbers.find((number) => !done.includes(number)) ?? null };
  }

  #draw() {
    const { hints } = workOn(this.#name);
    for (const fold of this.#folds) fold.showHints(hints[fold.number] ?? 0);
    const { done, current } = this.#progress();
    for (const fold of this.#folds) {
      fold.stand(done.includes(fold.number) ? "done" : fold.number === current ? "now" : "");
    }
    if (current === this.#opened) return; // The reader may have opened others since.
    this.#opened = current;
    for (const fold of this.#folds) fold.element.open = fold.number === current;
    this.reveal();
  }
}

class Fold {
  #state = element("span", { class: "state" });
  hints = element("div", { class: "hints" });

  /** @param {Task} task @param {number} number */
  constructor(task, number) {
    this.task = task;
    this.number = number;
    const title = element("span", {}, ...withCode(`Task ${number}: ${task.title}`));
    const summary = element("summary", {}, title, " ", this.#state);
    this.element = element("details", { class: "task" }, summary, prose(task.html), this.hints);
  }

  /** @param {"done" | "now" | ""} state */
  stand(state) {
    this.element.dataset.state = state;
    fill(this.#state, state);
  }

  reveal() {
    const above = this.element.previousElementSibling ?? this.element;
    const pane = this.element.closest(".pane");
    if (pane && above instanceof HTMLElement) pane.scrollTop = above.offsetTop;
  }

  /** @param {number} count */
  showHints(count) {
    const shown = this.task.hints.slice(0, count);
    if (shown.length === this.hints.children.length) return;
    const drawn = shown.map((html, index) => {
      const label = `Hint ${index + 1} of ${this.task.hints.length}`;
      return element(
        "div",
        { class: "hint" },
        element("p", { class: "label" }, label),
        prose(html),
      );
    });
    fill(this.hints, ...drawn);
  }
}
