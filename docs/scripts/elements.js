// Making elements. A string is always added as text, so nothing that code prints can become HTML.

/** `element("p", { class: "note" }, "Hello")`. Children that are false or empty are left out. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter(Boolean));
  return made;
}

export function button(label, onClick, attributes = {}) {
  const made = element("button", { type: "button", class: "control", ...attributes }, label);
  made.addEventListener("click", onClick);
  return made;
}

/** Text whose `backticks` mark code, as in the terminal's messages. */
export function withCode(text) {
  const pieces = text.split(/`([^`]+)`/);
  return pieces.map((piece, index) => (index % 2 ? element("code", {}, piece) : piece));
}

/** A line that screen readers speak whenever it changes. */
export function statusLine() {
  const line = element("p", { class: "status", role: "status" });
  const say = (text = "") => line.replaceChildren(...withCode(text));
  return { line, say };
}

/**
 * A handler that ignores presses until `action` has finished. The controls are only marked as
 * disabled, because a button that really is loses the keyboard's focus.
 */
export function oneAtATime(action, controls) {
  let busy = false;
  const mark = (now) => {
    busy = now;
    for (const control of controls()) control.setAttribute("aria-disabled", now);
  };
  return async (...details) => {
    if (busy) return;
    mark(true);
    try {
      await action(...details);
    } finally {
      mark(false);
    }
  };
}
