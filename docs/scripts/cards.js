// Playing cards, drawn from text such as "A♠ 10♥ ?". The question mark is a card face down.

import { element } from "./elements.js";

/** @type {Record<string, string>} */
const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
const SUITS = { "♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs" };
const NOT_AN_EMOJI = "\uFE0E";

/** @param {string[]} cards */
export function drawHand(cards) {
  const label = cards.map(nameOf).join(", ");
  return element("span", { class: "hand", role: "img", "aria-label": label }, ...cards.map(draw));
}

export function drawHandsInProse() {
  for (const written of document.querySelectorAll("span.hand:not([role])")) {
    written.replaceWith(drawHand(written.textContent.trim().split(/\s+/)));
  }
}

/** @param {string} card */
export function nameOf(card) {
  if (card === "?") return "a card face down";
  const [rank, suit] = partsOf(card);
  return `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;
}

/** @param {string} card */
function draw(card) {
  if (card === "?") return element("span", { class: "card back" });
  const [rank, suit] = partsOf(card);
  const face = [element("span", {}, rank), element("span", {}, suit + NOT_AN_EMOJI)];
  return element("span", { class: `card ${SUITS[suit]}` }, ...face);
}

/** @param {string} card */
function partsOf(card) {
  return [card.slice(0, -1), card.slice(-1)];
}
