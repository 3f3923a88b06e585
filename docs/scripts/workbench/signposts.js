// What tells the reader where they are in the course, and where to go next.

import { button, element, prose, statusLine, withCode } from "../elements.js";
import { kataAt, siteRoot } from "../runtime.js";
import { watch } from "../store.js";
import { downloadZip } from "../transfer.js";
import { standing } from "../work.js";

const [MAIN_KATA, ANY_KATA] = [/\/katas\/\d+_/, /\/katas\/\d+/];
const MOST_UNFOLDED_LETTERS = 450; // A longer introduction would push the first task out of sight.

/** @param {string} name @param {KataData} kata @param {() => void} showWalkthrough */
export function introduction(name, kata, showWalkthrough) {
  const badge = element("p", { class: "standing" });
  const read = button("Read the walkthrough", showWalkthrough, { class: "link" });
  const first = element(
    "p",
    { class: "read-first" },
    read,
    " first. It teaches what you need here.",
  );
  watch(() => {
    const { state, words } = standing(name);
    badge.dataset.state = state;
    badge.textContent = words;
    first.hidden = !kata.has_walkthrough || state !== "not_started";
  });
  const summary = element("summary", {}, "For every task");
  const general = element("details", { class: "introduction" }, summary, prose(kata.introduction));
  general.open = general.textContent.length <= MOST_UNFOLDED_LETTERS;
  const needs = `This kata needs ${kata.lacks.join(" and ")}, so it can run only in a terminal.`;
  const lacks = kata.lacks.length > 0 && element("p", { class: "read-first" }, needs);
  const title = element("h1", { tabindex: -1 }, ...withCode(kata.title));
  return [title, badge, lacks, first, kata.introduction && general];
}

/**
 * A link to what comes before or after this kata, which may be a page with no kata on it.
 * @param {"prev" | "next"} which @param {string} text
 */
function neighbour(which, text) {
  const href = document.querySelector(`link[rel="${which}"]`)?.getAttribute("href");
  if (!href) return null;
  const link = element("a", { href });
  link.append(kataAt(link) ? text : text.replace("kata", "page"));
  return link;
}

export function neighbours() {
  const all = element("a", { href: siteRoot.href }, "All katas");
  const links = [neighbour("prev", "← Previous kata"), all, neighbour("next", "Next kata →")];
  return element("nav", { "aria-label": "Katas" }, ...links);
}

/** What to do once the kata passes. @param {string} name @param {KataData} kata */
export function wayOn(name, kata) {
  const ours = document.getElementById("after-you-have-tried");
  const next = neighbour("next", "Go on to the next kata");
  if (next && kataAt(next)) next.hash = "walkthrough";
  const links = [next, ours && element("a", { href: `#${ours.id}` }, "Compare yours with ours")];
  const way = element("div", { class: "way-on" }, ...links, endsAPart() && offerOfACopy());
  if (kata.on_passing) way.prepend(prose(kata.on_passing));
  watch(() => way.toggleAttribute("hidden", standing(name).state !== "passed"));
  return way;
}

/** Whether this is the last kata, or the last main kata, in its section of the menu. */
function endsAPart() {
  const item = document.querySelector(".md-nav--primary a.md-nav__link--active")?.closest("li");
  const later = item?.parentElement?.querySelectorAll(":scope > .md-nav__item--active ~ li > a");
  const kind = MAIN_KATA.test(location.pathname) ? MAIN_KATA : ANY_KATA;
  return ![...(later ?? [])].some((link) => kind.test(`${link}`));
}

function offerOfACopy() {
  const { line, say } = statusLine();
  const download = button("Download a copy", async () => say(await downloadZip()));
  const words = "That is the end of this part. Your work is stored only in this browser. ";
  return element("div", { class: "offer" }, element("p", {}, words), download, line);
}
