// Starting a file again, and getting back whatever was replaced.

import { button, element, fill, once, statusLine } from "../elements.js";
import { watch } from "../store.js";
import { transferControls } from "../transfer.js";
import { bringBack, forget, reset, workOn } from "../work.js";

/** @typedef {import("./file.js").File} File */

const EVENTS = {
  reset: "before a reset",
  load: "before loading a zip",
  undo: "before an undo",
  edit: "before it was edited in another tab or visit",
  "ctrl-z": "before Ctrl-Z",
  run: "as it was run",
  deletion: "before much of it was deleted",
};

/** One button: Reset, and straight after a reset, Undo reset. @param {File} file @param {Say} say */
export function resetButton({ name }, say) {
  const justReset = () => {
    const { code, earlier } = workOn(name);
    return code === null && earlier.at(-1)?.event === "reset" ? earlier.at(-1) : undefined;
  };
  let isAnnounced = false;
  const control = button(
    "Reset",
    once(() => {
      const version = justReset();
      if (version) {
        bringBack(name, version);
        say("Your code is back.");
      } else {
        reset(name);
        say(`This is the starter again.${justReset() ? " Your code is kept, in My work." : ""}`);
        isAnnounced = true;
      }
    }),
  );
  watch(() => {
    fill(control, justReset() ? "Undo reset" : "Reset");
    if (!isAnnounced || workOn(name).code === null) return;
    isAnnounced = false;
    say();
  });
  return control;
}

/** A button, and the dialog that it opens: the zip, and earlier versions. @param {File[]} files */
export function myWork(files) {
  const { line, say } = statusLine();
  const versions = element("div", { class: "versions" });
  const close = button("Close", () => dialog.close());
  const dialog = element(
    "dialog",
    { "aria-labelledby": "my-work" },
    element("header", {}, element("h2", { id: "my-work" }, "My work"), close),
    element("p", {}, "Your work is stored only in this browser. Download a copy now and then."),
    transferControls(),
    versions,
    line,
  );
  /** @param {string} words */
  const done = (words) => {
    say(words);
    close.focus();
  };
  const draw = () => fill(versions, ...files.flatMap((file) => drawVersions(file, done)));
  watch(() => dialog.open && draw());
  const opener = button("My work", () => {
    say();
    draw();
    dialog.showModal();
  });
  return [opener, dialog];
}

/** @param {File} file @param {(words: string) => void} done */
function drawVersions({ name, filename }, done) {
  const listed = workOn(name).earlier.filter(({ code }) => code !== null);
  const items = listed.reverse().map((version) => {
    const { code, event, time } = version;
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const restore = button(
      "Bring it back",
      once(() => {
        bringBack(name, version);
        done("That version is back. Any code that it replaced is among the earlier versions.");
      }),
    );
    const remove = button("Delete it", () => {
      if (!confirm("Delete this earlier version for good?")) return;
      forget(name, version);
      done("That version is deleted.");
    });
    return element(
      "details",
      { class: "version" },
      element("summary", {}, `${when}, ${EVENTS[event]}`),
      element("div", { class: "controls" }, restore, remove),
      element("pre", {}, code),
    );
  });
  return items.length ? [element("h3", {}, `Earlier versions of ${filename}`), ...items] : [];
}
