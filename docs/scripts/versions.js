// Starting a kata again, and getting back whatever that, or a zip, replaced.

import { button, element } from "./elements.js";
import { watch } from "./store.js";
import { bringBack, reset, workOn } from "./work.js";

const EVENTS = { reset: "a reset", load: "loading a zip", undo: "an undo" };

/** One button: Reset, and straight after a reset, Undo reset. */
export function resetButton(name, say) {
  const justReset = () => {
    const { code, earlier } = workOn(name);
    return code === null && earlier.at(-1)?.event === "reset";
  };
  const control = button("Reset", () => {
    if (justReset()) {
      bringBack(name, workOn(name).earlier.length - 1);
      say("Your code is back.");
    } else {
      reset(name);
      say("This is the starter again." + (justReset() ? " Your code is kept." : ""));
    }
  });
  watch(() => (control.textContent = justReset() ? "Undo reset" : "Reset"));
  return control;
}

export function earlierVersions(name, say) {
  const summary = element("summary", {}, "Earlier versions");
  const list = element("ul");
  const folded = element("details", { class: "versions" }, summary, list);

  const drawVersion = ({ code, event, time }, index) => {
    if (code === null) return null;
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const label = `Bring back the code from before ${EVENTS[event]}, ${when}`;
    const restore = () => {
      bringBack(name, index);
      say("That version is back. Any code that it replaced is among the earlier versions.");
      (folded.hidden ? folded.parentElement.querySelector("button") : summary).focus();
    };
    return element("li", {}, button(label, restore, { class: "link" }));
  };

  watch(() => {
    list.replaceChildren(...workOn(name).earlier.map(drawVersion).filter(Boolean).reverse());
    folded.hidden = !list.children.length;
  });
  return folded;
}
