// The editor. It starts as a plain text box, and becomes CodeMirror when it is first used.

import { element } from "./elements.js";
import { toolsFolder } from "./runtime.js";

const AN_HOUR_MS = 3_600_000;

export class Editor {
  #box; // The plain text box, which stays if CodeMirror cannot be fetched.
  #view = null;
  #upgrading = null;
  #passingThrough = false;
  #attributes;
  #onEdit;

  /** `onEdit` is given the text after each change that the reader makes. */
  constructor({ label, describedBy, onEdit }) {
    this.#onEdit = onEdit;
    this.#attributes = { "aria-label": label, "aria-describedby": describedBy, translate: "no" };
    const plain = { spellcheck: false, autocapitalize: "off", autocorrect: "off", wrap: "off" };
    this.#box = element("textarea", { ...this.#attributes, ...plain });
    this.#box.addEventListener("input", () => onEdit(this.text));
    // Not on focus, because a click has then yet to say where the cursor goes.
    for (const kind of ["click", "keyup", "input"]) {
      this.#box.addEventListener(kind, ({ key }) => {
        this.#passingThrough = key === "Tab" || (key === "Shift" && this.#passingThrough);
        this.#upgrade();
      });
    }
    this.element = element("div", { class: "editor" }, this.#box);
  }

  get text() {
    return this.#view ? this.#view.state.doc.toString() : this.#box.value;
  }

  set text(text) {
    if (text === this.text) return;
    if (this.#view) {
      const changes = { from: 0, to: this.#view.state.doc.length, insert: text };
      this.#view.dispatch({ changes, userEvent: "replace" });
    } else {
      this.#box.value = text;
      this.#box.rows = text.split("\n").length;
    }
  }

  async goToLine(number) {
    await this.#upgrade();
    if (!this.#view) return this.#box.focus();
    const { doc } = this.#view.state;
    const anchor = doc.line(Math.min(number, doc.lines)).to;
    this.#view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.#view.focus();
    this.#view.setTabFocusMode(false);
  }

  #upgrade() {
    this.#upgrading ??= import(`${toolsFolder}codemirror.js`).then(
      (codemirror) => this.#replaceBox(codemirror),
      (error) => console.warn(error),
    );
    return this.#upgrading;
  }

  #replaceBox(codemirror) {
    const box = this.#box;
    const hadFocus = document.activeElement === box;
    this.#view = new codemirror.EditorView({
      doc: box.value,
      selection: { anchor: box.selectionStart, head: box.selectionEnd },
      extensions: this.#extensions(codemirror),
    });
    const { scrollTop } = box;
    box.replaceWith(this.#view.dom);
    this.#view.scrollDOM.scrollTop = scrollTop;
    if (hadFocus) this.#view.focus();
    if (!this.#passingThrough) this.#view.setTabFocusMode(false);
  }

  #extensions(codemirror) {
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
      codemirror.indentUnit.of("    "),
      keymap.of([...keys, ...historyKeymap, indentWithTab]),
      EditorView.contentAttributes.of({ ...this.#attributes, tabindex: "0" }),
      // Someone who is only tabbing through the page goes on through. Any other key ends that.
      EditorView.domEventHandlers({
        focus: (_, view) => view.setTabFocusMode(AN_HOUR_MS),
        click: (_, view) => view.setTabFocusMode(false),
        // CodeMirror's own Esc lasts only two seconds, and does not work while text is selected.
        keyup: ({ key }, view) => {
          if (key === "Escape") view.setTabFocusMode(AN_HOUR_MS);
        },
      }),
      EditorView.updateListener.of(({ transactions }) => {
        const typed = transactions.some((one) => one.docChanged && !one.isUserEvent("replace"));
        if (typed) this.#onEdit(this.text);
      }),
    ];
  }
}
