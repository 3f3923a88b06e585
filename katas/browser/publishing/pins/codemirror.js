// The parts of CodeMirror that docs/scripts/editor.js uses. `kata site` bundles them into one file.

export { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
export { pythonLanguage } from "@codemirror/lang-python";
export { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
export { syntaxHighlighting } from "@codemirror/language";
export { EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
export { classHighlighter } from "@lezer/highlight";
