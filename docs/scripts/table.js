// The table. The game is Python's (katas/browser/table.py): this only offers its moves.

import { button, element, fill, messageOf, oneAtATime, statusLine } from "./elements.js";
import { drawAdvice, drawFelt, drawLineUp, drawNews, totalsOf } from "./felt.js";
import { ask, isReady, waiting } from "./python.js";
import { currentWork } from "./work.js";

const FIRST_BET = 10;
// The second half of a double tap would land on whichever button has taken the first one's place.
const DOUBLE_TAP_MS = 500;

/** @param {HTMLElement} place */
export function mount(place) {
  new Table().drawIn(place);
}

class Table {
  #felt = element("div", { class: "felt", role: "group", "aria-label": "The cards", tabindex: -1 });
  #controls = element("div", { class: "controls" });
  #news = element("div", { class: "news", "aria-live": "polite", "aria-atomic": true });
  #advice = element("div", { class: "advice", "aria-live": "polite" });
  #totals = element("p", { class: "totals" });
  #lineUp = element("div", { class: "line-up" });
  #status = statusLine();
  #bet = element("input", { type: "number", min: 1, step: 1, required: "", value: FIRST_BET });
  #act = oneAtATime(() => this.#controls.querySelectorAll("button"));

  /** @param {HTMLElement} place */
  drawIn(place) {
    this.#clear();
    fill(this.#controls, ...this.#sitButtons());
    this.#controls.addEventListener("keydown", (event) => {
      if (event.repeat && ["Enter", " "].includes(event.key)) event.preventDefault();
    });
    const below = [this.#status.line, this.#advice, this.#news, this.#totals, this.#lineUp];
    fill(place, this.#felt, this.#controls, ...below);
    place.classList.add("live");
  }

  /** @param {"sit" | "deal" | "play"} question @param {object} details */
  #ask(question, details) {
    this.#act(async () => {
      const pause = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
      this.#status.say(waiting(""));
      try {
        this.#draw(await ask(`table.${question}`, details));
        this.#status.say();
        if (question === "sit") this.#felt.scrollIntoView();
      } catch (error) {
        this.#status.say(messageOf(error));
        if (!isReady()) this.#offer(this.#sitButtons());
      }
      await pause;
    });
  }

  /** @param {Scene} scene */
  #draw(scene) {
    const { advice, fault } = scene;
    fill(this.#felt, ...drawFelt(scene));
    fill(this.#advice);
    fill(this.#news, ...drawNews(scene));
    fill(this.#totals, totalsOf(scene));
    fill(this.#lineUp, ...drawLineUp(scene));

    if (fault || !(scene.chips || scene.moves.length)) return this.#offer(this.#sitButtons());
    if (!scene.moves.length) return this.#offer([this.#betForm(scene.chips)]);
    const moves = scene.moves.map((move) =>
      button(capitalised(move), () => this.#ask("play", { move }), { class: "control main" }),
    );
    const coach = advice && button("Ask the coach", () => this.#advise(advice));
    // One Enter too many must not make a move, so the focus waits on the cards, a Tab away.
    this.#offer([...moves, ...(coach ? [coach] : []), this.#leaveButton()], this.#felt);
  }

  #clear() {
    fill(this.#felt, ...drawFelt({}));
    for (const part of [this.#advice, this.#news, this.#totals, this.#lineUp]) fill(part);
  }

  #leaveButton() {
    return button("Leave", () =>
      this.#act(async () => {
        this.#clear();
        this.#offer(this.#sitButtons());
      }),
    );
  }

  /** @param {Advice} advice */
  #advise(advice) {
    fill(this.#advice, ...drawAdvice(advice));
    this.#advice.scrollIntoView({ block: "nearest" });
  }

  /**
   * The button that was pressed has gone, so the focus needs a new place.
   * @param {HTMLElement[]} controls @param {HTMLElement} [focus]
   */
  #offer(controls, focus) {
    fill(this.#controls, ...controls);
    const buttons = this.#controls.querySelectorAll("button");
    for (const each of buttons) each.setAttribute("aria-disabled", "true");
    (focus ?? buttons[0]).focus({ preventScroll: true });
  }

  #sitButtons() {
    const given = new URLSearchParams(location.search).get("seed") ?? "";
    const seed = /^\d{1,15}$/.test(given) ? Number(given) : null;
    return [
      button("Sit down", () => this.#ask("sit", { seed }), { class: "control main" }),
      button("Play on your own engine", () => this.#ask("sit", { seed, work: currentWork() })),
    ];
  }

  /** @param {number} chips */
  #betForm(chips) {
    this.#bet.max = `${chips}`;
    this.#bet.valueAsNumber = Math.min(this.#bet.valueAsNumber || FIRST_BET, chips);
    const form = element(
      "form",
      {},
      element("label", {}, "Bet ", this.#bet),
      element("button", { class: "control main" }, "Deal"),
      this.#leaveButton(),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#ask("deal", { bet: this.#bet.valueAsNumber });
    });
    return form;
  }
}

/** @param {string} word */
function capitalised(word) {
  return word[0].toUpperCase() + word.slice(1);
}
