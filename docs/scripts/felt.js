// Drawing a scene at the table: the cards, the news, the coach's advice, and whose engine it is.

import { drawBlocks } from "./blocks.js";
import { drawHand, nameOf } from "./cards.js";
import { element } from "./elements.js";
import { siteRoot } from "./runtime.js";

/** @param {Partial<Scene>} scene */
export function drawFelt({ dealer, hands }) {
  /** @param {string} label */
  const unplayed = (label) => ({ label, cards: ["?", "?"] });
  return [
    element("div", { class: "row" }, drawSpot(dealer ?? unplayed("Dealer"))),
    element("p", { class: "sign" }, "Blackjack pays 3 to 2 · Dealer stands on any 17"),
    element("div", { class: "row" }, ...(hands ?? [unplayed("Player")]).map(drawSpot)),
  ];
}

/** @param {Scene} scene */
export function drawNews({ remark, news = [], dealer, hands = [], printed, fault, culprit }) {
  const href = new URL(`katas/${culprit?.slug}/`, siteRoot).href;
  const hand = hands.find((each) => each.to_play);
  const against = dealer?.cards.length ? `, against ${nameOf(dealer.cards[0])}` : "";
  return [
    remark && element("p", { class: "remark" }, remark),
    element("p", {}, news.join(" ")),
    hand && element("p", { class: "spoken" }, `${hand.label}: ${hand.status}${against}.`),
    printed && drawBlocks(printed),
    fault && drawBlocks(fault),
    culprit && element("p", {}, element("a", { href }, `Open kata ${culprit.title}`)),
  ];
}

/** @param {Advice} advice */
export function drawAdvice({ chart, values, source }) {
  if (!values.length) return [element("p", {}, `${source} says ${chart}.`)];
  const worth = values.map(([move, chips]) =>
    element("li", {}, `${move} `, element("b", {}, signed(chips, 2))),
  );
  const [[best]] = values;
  const also = best === chart ? "" : ` With exactly these cards, to ${best} is as good or better.`;
  const words = `Coach: the chart says ${chart}.${also} On average, each move wins this many chips:`;
  return [element("p", {}, words), element("ul", {}, ...worth)];
}

/** @param {Scene} scene */
export function drawLineUp({ line_up: lineUp }) {
  if (!lineUp) return [];
  const [heading, rows] = lineUp;
  const drawn = rows.flatMap(([label, text]) => [
    element("dt", {}, label),
    element("dd", {}, text),
  ]);
  return [element("p", {}, heading), element("dl", {}, ...drawn)];
}

/** @param {Scene} scene */
export function totalsOf({ chips, rounds, net, summary, fault }) {
  if (fault) return "";
  const count = `${rounds} ${rounds === 1 ? "round" : "rounds"}`;
  const played = rounds ? `, ${signed(net)} after ${count}. ${summary}` : ".";
  return `Chips: ${chips.toLocaleString("en")}${played}`;
}

/** @param {Spot} spot */
function drawSpot({ label, status, cards, to_play: toPlay }) {
  const words = status ? `${label}: ${status}` : label;
  const caption = element("p", {}, toPlay ? `▸ ${words}` : words);
  return element("div", { class: toPlay ? "spot to-play" : "spot" }, drawHand(cards), caption);
}

/** @param {number} number */
function signed(number, digits = 0) {
  return number.toLocaleString("en", {
    signDisplay: "exceptZero",
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}
