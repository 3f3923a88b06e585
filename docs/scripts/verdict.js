// Drawing a verdict from its blocks, which katas/verdict/blocks.py defines.

import { button, element, withCode } from "./elements.js";

const line = (role, ...content) => element("div", { class: `line ${role}` }, ...content);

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
      rows.map((row) => line(row.is_right ? "right" : "wrong", `${row.label.padEnd(10)} `, row.text)),
    code_line: ({ place }) => [line("note", placeName(place)), line("code", place.code.trim())],
    listing: ({ caption, lines }) => [
      caption && line("note", caption),
      ...lines.map((text) => line("code", text)),
    ],
  };
  const draw = (block) => element("div", { class: block.kind }, ...drawers[block.kind](block));
  return element("div", { class: `verdict ${blocks[0].status}` }, ...blocks.map(draw));
}
