// Taking all the work away as a zip, and bringing one back.

import { askAboutWork } from "./checking.js";
import { button, element, messageOf, once, oneAtATime, statusLine } from "./elements.js";
import { ask, Ended } from "./python.js";
import { toolsFolder } from "./runtime.js";
import { warning, watch } from "./store.js";
import { canUndoLoad, kataOf, load, undoLoad, workOn } from "./work.js";
import { courseFiles, workspaceFiles } from "./workspace.js";

/** @type {typeof import("../../katas/publishing/pins/zip.js")} Now, while there is a network. */
const { strToU8, zipSync } = await import(`${toolsFolder}zip.js`);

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
    if (file) act("Reading the zip…", () => loadZip(file, say));
  });
  const downloadButton = button("Download my work", () => act("Making the zip…", downloadZip));
  const loadButton = button(
    "Load a zip",
    once(() => chooser.click()),
  );
  const undoButton = button(
    "Undo load",
    once(() => {
      undoLoad();
      say(
        "Your work is as it was before that zip. What this replaced is kept as an earlier version.",
      );
      loadButton.focus();
    }),
  );
  watch(() => undoButton.toggleAttribute("hidden", !canUndoLoad()));

  const controls = element("div", { class: "controls" }, downloadButton, loadButton, undoButton);
  return element("div", { class: "transfer" }, controls, chooser, line);
}

/** This needs neither Python nor the network. Returns what to tell the reader. */
export async function downloadZip() {
  const given = await courseFiles();
  const files = Object.entries(workspaceFiles(given ?? {})).map(([path, content]) => [
    path,
    typeof content === "string" ? strToU8(content) : content,
  ]);
  const zip = new Blob([zipSync(Object.fromEntries(files))], { type: "application/zip" });
  const href = URL.createObjectURL(zip);
  element("a", { href, download: ZIP_NAME }).click();
  return given
    ? `${ZIP_NAME} has all your katas. Hand it in, or unzip it and run \`kata\` in that folder.`
    : `${ZIP_NAME} has all your code, to hand in or load again. The tasks could not be fetched.`;
}

/** @param {File} file @param {Say} say */
async function loadZip(file, say) {
  let unpacked;
  try {
    unpacked = await ask("unpack", {}, { file });
  } catch (error) {
    const why =
      error instanceof Ended ? "It is too large or too damaged to read." : messageOf(error);
    return `${file.name} was not loaded, and nothing has changed. ${why}`;
  }
  const { work, left_out: leftOut } = unpacked;
  const count = new Set(Object.keys(work).map(kataOf)).size;
  if (!count) return `No kata in ${file.name} has been started, so nothing has changed.`;
  const unstored = load(work).map((name) => `${name}.py`);
  if (unstored.length) {
    const lost = `${unstored.join(", ")} will be gone when you leave this page`;
    return `This browser could not store all of it: ${lost}. Keep the zip.`;
  }
  say("Checking your katas…");
  await findTicks(Object.keys(work));
  const others = leftOut.length
    ? ` Only katas and their tests are loaded, so not ${leftOut.join(", ")}.`
    : "";
  return `Loaded your work on ${count} ${count === 1 ? "kata" : "katas"}.${others}`;
}

/**
 * A zip does not say which tasks pass, and has no result for rules that have changed since.
 * @param {string[]} names
 */
async function findTicks(names) {
  for (const name of names) {
    const { result } = workOn(name);
    if (name !== kataOf(name) || result?.done || result?.status === "passed") continue;
    const explaining = new AbortController();
    const options = { onReport: () => explaining.abort(), signal: explaining.signal };
    await askAboutWork("check", { name }, options).catch(() => {}); // The next Run finds them.
  }
}
