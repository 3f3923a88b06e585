// The hints for the task in hand, opened one at a time and remembered.

import { element } from "./elements.js";
import { watch } from "./store.js";
import { countHint, workOn } from "./work.js";

export class Hints {
  #name;
  #tasks;
  #drawnTask;

  /** `tasks` has each task's title and hints, which are the course's own HTML. */
  constructor(name, tasks) {
    this.#name = name;
    this.#tasks = tasks;
    this.element = element("div", { class: "hints", "aria-live": "polite" });
    watch(() => this.#draw());
  }

  /** Open one more, and say whether there was one. */
  openNext() {
    const { number, hints, shown } = this.#inHand();
    if (shown < hints.length) countHint(this.#name, number, shown + 1);
    return shown < hints.length;
  }

  #inHand() {
    const { result, hints: counts } = workOn(this.#name);
    const number = result ? result.task : 1;
    const { title, hints } = this.#tasks[number - 1] ?? { hints: [] };
    return { number, title, hints, shown: Math.min(counts[number] ?? 0, hints.length) };
  }

  // Hints that are there already stay, so that a screen reader speaks only the new one.
  #draw() {
    const { number, title, hints, shown } = this.#inHand();
    if (number !== this.#drawnTask || shown < this.element.children.length) {
      this.element.replaceChildren();
    }
    this.#drawnTask = number;
    for (let index = this.element.children.length; index < shown; index++) {
      const label = `Hint ${index + 1} of ${hints.length} · task ${number}: ${title}`;
      const hint = element("div", { class: "hint" }, element("p", { class: "label" }, label));
      hint.insertAdjacentHTML("beforeend", hints[index]);
      this.element.append(hint);
    }
  }
}
