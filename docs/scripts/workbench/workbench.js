// A kata's workbench: the tasks, the editor and the results, side by side or, on a phone, as tabs.

import { button, element, fill, messageOf, once, oneAtATime, statusLine } from "../elements.js";
import { ask, waiting } from "../python.js";
import { keepOffline } from "../runtime.js";
import { warning } from "../store.js";
import { workOn } from "../work.js";
import { Console } from "./console.js";
import { File } from "./file.js";
import { Prompt } from "./prompt.js";
import { introduction, neighbours, wayOn } from "./signposts.js";
import { Steps } from "./steps.js";
import { Tabs } from "./tabs.js";
import { Tasks } from "./tasks.js";
import { myWork, resetButton } from "./versions.js";

const KEYS = "Ctrl-Enter or ⌘-Enter runs. Tab indents. Esc, then Tab, leaves the editor.";
const WELCOME = "Press Run to check your code. The verdict appears here.";
const WELCOME_TO_THE_HUNT =
  "Write tests of your own, and press Hunt. They must pass on right code, and then they are run " +
  "on planted bugs. How many can you catch? This is optional, and does not use your own solution.";
const LATEST_START_MS = 3000;

export class Workbench {
  #name;
  #status = statusLine();
  #spoken = element("p", { class: "spoken", "aria-live": "polite" });
  #controls = element("div", { class: "controls" });
  /** @type {AbortController | null} */
  #preparing = null;
  #tasks;
  #code;
  #files;
  #panes;
  #fileTabs;
  #resultTabs;

  /**
   * @param {HTMLElement} place @param {string} name @param {KataData} kata
   * @param {import("./editor.js").CodeMirror} codemirror @param {() => void} showWalkthrough
   */
  constructor(place, name, kata, codemirror, showWalkthrough) {
    this.#name = name;
    this.#tasks = new Tasks(name, kata.tasks);
    this.#files = this.#openFiles(kata, codemirror);
    this.#code = this.#files[0];

    const [steps, prompt] = [new Steps(this.#code), new Prompt(this.#code)];
    const terminal = new Console(this.#code, () => {
      this.#panes.choose("Result");
      this.#resultTabs.choose("Console");
    });
    const shown = this.#files.map((file) => file.verdict);
    const verdicts = element("div", {}, ...shown, wayOn(name, kata));
    /** @type {[string, HTMLElement][]} */
    const results = [
      ["Verdict", verdicts],
      ["Steps", steps.element],
      ["Try a call", prompt.element],
      ["Console", terminal.element],
    ];
    for (const [, panel] of results) panel.tabIndex = 0;
    this.#resultTabs = new Tabs("Results", results, (chosen) => {
      if (chosen !== "Verdict") this.#fileTabs.choose(this.#code.tab);
      if (chosen === "Try a call") prompt.open();
      if (chosen === "Console") terminal.open();
      return chosen === "Steps" ? steps.open() : steps.close();
    });

    const editors = this.#files.map((file) => file.editor.element);
    const names = this.#files.map((file) => file.tab);
    this.#fileTabs = new Tabs(
      "Files",
      editors.map((editor, index) => [names[index], editor]),
      () => this.#showFile(),
    );

    const taskPane = pane(
      "task",
      ...introduction(name, kata, showWalkthrough),
      this.#tasks.element,
    );
    taskPane.append(neighbours());
    taskPane.tabIndex = 0;
    const keys = element("p", { class: "keys", id: "editor-keys" }, KEYS);
    const codePane = pane("code", this.#fileTabs.element, ...editors, keys);
    const resultPane = pane("result", this.#resultTabs.element, ...results.map(([, each]) => each));
    this.#panes = new Tabs(
      "Workbench",
      [
        ["Task", taskPane],
        ["Code", codePane],
        ["Result", resultPane],
      ],
      () => this.#tasks.reveal(),
    );

    const bar = element("div", { class: "bar" }, warning(), this.#status.line, this.#controls);
    fill(place, this.#panes.element, taskPane, codePane, bar, resultPane, this.#spoken);
    const watcher = new IntersectionObserver(([seen]) => seen.isIntersecting && this.#prepare());
    watcher.observe(codePane);
    setTimeout(() => this.#prepare(), LATEST_START_MS);
    // A verdict may be drawn while it cannot be seen: after a reload, or behind another tab.
    new ResizeObserver(() => this.#openFile.showAdvice()).observe(verdicts);
    this.#drawControls(kata.is_program ? terminal.start : null);
    this.#showFile();
    this.#tasks.reveal();
    document.addEventListener("keydown", (event) => {
      // Ctrl-S too, since in a terminal it is saving that gets a verdict.
      const isRun = (event.ctrlKey || event.metaKey) && ["Enter", "s"].includes(event.key);
      if (!isRun || place.hidden || place.querySelector("dialog[open]")) return;
      event.preventDefault();
      if (!event.repeat) this.#run(this.#openFile);
    });
  }

  get #openFile() {
    return this.#files.find((file) => file.tab === this.#fileTabs.chosen) ?? this.#code;
  }

  /** @param {KataData} kata @param {import("./editor.js").CodeMirror} codemirror */
  #openFiles({ starter, first_test: firstTest }, codemirror) {
    /** @param {Omit<import("./file.js").Description, "kata" | "onEdit" | "bringToFront">} about */
    const open = (about) =>
      new File(codemirror, {
        ...about,
        kata: this.#name,
        onEdit: () => {
          this.#status.say();
          this.#prepare();
        },
        bringToFront: () => {
          this.#panes.choose("Code");
          this.#fileTabs.choose(about.tab);
        },
      });
    const name = this.#name;
    const label = `Your code for ${name}.py`;
    const code = open({
      name,
      starter,
      label,
      tab: `${name}.py`,
      question: "check",
      action: "Run",
      welcome: WELCOME,
    });
    if (firstTest === null) return [code];
    const tests = open({
      name: `${name}_test`,
      starter: firstTest,
      tab: `Hunt: ${name}_test.py`,
      label: `Your tests of ${name}.py`,
      question: "hunt",
      action: "Hunt",
      welcome: WELCOME_TO_THE_HUNT,
    });
    return [code, tests];
  }

  /** @param {HTMLElement | null} runProgram */
  #drawControls(runProgram) {
    const act = oneAtATime(() => [hint]);
    const hint = button(
      "Hint",
      once(() => act(() => this.#hint())),
    );
    const groups = this.#files.map((file) =>
      element(
        "div",
        { class: "controls", "data-file": file.name },
        button(file.action, () => this.#run(file), { class: "control main" }),
        file === this.#code && runProgram,
        file === this.#code && hint,
        resetButton(file, this.#status.say),
      ),
    );
    fill(this.#controls, ...groups, ...myWork(this.#files));
  }

  #showFile() {
    const open = this.#openFile;
    for (const [index, file] of this.#files.entries()) {
      file.verdict.hidden = file !== open;
      this.#controls.children[index].toggleAttribute("hidden", file !== open);
    }
    if (open !== this.#code) this.#resultTabs.choose("Verdict");
  }

  // Python loads while the task is being read. If that fails, Run will say so.
  // The rest of the site is copied afterwards, so that it does not hold up the first verdict.
  #prepare() {
    if (this.#preparing) return;
    this.#preparing = new AbortController();
    const { signal } = this.#preparing;
    ask("bench.prepare", { name: this.#name }, { signal })
      .catch(() => {
        if (signal.aborted) this.#preparing = null;
      })
      .finally(keepOffline);
  }

  /** @param {File} file */
  async #run(file) {
    this.#preparing?.abort(); // If it has yet to begin, it can wait for the next edit.
    this.#status.say(waiting("Running…"));
    fill(this.#spoken);
    this.#resultTabs.choose("Verdict");
    try {
      const report = await file.run(() => {
        this.#status.say();
        this.#panes.choose("Result");
        file.verdict.parentElement?.scrollTo(0, 0);
      });
      if (report) this.#speak(file.verdict.querySelector(".verdict"));
      return report;
    } catch (error) {
      this.#status.say(messageOf(error));
    }
  }

  // Which task is in hand depends on the code as it is now, so changed code is run first.
  async #hint() {
    const { code, result } = workOn(this.#name);
    if (code !== null || result?.stale) {
      const report = this.#code.report ?? (await this.#run(this.#code));
      if (!report) return;
      if (report.instead_of_a_hint) return this.#status.say(report.instead_of_a_hint);
    }
    this.#panes.choose("Task");
    const { hint, instead } = this.#tasks.openHint();
    this.#status.say(instead);
    this.#speak(hint);
  }

  /** A verdict is drawn several times as it grows, but spoken once. @param {Element | null} [shown] */
  #speak(shown) {
    fill(this.#spoken, shown instanceof HTMLElement && shown.innerText);
  }
}

/** @param {string} kind @param {Child[]} children */
function pane(kind, ...children) {
  return element("div", { class: `pane ${kind}-pane` }, ...children);
}
