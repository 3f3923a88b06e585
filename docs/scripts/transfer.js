// Taking all the work away as a zip, and bringing one back.

import { button, element, messageOf, oneAtATime, statusLine } from "./elements.js";
import { ask, Ended } from "./python.js";
import { warning, watch } from "./store.js";
import { allWork, canUndoLoad, kataOf, lastEdited, load, undoLoad } from "./work.js";

const ZIP_NAME = "blackjack-katas.zip";

/** @param {HTMLElement} place */
export function mount(place) {
  place.replaceChildren(transferControls(), warning());
}

export function transferControls() {
  const { line, say } = statusLine();
  const alone = oneAtATime(() => [downloadButton, loadButton]);
  /** @param {string} waiting @param {() => Promise<string>} action */
  const act = (waiting, action) =>
    alone(async () => {
      say(waiting);
      say(await action().catch(messageOf));
    });

  const chooser = element("input", { type: "file", accept: ".zip,application/zip", hidden: "" });
  chooser.addEventListener("change", () => {
    const file = chooser.files?.[0];
    chooser.value = ""; // So that choosing the same file again is a change too.
    if (file) act("Reading the zip…", () => loadZip(file));
  });
  const downloadButton = button("Download my work", () => act("Making the zip…", downloadZip));
  const loadButton = button("Load a zip", () => chooser.click());
  const undoButton = button("Undo load", () => {
    undoLoad();
    say(
      "Your work is as it was before that zip. What this replaced is kept as an earlier version.",
    );
    loadButton.focus();
  });
  watch(() => undoButton.toggleAttribute("hidden", !canUndoLoad()));

  const controls = element("div", { class: "controls" }, downloadButton, loadButton, undoButton);
  return element("div", { class: "transfer" }, controls, chooser, line);
}

async function downloadZip() {
  const bytes = await ask("zips.pack", { work: allWork(), current: lastEdited() ?? "" });
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/zip" }));
  element("a", { href, download: ZIP_NAME }).click();
  return `${ZIP_NAME} has all your katas. Hand it in, or unzip it and run \`kata\` in that folder.`;
}

/** @param {File} file */
async function loadZip(file) {
  let unpacked;
  try {
    unpacked = await ask("zips.unpack", {}, { file });
  } catch (error) {
    const why =
      error instanceof Ended ? "It is too large or too damaged to read." : messageOf(error);
    return `${file.name} was not loaded, and nothing has changed. ${why}`;
  }
  const { work, left_out: leftOut } = unpacked;
  const count = new Set(Object.keys(work).map(kataOf)).size;
  if (!count) return `No kata in ${file.name} has been started, so nothing has changed.`;
  load(work);
  const others = leftOut.length
    ? ` Only katas and their tests are loaded, so not ${leftOut.join(", ")}.`
    : "";
  return `Loaded your work on ${count} ${count === 1 ? "kata" : "katas"}.${others}`;
}
