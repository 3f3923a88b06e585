// The table. The game is the reference engine's (katas/browser/table.py): this only draws it.

import { drawHand, nameOf } from "./cards.js";
import { button, element, oneAtATime, statusLine } from "./elements.js";
import { ask, isReady } from "./python.js";

const FIRST_BET = 10;

export function mount(place) {
  new Table().drawIn(place);
}

class Table {
  #felt = element("div", { class: "felt" });
  #controls = element("div", { class: "controls" });
  #news = element("div", { class: "news", "aria-live": "polite", "aria-atomic": true });
  #advice = element("div", { class: "advice", "aria-live": "polite" });
  #totals = element("p", { class: "totals" });
  #status = statusLine();
  #bet = element("input", { type: "number", min: 1, step: 1, required: "", value: FIRST_BET });

  #ask = oneAtATime(
    async (question, details) => {
      this.#status.say(isReady() ? "" : "Loading Python. The first time takes a moment…");
      try {
        this.#draw(await ask(question, details));
        this.#status.say();
      } catch (error) {
        this.#status.say(error.message);
        if (!isReady()) this.#offer(this.#sitButton("Sit down"));
      }
    },
    () => this.#controls.querySelectorAll("button"),
  );

  drawIn(place) {
    this.#drawCards({});
    this.#controls.append(this.#sitButton("Sit down"));
    const below = [this.#status.line, this.#advice, this.#news, this.#totals];
    place.replaceChildren(this.#felt, this.#controls, ...below);
    place.classList.add("live");
  }

  #draw(scene) {
    this.#drawCards(scene);
    this.#advice.replaceChildren();
    this.#news.replaceChildren(...drawNews(scene));
    const rounds = `${scene.rounds} ${scene.rounds === 1 ? "round" : "rounds"}`;
    const played = scene.rounds ? `, ${signed(scene.net)} after ${rounds}. ${scene.summary}` : ".";
    this.#totals.textContent = `Chips: ${scene.chips.toLocaleString("en")}${played}`;

    if (scene.moves.length) {
      const advise = () => {
        this.#advice.replaceChildren(...drawAdvice(scene.advice));
        this.#advice.scrollIntoView({ block: "nearest" });
      };
      const moves = scene.moves.map((move) =>
        button(capitalised(move), () => this.#ask("play", { move }), { class: "control main" }),
      );
      this.#offer(...moves, button("Ask the coach", advise));
    } else {
      this.#offer(scene.chips ? this.#betForm(scene.chips) : this.#sitButton("Start again"));
    }
  }

  #drawCards({ dealer, hands }) {
    const unplayed = (label) => ({ label, cards: ["?", "?"] });
    this.#felt.replaceChildren(
      element("div", { class: "row" }, drawSpot(dealer ?? unplayed("Dealer"))),
      element("p", { class: "sign" }, "Blackjack pays 3 to 2 · Dealer stands on any 17"),
      element("div", { class: "row" }, ...(hands ?? [unplayed("Player")]).map(drawSpot)),
    );
  }

  // The button that was pressed has gone, so the focus moves to the first of the new ones.
  #offer(...controls) {
    this.#controls.replaceChildren(...controls);
    this.#controls.querySelector("button").focus();
  }

  #sitButton(label) {
    const seed = new URLSearchParams(location.search).get("seed") ?? "";
    const sit = () => this.#ask("sit", { seed: /^\d{1,15}$/.test(seed) ? Number(seed) : null });
    return button(label, sit, { class: "control main" });
  }

  #betForm(chips) {
    this.#bet.max = chips;
    this.#bet.value = Math.min(this.#bet.valueAsNumber, chips);
    const form = element(
      "form",
      {},
      element("label", {}, "Bet ", this.#bet),
      element("button", { class: "control main" }, "Deal"),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#ask("deal", { bet: this.#bet.valueAsNumber });
    });
    return form;
  }
}

function drawSpot({ label, status, cards, to_play: toPlay }) {
  const words = status ? `${label}: ${status}` : label;
  const caption = element("p", {}, toPlay ? `▸ ${words}` : words);
  return element("div", { class: toPlay ? "spot to-play" : "spot" }, drawHand(cards), caption);
}

function drawNews({ remark, news = [], dealer, hands = [] }) {
  const hand = hands.find((each) => each.to_play);
  const turn = hand && `${hand.label}: ${hand.status}, against ${nameOf(dealer.cards[0])}.`;
  return [
    remark && element("p", { class: "remark" }, remark),
    element("p", {}, news.join(" ")),
    turn && element("p", { class: "spoken" }, turn),
  ].filter(Boolean);
}

function drawAdvice({ chart, values }) {
  const worth = values.map(([move, chips]) =>
    element("li", {}, `${move} `, element("b", {}, signed(chips, 2))),
  );
  const words = `Coach: the chart says ${chart}. On average, each move wins this many chips:`;
  return [element("p", {}, words), element("ul", {}, ...worth)];
}

function signed(number, digits = 0) {
  return number.toLocaleString("en", {
    signDisplay: "exceptZero",
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

function capitalised(word) {
  return word[0].toUpperCase() + word.slice(1);
}
