// Drawing the blocks of a verdict, which katas/verdict/blocks.py defines.

import { button, element, withCode } from "./elements.js";

/** @typedef {{ filename: string, goToLine: (line: number) => void }} OpenFile */

/** A line of `file` becomes a button that goes there. @param {Block[]} blocks @param {OpenFile} [file] */
export function drawBlocks(blocks, file) {
  const status = blocks[0]?.kind === "heading" ? `verdict ${blocks[0].status}` : "";
  const drawn = blocks.map((block) => element("div", { class: block.kind }, ...draw(block, file)));
  return element("div", { class: `blocks ${status}` }, ...drawn);
}

/** @param {Block} block @param {OpenFile} [file] @returns {Child[]} */
function draw(block, file) {
  switch (block.kind) {
    case "heading":
      return [element("span", {}, ...withCode(block.title)), " ", element("span", {}, block.score)];
    case "sentence":
      return [line(block.tone, ...withCode(block.text))];
    case "bullets":
      return [list(block.sentences.map(withCode))];
    case "case":
      return [drawSetup(block.setup), ...code(block.source)];
    case "values":
      return block.rows.flatMap((row, at, rows) => drawValue(row, rows[at - 1]));
    case "code_line": {
      const { place, caption, is_suspect: isSuspect } = block;
      const name = `${place.file}, line ${place.line}`;
      const link = linkTo(name, place.line, place.file === file?.filename ? file : undefined);
      return [line(isSuspect ? "mistake" : "note", `${caption} `, link), drawCode(place)];
    }
    case "listing":
      return [
        block.caption && line("note", block.caption),
        ...block.lines.map((text) => line("code", text)),
      ];
    case "tips": {
      const tips = block.tips.map((tip) => [
        linkTo(`Line ${tip.line}`, tip.line, file),
        ...withCode(`: ${tip.says}`),
      ]);
      return [line("prose", block.text), list(tips)];
    }
  }
}

/** Imports alone tell nothing. @param {string} setup */
function drawSetup(setup) {
  const lines = setup.split("\n");
  if (lines.every((text) => /^(from |import |\s|\)|$)/.test(text))) return null;
  const summary = element("summary", {}, "The lines before");
  return element("details", { class: "setup" }, summary, ...code(setup));
}

/**
 * If a long case or value would push the advice out of sight, each gets a small box that scrolls.
 * @param {HTMLElement} verdict @param {Element} pane
 */
export function bringAdviceIntoView(verdict, pane) {
  const mistake = ".sentence:has(.mistake)";
  const remark = ".sentence:not(:has(.note))";
  const onTheLine = `${mistake}, :is(.code_line, .code_line + .values, ${mistake}) + ${remark}`;
  const advice = [onTheLine, `.verdict:not(.passed) > ${remark}`]
    .map((selector) => [...verdict.querySelectorAll(selector)].at(-1))
    .find(Boolean);
  const bottom = (/** @type {Element} */ box) => box.getBoundingClientRect().bottom;
  if (!advice || bottom(advice) <= bottom(pane)) return;
  for (const box of verdict.querySelectorAll(":is(.case, .listing, .value > :last-child)")) {
    box.classList.add("tight");
    if (box.scrollHeight > box.clientHeight) box.setAttribute("tabindex", "0");
    const mark = box.querySelector("mark");
    box.scrollTop = mark ? mark.offsetTop - box.clientHeight / 3 : box.scrollHeight;
  }
  advice.scrollIntoView({ block: "nearest" });
}

/** @param {string} role @param {Child[]} content */
function line(role, ...content) {
  return element("div", { class: `line ${role}` }, ...content);
}

/** @param {string} source */
function code(source) {
  return source.split("\n").map((text) => line("code", text));
}

/** @param {Child[][]} items */
function list(items) {
  return element("ul", {}, ...items.map((item) => element("li", {}, ...item)));
}

/** @param {string} name @param {number} number @param {OpenFile} [file] */
function linkTo(name, number, file) {
  const attributes = { class: "link", title: "Go to this line" };
  return file ? button(name, () => file.goToLine(number), attributes) : name;
}

/** @param {Place} place */
function drawCode({ code, column }) {
  const margin = code.length - code.trimStart().length;
  if (column === null || column < margin) return code.trim() && line("code", code.trim());
  return line("code", ...marked(`${code.trim()} `, [column - margin, column - margin + 1]));
}

/** @param {Value} value @param {Value} [above] */
function drawValue({ label, text, mark, is_right: isRight, of }, above) {
  const isFirst = of && of !== above?.of;
  const row = line(
    `value ${isRight ? "right" : "wrong"}`,
    element("span", {}, `${label} `),
    element("span", {}, ...marked(text, mark)),
  );
  return isFirst ? [line("code", of), row] : [row];
}

/** @param {string} text @param {[number, number] | null} span */
function marked(text, span) {
  if (!span) return [text];
  const letters = [...text]; // Python counts characters, and JavaScript does not.
  /** @param {number} start @param {number} [end] */
  const part = (start, end) => letters.slice(start, end).join("");
  return [part(0, span[0]), element("mark", {}, part(...span)), part(span[1])];
}
