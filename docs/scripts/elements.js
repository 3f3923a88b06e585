// Making elements. A string is always added as text, so nothing that code prints can become HTML.

/**
 * `element("p", { class: "note" }, "Hello")`. Children that are false or empty are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  fill(made, ...children);
  return made;
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/** @param {string} label @param {(event: MouseEvent) => unknown} onClick @param {Attributes} attributes */
export function button(label, onClick, attributes = {}) {
  const made = element("button", { type: "button", class: "control", ...attributes }, label);
  made.addEventListener("click", onClick);
  return made;
}

/** For an action that a double click must not do twice. @param {() => unknown} action */
export function once(action) {
  return (/** @type {MouseEvent} */ event) => event.detail > 1 || action();
}

/** The course's own HTML, which was made when the site was built. @param {string} html */
export function prose(html) {
  const made = element("div", { class: "prose" });
  made.innerHTML = html;
  return made;
}

/** Text whose `backticks` mark code, as in the terminal's messages. @param {string} text */
export function withCode(text) {
  const pieces = text.split(/`([^`]+)`/);
  return pieces.map((piece, index) => (index % 2 ? element("code", {}, piece) : piece));
}

/** A line that screen readers speak whenever it changes. */
export function statusLine() {
  const line = element("p", { class: "status", role: "status" });
  /** @type {Say} */
  const say = (text = "") => line.replaceChildren(...withCode(text));
  return { line, say };
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : `${error}`;
}

/**
 * A function that does the action that it is given, unless an earlier one has yet to finish. The
 * controls are only marked as disabled, because a button that really is loses the keyboard's focus.
 * @param {() => Iterable<Element>} controls
 */
export function oneAtATime(controls) {
  let busy = false;
  /** @param {boolean} now */
  const mark = (now) => {
    busy = now;
    for (const control of controls()) control.setAttribute("aria-disabled", `${now}`);
  };
  /** @param {() => Promise<unknown>} action */
  return async (action) => {
    if (busy) return;
    mark(true);
    try {
      await action();
    } finally {
      mark(false);
    }
  };
}
