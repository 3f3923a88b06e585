// Marked lines in an editor. A mark stays with its line while the text around it is edited.

const TITLES = {
  suspect: "Look at this line",
  tip: "A tip is about this line",
  step: "",
  place: "",
};

/** @typedef {{ line: number, kind: keyof typeof TITLES }} AnyMark */

export class Marks {
  #codemirror;
  #effect;

  /** @param {import("./editor.js").CodeMirror} codemirror */
  constructor(codemirror) {
    const { Decoration, EditorView, StateEffect, StateField } = codemirror;
    this.#codemirror = codemirror;
    /** @type {import("@codemirror/state").StateEffectType<import("@codemirror/view").DecorationSet>} */
    this.#effect = StateEffect.define();
    this.extension = StateField.define({
      create: () => Decoration.none,
      update: (marks, { changes, effects }) =>
        effects.find((effect) => effect.is(this.#effect))?.value ?? marks.map(changes),
      provide: (field) => EditorView.decorations.from(field),
    });
  }

  /** @param {import("@codemirror/view").EditorView} view @param {AnyMark[]} marks */
  set(view, marks) {
    const { Decoration } = this.#codemirror;
    const { doc } = view.state;
    const ranges = marks
      .filter(({ line }) => line >= 1 && line <= doc.lines)
      .map(({ line, kind }) => {
        const spec = { class: `marked-${kind}`, attributes: { title: TITLES[kind] }, line };
        return Decoration.line(spec).range(doc.line(line).from);
      });
    view.dispatch({ effects: this.#effect.of(Decoration.set(ranges, true)) });
  }

  /**
   * The line that had this number when it was marked, wherever it is now.
   * @param {import("@codemirror/view").EditorView} view @param {number} number
   */
  find(view, number) {
    const { doc } = view.state;
    for (const mark = view.state.field(this.extension).iter(); mark.value; mark.next()) {
      if (mark.value.spec.line === number) return doc.lineAt(mark.from);
    }
    return doc.line(Math.min(Math.max(number, 1), doc.lines));
  }
}
