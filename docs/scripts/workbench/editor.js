// The editor, which is CodeMirror.

import { element } from "../elements.js";
import { toolsFolder } from "../runtime.js";
import { Marks } from "./marks.js";

/** @typedef {typeof import("../../../katas/publishing/pins/codemirror.js")} CodeMirror */

const AN_HOUR_MS = 3_600_000;

// Coming back from another window gives the editor the focus too.
let isTabbing = false;
addEventListener(
  "keydown",
  ({ key, altKey, ctrlKey, metaKey }) => {
    isTabbing = key === "Tab" && !(altKey || ctrlKey || metaKey);
  },
  true,
);
for (const ending of ["focusin", "keyup", "blur"]) {
  addEventListener(ending, () => {
    isTabbing = false;
  });
}

/** @returns {Promise<CodeMirror>} */
export function loadCodeMirror() {
  return import(`${toolsFolder}codemirror.js`);
}

export class Editor {
  #codemirror;
  #view;
  #verdictMarks;
  #stepMarks;
  #isUndoing = false;

  /**
   * @param {CodeMirror} codemirror @param {string} label @param {string} text
   * @param {(text: string, beginsToUndo: boolean) => void} onEdit Hears of the reader's changes.
   */
  constructor(codemirror, label, text, onEdit) {
    this.#codemirror = codemirror;
    this.#verdictMarks = new Marks(codemirror);
    this.#stepMarks = new Marks(codemirror);
    this.element = element("div", { class: "editor" });
    const extensions = [
      ...basics(codemirror, label),
      this.#verdictMarks.extension,
      this.#stepMarks.extension,
      codemirror.EditorView.updateListener.of(({ transactions }) => {
        const typed = transactions.filter((one) => one.docChanged && !one.isUserEvent("replace"));
        if (!typed.length) return;
        const wasUndoing = this.#isUndoing;
        this.#isUndoing = typed.some((one) => one.isUserEvent("undo"));
        onEdit(this.text, this.#isUndoing && !wasUndoing);
      }),
    ];
    this.#view = new codemirror.EditorView({ doc: text, extensions, parent: this.element });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** Only the part that differs is replaced, so that the cursor and the scroll stay where they are. */
  set text(text) {
    const old = this.text;
    const wanted = text.replace(/\r\n?/g, "\n");
    if (wanted === old) return;
    const oldLines = old.split("\n");
    const same = wanted.split("\n").findIndex((line, index) => line !== oldLines[index]);
    const from = oldLines.slice(0, Math.max(same, 0)).join("\n").length;
    this.#view.dispatch({
      changes: { from, to: old.length, insert: wanted.slice(from) },
      annotations: this.#codemirror.isolateHistory.of("full"),
      userEvent: "replace",
    });
    this.mark([]);
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    this.#verdictMarks.set(this.#view, marks);
  }

  /** Light one line and bring it into view, or with no line, put the light out. @param {number} [line] */
  light(line) {
    this.#stepMarks.set(this.#view, line ? [{ line, kind: "step" }] : []);
    if (line) this.#reveal(this.#stepMarks.find(this.#view, line).from, "nearest");
  }

  /** Bring a line of the latest verdict into view. @param {number} number */
  reveal(number) {
    this.#reveal(this.#verdictMarks.find(this.#view, number).from, "nearest");
  }

  /** Put the cursor on a line of the latest verdict. @param {number} number */
  goToLine(number) {
    const anchor = this.#verdictMarks.find(this.#view, number).to;
    this.#view.dispatch({ selection: { anchor } });
    this.#reveal(anchor, "center");
    this.#view.focus();
    this.#view.setTabFocusMode(false);
  }

  /** @param {number} position @param {"nearest" | "center"} y */
  #reveal(position, y) {
    const effects = this.#codemirror.EditorView.scrollIntoView(position, { y, yMargin: 60 });
    this.#view.dispatch({ effects });
  }
}

/** @param {CodeMirror} codemirror @param {string} label */
function basics(codemirror, label) {
  const { EditorView, keymap, defaultKeymap, historyKeymap, indentWithTab } = codemirror;
  // The page runs the code on Ctrl-Enter, which would otherwise add a line as well.
  const keys = defaultKeymap.filter(({ key }) => key !== "Mod-Enter");
  return [
    codemirror.pythonLanguage,
    codemirror.syntaxHighlighting(codemirror.classHighlighter),
    codemirror.lineNumbers(),
    codemirror.highlightActiveLineGutter(),
    codemirror.bracketMatching(),
    codemirror.history(),
    codemirror.indentOnInput(),
    // Python refuses spaces among tabs, which a starter or a loaded file may have.
    codemirror.indentUnit.compute(["doc"], ({ doc }) => (/^\t/m.test(`${doc}`) ? "\t" : "    ")),
    EditorView.lineWrapping,
    hangingIndents(codemirror),
    keymap.of([...keys, ...historyKeymap, indentWithTab]),
    EditorView.contentAttributes.of({
      "aria-label": label,
      "aria-describedby": "editor-keys",
      tabindex: "0",
    }),
    // Someone who is only tabbing through the page goes on through. Any other key ends that.
    EditorView.domEventHandlers({
      focus: (_, view) => view.setTabFocusMode(isTabbing && AN_HOUR_MS),
      click: (_, view) => view.setTabFocusMode(false),
      // CodeMirror's own Esc lasts only two seconds, and does not work while text is selected.
      keyup: ({ key }, view) => {
        if (key === "Escape") view.setTabFocusMode(AN_HOUR_MS);
      },
    }),
  ];
}

/**
 * The rest of a long line hangs further in than its start, so that blocks can still be seen.
 * @param {CodeMirror} codemirror
 */
function hangingIndents({ Decoration, EditorView }) {
  return EditorView.decorations.compute(["doc"], ({ doc }) => {
    const lines = Array.from({ length: doc.lines }, (_, index) => doc.line(index + 1));
    const ranges = lines.map(({ text, from }) => {
      const style = `--indent: ${Math.min(text.search(/[^ ]|$/), 20)}ch`;
      return Decoration.line({ attributes: { style } }).range(from);
    });
    return Decoration.set(ranges);
  });
}
