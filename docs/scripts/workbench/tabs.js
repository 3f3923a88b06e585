// A row of tabs. Tab reaches the chosen one, and the arrow keys choose another.

import { button, element } from "../elements.js";

let count = 0;

/** @template {string} Name */
export class Tabs {
  /** @type {Map<Name, { tab: HTMLElement, panel: HTMLElement }>} */
  #parts = new Map();
  #onChoose;

  /**
   * Each panel gets `data-chosen`, by which the styles show it or not.
   * @param {string} label @param {[Name, HTMLElement][]} panels
   * @param {(name: Name) => void} onChoose
   */
  constructor(label, panels, onChoose = () => {}) {
    this.#onChoose = onChoose;
    this.element = element("div", { class: "tabs", role: "tablist", "aria-label": label });
    for (const [name, panel] of panels) {
      panel.id = `panel-${++count}`;
      panel.setAttribute("role", "tabpanel");
      panel.setAttribute("aria-label", name);
      const attributes = { class: "tab", role: "tab", "aria-controls": panel.id };
      const tab = button(name, () => this.choose(name), attributes);
      this.element.append(tab);
      this.#parts.set(name, { tab, panel });
    }
    this.element.addEventListener("keydown", (event) => this.#move(event));
    this.chosen = panels[0][0];
    this.#mark();
  }

  /** @param {Name} name */
  choose(name) {
    const left = this.#parts.get(this.chosen)?.panel;
    const hadFocus = left?.contains(document.activeElement);
    this.chosen = name;
    this.#mark();
    if (hadFocus && !left?.offsetParent) this.#parts.get(name)?.tab.focus();
    this.#onChoose(name);
  }

  #mark() {
    for (const [name, { tab, panel }] of this.#parts) {
      panel.dataset.chosen = `${name === this.chosen}`;
      tab.setAttribute("aria-selected", panel.dataset.chosen);
      tab.tabIndex = name === this.chosen ? 0 : -1;
    }
  }

  /** @param {KeyboardEvent} event */
  #move(event) {
    const names = [...this.#parts.keys()];
    const at = names.indexOf(this.chosen);
    const moves = { ArrowLeft: at - 1, ArrowRight: (at + 1) % names.length, Home: 0, End: -1 };
    const move = Object.entries(moves).find(([key]) => key === event.key);
    const name = move && names.at(move[1]);
    if (!name) return;
    event.preventDefault();
    this.choose(name);
    this.#parts.get(name)?.tab.focus();
  }
}
