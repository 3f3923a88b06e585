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
  const bar = element("progress", { max: katas.length, "aria-label": "Katas passed" });
  const onward = element("a", { class: "control main" });
  watch(() => {
    const left = katas.filter(({ name }) => standing(name).state !== "passed");
    const next = left.find(({ name }) => name === lastEdited()) ?? left[0];
    bar.value = katas.length - left.length;
    count.textContent = `${bar.value} of ${katas.length} katas passed`;
    onward.hidden = !next || !lastEdited(); // A newcomer has the page's own button.
    onward.href = next?.link.href ?? "";
    onward.textContent = `Carry on with kata ${next?.link.querySelector(".number")?.textContent}`;
  });
  return element("div", { class: "summary" }, onward, bar, count);
}
