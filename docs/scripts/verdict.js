// Drawing a verdict from its blocks, which katas/verdict/blocks.py defines.

import { button, element, withCode } from "./elements.js";

const line = (role, ...content) => element("div", { class: `line ${role}` }, ...content);

function drawValue({ label, text, mark, is_right, of }, above, below) {
  const isFirst = of && of !== above?.of;
  if (isFirst && of !== below?.of && is_right && label !== "expected") {
    return [line("right", `${of} is ${text}, as expected`)];
  }
  const letters = [...text]; // Python counts characters, and JavaScript does not.
  const part = (start, end) => letters.slice(start, end).join("");
  const marked = mark ? [part(0, mark[0]), element("mark", {}, part(...mark)), part(mark[1])] : [text];
  const row = line(is_right ? "right" : "wrong", `${label.padEnd(10)} `, ...marked);
  return isFirst ? [line("code", of), row] : [row];
}

/** `goTo` is given a place in the file on this page. */
export function drawVerdict({ blocks }, filename, goTo) {
  const placeName = (place) => {
    const name = `${place.file}, line ${place.line}`;
    if (place.file !== filename) return name;
    return button(name, () => goTo(place), { class: "link", title: "Go to this line" });
  };
  const drawers = {
    heading: ({ title, score }) => [element("span", {}, title), " ", element("span", {}, score)],
    sentence: ({ text, tone }) => [line(tone, ...withCode(text))],
    bullets: ({ sentences }) => sentences.map((text) => line("prose", ...withCode(`- ${text}`))),
    case: ({ source }) => source.split("\n").map((text) => line("code", text)),
    values: ({ rows }) =>
      rows.flatMap((row, index) => drawValue(row, rows[index - 1], rows[index + 1])),
    code_line: ({ place, caption, is_suspect }) => [
      line(is_suspect ? "mistake" : "note", `${caption} `, placeName(place)),
      line("code", place.code.trim()),
    ],
    listing: ({ caption, lines }) => [
      caption && line("note", caption),
      ...lines.map((text) => line("code", text)),
    ],
  };
  const draw = (block) => element("div", { class: block.kind }, ...drawers[block.kind](block));
  return element("div", { class: `verdict ${blocks[0].status}` }, ...blocks.map(draw));
}
