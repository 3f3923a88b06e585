// A kata's place to work: the editor, Run, the verdict and the hints.

import { check } from "./checking.js";
import { Editor } from "./editor.js";
import { button, element, oneAtATime, statusLine } from "./elements.js";
import { Hints } from "./hints.js";
import { ask, isReady } from "./python.js";
import { courseFolder } from "./runtime.js";
import { warning, watch } from "./store.js";
import { transferControls } from "./transfer.js";
import { drawVerdict } from "./verdict.js";
import { earlierVersions, resetButton } from "./versions.js";
import { edit, standing, workOn } from "./work.js";

const KEYS = "Ctrl-Enter or ⌘-Enter runs. Tab indents. Esc, then Tab, leaves the editor.";

export async function mount(place) {
  const name = place.dataset.kata;
  const response = await fetch(`${courseFolder}${name}.json`);
  if (response.ok) new Desk(name, await response.json()).drawIn(place);
}

class Desk {
  #status = statusLine();
  #verdict = element("div", { class: "verdict-place", "aria-live": "polite", "aria-atomic": true });
  #latest = null; // The code that was last run on this page, and its report.
  #prepared = false;

  constructor(name, { starter, tasks }) {
    this.name = name;
    this.filename = `${name}.py`;
    this.starter = starter;
    this.hints = new Hints(name, tasks);
    this.editor = new Editor({
      label: `Your code for ${this.filename}`,
      describedBy: "editor-keys",
      onEdit: (code) => this.#edit(code),
    });
  }

  drawIn(place) {
    const { say, line } = this.#status;
    const act = oneAtATime(
      (action) => action().catch((error) => say(error.message)),
      () => [runButton, hintButton],
    );
    const run = () => act(() => this.#run());
    const runButton = button("Run", run, { class: "control main" });
    const hintButton = button("Hint", () => act(() => this.#hint()));
    const badge = element("span", { class: "standing" });

    place.replaceChildren(
      element("div", { class: "file" }, element("span", {}, this.filename), badge),
      this.editor.element,
      element(
        "div",
        { class: "controls" },
        runButton,
        hintButton,
        resetButton(this.name, say),
        element("span", { class: "keys", id: "editor-keys" }, KEYS),
      ),
      warning(),
      line,
      this.#verdict,
      this.hints.element,
      earlierVersions(this.name, say),
      transferControls(),
    );
    place.classList.add("live");
    place.addEventListener("keydown", (event) => {
      // Ctrl-S too, since in a terminal it is saving that gets a verdict.
      if ((event.ctrlKey || event.metaKey) && ["Enter", "s"].includes(event.key)) {
        event.preventDefault();
        run();
      }
    });
    watch(() => {
      const shown = this.editor.text;
      this.editor.text = workOn(this.name).code ?? this.starter;
      // A reset, a zip or another tab has replaced the code that the verdict was about.
      if (this.editor.text !== shown) this.#verdict.replaceChildren();
      const { state, words } = standing(this.name);
      badge.dataset.state = state;
      badge.textContent = words;
    });
  }

  #edit(code) {
    edit(this.name, code === this.starter ? null : code);
    this.#prepare();
  }

  // Python loads while the reader is still typing. If that fails, Run will say so.
  #prepare() {
    if (!this.#prepared) ask("prepare", { name: this.name }).catch(() => {});
    this.#prepared = true;
  }

  async #run() {
    const code = this.editor.text;
    this.#status.say(isReady() ? "Running…" : "Loading Python. The first time takes a moment…");
    this.#verdict.setAttribute("aria-busy", true);
    try {
      const report = await check(this.name);
      const goTo = ({ line }) => this.editor.goToLine(line);
      this.#verdict.replaceChildren(drawVerdict(report, this.filename, goTo), this.#wayOn(report));
      this.#latest = { code, report };
      this.#status.say();
      this.#verdict.scrollIntoView({ block: "nearest" });
    } finally {
      this.#verdict.setAttribute("aria-busy", false);
    }
  }

  #wayOn({ results }) {
    const next = document.querySelector('link[rel="next"]')?.href;
    if (results[this.name].status !== "passed") return "";
    const nextKata = next?.includes("/katas/") && element("a", { href: next }, "the next kata");
    const onward = nextKata ? [", or go on to ", nextKata] : [];
    return element("p", { class: "way-on" }, "Compare yours with ours below", ...onward, ".");
  }

  // Which task is in hand depends on the code as it is now, so changed code is run first.
  async #hint() {
    const { code, result } = workOn(this.name);
    if (code !== null || result?.stale) {
      if (this.#latest?.code !== this.editor.text || !result?.task) await this.#run();
      const instead = this.#latest.report.instead_of_a_hint;
      if (instead) return this.#status.say(instead);
    }
    this.#status.say(this.hints.openNext() ? "" : "That was the last hint for this task.");
    this.hints.element.lastElementChild?.scrollIntoView({ block: "nearest" });
  }
}
