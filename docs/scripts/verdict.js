// Drawing a verdict: the terminal's own lines, each with a role that the styles colour.

import { button, element, withCode } from "./elements.js";

const PROSE = ["prose", "mistake", "note"];

/** `goTo` is given the verdict's place, if that is in the file on this page. */
export function drawVerdict({ lines, place }, filename, goTo) {
  const [heading, ...body] = lines;
  const [, title, score] = heading.text.match(/^(.*\S) {2,}(.*)$/);
  const placeText = place?.file === filename && `${place.file}, line ${place.line}`;

  const drawLine = ({ text, role }) => {
    const content = role === "paste" ? text : text.slice(2); // The terminal's margin.
    const line = element("div", { class: `line ${role}` });
    if (content === placeText) {
      line.append(button(content, () => goTo(place), { class: "link", title: "Go to this line" }));
    } else {
      line.append(...(PROSE.includes(role) ? withCode(content) : [content]));
    }
    return line;
  };

  const parts = [element("span", {}, title), " ", element("span", {}, score)];
  return element(
    "div",
    { class: `verdict ${heading.role}` },
    element("div", { class: "heading" }, ...parts),
    ...body.map(drawLine),
  );
}
