// The console, where the file runs as `python FILE` runs it in a terminal.

import { button, element, messageOf, statusLine, withCode } from "../elements.js";
import { prepare, runProgram } from "../program.js";

const MOST_LETTERS = 20_000;
const CUT = "There was too much to show, so the start has been cut.";
// biome-ignore lint/suspicious/noControlCharactersInRegex: These set a terminal's colours.
const ESCAPE_CODES = /\x1b\[[\d;?]*[a-zA-Z]/g;
const OVERWRITTEN = /^.*\r(?=.)/gm;

export class Console {
  #file;
  #running = new AbortController();
  /** @type {((line: string) => void) | null} */
  #send = null;
  /** @type {string[]} Lines that were entered before the program asked for them. */
  #typedAhead = [];
  #undrawn = "";
  #status = statusLine();
  #cut = element("p", { class: "welcome", hidden: "" }, CUT);
  #log = element("span", { role: "log" });
  #input = element("input", {
    "aria-label": "Type to your program",
    autocapitalize: "off",
    autocomplete: "off",
    enterkeyhint: "send",
    spellcheck: false,
    hidden: "",
  });
  #stop = button("Stop", () => this.#running.abort(), { hidden: "" });

  /**
   * `start` is among the console's own controls, until it is put somewhere else.
   * @param {import("./file.js").File} file @param {() => void} bringToFront
   */
  constructor(file, bringToFront) {
    this.#file = file;
    this.start = button("Run my program", () => {
      bringToFront();
      this.#run();
    });
    this.#input.addEventListener("keydown", (event) => this.#press(event));
    const screen = element("pre", { class: "screen" }, this.#log, this.#input);
    screen.addEventListener("click", () => getSelection()?.isCollapsed && this.#input.focus());
    const welcome = `This runs your file as \`python ${file.filename}\` would. It checks no rules.`;
    this.element = element(
      "div",
      { class: "console" },
      element("p", { class: "welcome" }, ...withCode(welcome)),
      this.#cut,
      screen,
      element("div", { class: "controls" }, this.start, this.#stop, this.#status.line),
    );
  }

  open() {
    prepare();
  }

  async #run() {
    this.#running.abort();
    const running = new AbortController();
    this.#running = running;
    this.#clear();
    this.#stop.hidden = false;
    this.#status.say("Starting Python…");
    const terminal = {
      begin: () => this.#begin(),
      print: (/** @type {string} */ text) => this.#print(text),
      read: () => this.#read(),
    };
    const ran = this.#file.editor.text;
    const end = await runProgram(this.#file.name, terminal, running.signal).catch(messageOf);
    if (this.#running !== running) return;
    // Not to a button, where one more Enter would start the program again.
    if (this.element.contains(document.activeElement)) this.element.focus();
    this.#input.hidden = this.#stop.hidden = true;
    this.#status.say(typeof end === "string" ? end : ending(end));
    this.#draw();
    if (typeof end !== "string" && end?.line && ran === this.#file.editor.text) {
      this.#file.editor.mark([{ line: end.line, kind: "place" }]);
      this.#file.editor.reveal(end.line);
    }
  }

  #clear() {
    this.#log.replaceChildren();
    this.#cut.hidden = this.#input.hidden = true;
    this.#undrawn = this.#input.value = "";
    this.#typedAhead = [];
    this.#send = null;
  }

  #begin() {
    this.#status.say("Running…");
    this.#input.hidden = false;
  }

  /** @returns {Promise<string>} */
  #read() {
    this.#status.say("Type your answer, and press Enter.");
    // Someone who has gone back to their code keeps the keyboard.
    if (!document.activeElement?.closest(".editor, dialog")) this.#input.focus();
    return new Promise((send) => {
      this.#send = send;
      this.#passOn();
    });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { value, selectionStart, selectionEnd } = this.#input;
    const key = event.ctrlKey ? `Ctrl-${event.key}` : event.key;
    if (key === "Enter" && !event.isComposing) this.#typedAhead.push(`${value}\n`);
    else if (key === "Ctrl-d" && !value) this.#typedAhead.push("");
    else if (key === "Ctrl-c" && selectionStart === selectionEnd) this.#running.abort();
    else return;
    event.preventDefault();
    this.#input.value = "";
    this.#passOn();
  }

  #passOn() {
    const line = this.#send && this.#typedAhead.shift();
    if (typeof line !== "string") return;
    this.#draw();
    this.#log.append(element("kbd", {}, line));
    this.#status.say("Running…");
    this.#send?.(line);
    this.#send = null;
  }

  /** @param {string} text */
  #print(text) {
    if (!this.#undrawn) setTimeout(() => this.#draw(), 20);
    this.#undrawn += text;
  }

  #draw() {
    const log = this.#log;
    // What follows a carriage return, as in a countdown, takes the place of its line.
    const before = log.lastChild instanceof Text ? log.removeChild(log.lastChild).data : "";
    log.append((before + this.#undrawn).replace(ESCAPE_CODES, "").replace(OVERWRITTEN, ""));
    this.#undrawn = "";
    let excess = log.textContent.length - MOST_LETTERS;
    if (excess > 0) this.#cut.hidden = false;
    while (excess > 0 && log.firstChild) {
      const text = log.firstChild.textContent ?? "";
      if (text.length <= excess) log.firstChild.remove();
      else log.firstChild.textContent = text.slice(excess);
      excess -= text.length;
    }
    log.parentElement?.scrollTo(0, log.parentElement.scrollHeight);
  }
}

/** @param {{ status: number } | null} end */
function ending(end) {
  if (!end) return "You stopped the program.";
  return end.status ? "The program ended with an error." : "The program has finished.";
}
