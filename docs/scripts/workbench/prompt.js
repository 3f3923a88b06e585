// Try a call: a small Python prompt on the code as it is now.

import { drawBlocks } from "../blocks.js";
import { askAboutWork } from "../checking.js";
import { button, element, messageOf, oneAtATime, statusLine, withCode } from "../elements.js";
import { waiting } from "../python.js";

const KEYS = "Enter runs it. Shift-Enter adds a line. ↑ brings back what you typed before.";
const AFRESH = "Python has started again on your latest code, so names from above are forgotten.";

export class Prompt {
  #file;
  /** @type {string[]} */
  #entered = [];
  #recalled = 0; // How far back among those the arrow keys have gone.
  #draft = ""; // What was being typed when they began.
  #offered = "";
  #status = statusLine();
  #log = element("div", { class: "log", role: "log" });
  #input = element("textarea", {
    "aria-label": "Python to try",
    "aria-describedby": "prompt-keys",
    spellcheck: false,
    autocapitalize: "off",
    autocorrect: "off",
    rows: 2,
  });
  #button = button("Try it", () => this.#act(() => this.#enter()));
  #act = oneAtATime(() => [this.#button]);

  /** @param {import("./file.js").File} file */
  constructor(file) {
    this.#file = file;
    this.#input.addEventListener("keydown", (event) => this.#press(event));
    this.#input.addEventListener("input", () => this.#fit());
    const welcome = `Everything in \`${file.filename}\` is imported. Try a call, or any other Python.`;
    const keys = element("span", { class: "keys", id: "prompt-keys" }, KEYS);
    this.element = element(
      "div",
      { class: "prompt" },
      element("p", { class: "welcome" }, ...withCode(welcome)),
      this.#log,
      this.#status.line,
      this.#input,
      element("div", { class: "controls" }, this.#button, keys),
    );
  }

  /** Start from the failing case, unless the reader is in the middle of something else. */
  open() {
    const failing = this.#file.report?.case;
    if (!failing || !["", this.#offered].includes(this.#input.value)) return;
    this.#offered = failing;
    this.#type(failing);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { value, selectionStart } = this.#input;
    const [before, after] = [value.slice(0, selectionStart), value.slice(selectionStart)];
    if (event.isComposing) return;
    if (event.key === "Enter" && !event.shiftKey) {
      const isForced = event.ctrlKey || event.metaKey;
      const indent = isForced ? "" : nextIndent(before.slice(before.lastIndexOf("\n") + 1));
      if (indent) this.#input.setRangeText(`\n${indent}`, selectionStart, selectionStart, "end");
      else this.#act(() => this.#enter());
    } else if (event.key === "ArrowUp" && !before.includes("\n")) {
      this.#recall(1);
    } else if (event.key === "ArrowDown" && !after.includes("\n")) {
      this.#recall(-1);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    this.#fit();
  }

  /** @param {number} further */
  #recall(further) {
    const back = this.#recalled + further;
    if (back < 0 || back > this.#entered.length) return;
    if (this.#recalled === 0) this.#draft = this.#input.value;
    this.#recalled = back;
    this.#type(this.#entered[this.#entered.length - back] ?? this.#draft);
  }

  async #enter() {
    const typed = withoutSigns(this.#input.value.trim());
    if (!typed) return;
    const isFirst = this.#entered.length === 0;
    this.#entered.push(typed);
    this.#recalled = 0;
    this.#type("");
    const entry = element("div", { class: "entry" }, element("pre", {}, withSigns(typed)));
    this.#log.append(entry);
    this.#status.say(waiting("Running…"));
    try {
      const answer = await askAboutWork("enter", { name: this.#file.name, typed });
      if (answer.is_fresh && !isFirst) entry.before(element("p", { class: "welcome" }, AFRESH));
      entry.append(drawBlocks(answer.blocks, this.#file));
    } catch (error) {
      entry.append(element("p", {}, messageOf(error)));
    }
    this.#status.say();
    this.#button.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} text */
  #type(text) {
    this.#input.value = text;
    this.#fit();
  }

  #fit() {
    this.#input.rows = Math.max(this.#input.value.split("\n").length, 2);
  }
}

/** As at Python's own prompt, a block goes on until a line is left empty. @param {string} line */
function nextIndent(line) {
  if (!line.trim()) return "";
  return line.slice(0, line.search(/\S/)) + (line.trimEnd().endsWith(":") ? "    " : "");
}

/** An example may be pasted from a task, with its `>>>` and its answers. @param {string} typed */
function withoutSigns(typed) {
  if (!typed.startsWith(">>>")) return typed;
  return [...typed.matchAll(/^(?:>>>|\.\.\.) ?(.*)/gm)].map(([, line]) => line).join("\n");
}

/** @param {string} typed */
function withSigns(typed) {
  return typed.replace(/^(?=\S)/gm, ">>> ").replace(/^(?!>>> )/gm, "... ");
}
