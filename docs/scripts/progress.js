// The reader's progress, on the map of the course and in the menu.

import { element } from "./elements.js";
import { kataAt } from "./runtime.js";
import { watch } from "./store.js";
import { lastEdited, standing } from "./work.js";

/** @param {HTMLElement} place */
export function mount(place) {
  const katas = [...place.querySelectorAll("a")]
    .filter((link) => link.matches("li > :not([href^='#'])"))
    .map((link) => ({ link, name: kataAt(link) ?? "" }))
    .filter(({ name }) => name);

  for (const { link, name } of katas) {
    const badge = link.appendChild(element("span", { class: "standing" }));
    watch(() => {
      const { state, words } = standing(name);
      link.dataset.state = badge.dataset.state = state;
      badge.replaceChildren(element("span", {}, words));
    });
  }
  if (place.matches(".course-map")) place.prepend(summary(katas));
}

/** @param {{ link: HTMLAnchorElement, name: string }[]} katas */
function summary(katas) {
  const count = element("span");
  const main = katas.filter(({ link }) => !link.closest(".side"));
  const bar = element("progress", { max: main.length, "aria-label": "Katas passed" });
  const onward = element("a", { class: "control main" });
  watch(() => {
    const left = katas.filter(({ name }) => standing(name).state !== "passed");
    // Someone who has skipped a side kata is not sent back to it.
    const last = katas.findIndex(({ name }) => name === lastEdited());
    const next = left.find((kata) => main.includes(kata) || katas.indexOf(kata) >= last);
    const current = left.find((kata) => kata === katas[last]) ?? next;
    bar.value = main.filter((kata) => !left.includes(kata)).length;
    const sides = katas.length - left.length - bar.value;
    const more = sides ? `, and ${sides} side ${sides === 1 ? "kata" : "katas"}` : "";
    count.textContent = `${bar.value} of ${main.length} katas passed${more}`;
    onward.hidden = !current || !lastEdited(); // A newcomer has the page's own button.
    onward.href = current?.link.href ?? "";
    onward.textContent = `Carry on with kata ${current?.link.querySelector(".number")?.textContent}`;
  });
  return element("div", { class: "summary" }, onward, bar, count);
}
