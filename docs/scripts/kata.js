// A kata's page: the walkthrough as it was written, and a workbench beside it.

import { button, element, fill } from "./elements.js";
import { courseFolder } from "./runtime.js";
import { loadCodeMirror } from "./workbench/editor.js";
import { Views } from "./workbench/views.js";

const NOT_LOADED = "The workbench could not be loaded. Check your connection and reload the page.";

/** @param {HTMLElement} marker */
export function mount(marker) {
  const name = marker.dataset.kata ?? "";
  const bench = element("div", { class: "workbench md-typeset" });
  let isBegun = false;

  // Someone who only reads fetches none of this.
  async function build() {
    if (isBegun) return;
    isBegun = true;
    try {
      const [{ Workbench }, kata, codemirror] = await Promise.all([
        import("./workbench/workbench.js"),
        fetch(`${courseFolder}${name}.json`).then((response) => response.json()),
        loadCodeMirror(),
      ]);
      new Workbench(bench, name, kata, codemirror, () => views.show(false));
    } catch (error) {
      console.error(error);
      fill(bench, element("p", { class: "status", role: "alert" }, NOT_LOADED));
    }
  }

  const views = new Views(bench, build);
  fill(
    marker,
    button("Open the workbench", () => views.show(true), { class: "control main" }),
  );
  marker.classList.add("live");
}
