// The browser's storage: small records, each of which is written whole.
//
// A record that cannot be stored is held in memory and there is a warning. One that cannot be
// understood is never written over.

import { element } from "./elements.js";
import { siteRoot } from "./runtime.js";

const FORMAT = 1;
// Two courses may be published side by side on one host.
const PREFIX = `blackjack-katas:${siteRoot.pathname}:`;

const KEEP_IT = "What you write now will be lost when you leave this page, unless you download it.";
const WARNINGS = {
  blocked: `This browser does not let the site store anything. ${KEEP_IT}`,
  full: `This browser's storage is full. ${KEEP_IT}`,
  newer: `Your work was stored by a newer release of this site, and is left as it is. ${KEEP_IT}`,
  damaged: "Some stored work was damaged, and has been set aside. Load your latest zip, if any.",
};

/** @type {Map<string, object>} */
const unstored = new Map();
/** @type {Map<string, keyof typeof WARNINGS>} By the record's name. */
const troubles = new Map();
/** @type {(() => unknown)[]} */
const listeners = [];
let hasAskedToPersist = false;

/**
 * The record of this name, or null.
 * @param {string} name @param {(record: unknown) => boolean} isSound Whether its shape is right.
 */
export function read(name, isSound) {
  if (unstored.has(name)) return unstored.get(name);
  let text;
  try {
    text = localStorage.getItem(PREFIX + name);
  } catch {
    return note(name, "blocked");
  }
  if (text === null) return null;
  const record = parse(text);
  if (record?.format > FORMAT) return note(name, "newer");
  if (record?.format === FORMAT && isSound(record)) return record;
  setAside(name, text);
  return note(name, "damaged");
}

/** Returns whether it was stored. @param {string} name @param {object} record */
export function write(name, record) {
  unstored.set(name, record);
  if (troubles.get(name) !== "newer") {
    try {
      localStorage.setItem(PREFIX + name, JSON.stringify({ ...record, format: FORMAT }));
      unstored.delete(name);
      troubles.delete(name);
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      troubles.set(name, isFull ? "full" : "blocked");
    }
  }
  changed();
  return !unstored.has(name);
}

/** Ask the browser not to erase the work when it is short of room, or after some weeks away. */
export function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

/** Keep something that is not precious until this tab closes. @param {string} name @param {object} value */
export function remember(name, value) {
  try {
    sessionStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // It can be worked out again.
  }
}

/** @param {string} name */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

export function names() {
  /** @type {string[]} */
  let keys = [];
  try {
    keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    // Reading any one record gives the warning.
  }
  return [...new Set([...keys.map((key) => key.slice(PREFIX.length)), ...unstored.keys()])];
}

/** Call `listener` now, and after every change from this tab or another. @param {() => unknown} listener */
export function watch(listener) {
  listeners.push(listener);
  listener();
}

/** An element that shows, and speaks, any trouble with the storage. */
export function warning() {
  const shown = element("p", { class: "storage-warning", role: "alert" });
  watch(() => {
    const text = [...new Set(troubles.values())].map((trouble) => WARNINGS[trouble]).join(" ");
    if (shown.textContent !== text) shown.textContent = text;
  });
  return shown;
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string} text */
function setAside(name, text) {
  try {
    localStorage.setItem(`damaged:${PREFIX}${name}`, text);
  } catch {
    // With no room for a copy, it stays where it is until there is new work to store.
  }
}

/** @param {string} name @param {keyof typeof WARNINGS} trouble */
function note(name, trouble) {
  if (troubles.get(name) !== trouble) {
    troubles.set(name, trouble);
    queueMicrotask(changed);
  }
  return null;
}

function changed() {
  for (const listener of listeners) listener();
}

addEventListener("storage", changed);
addEventListener("pageshow", changed); // The Back button may bring back a page that was frozen.
addEventListener("beforeunload", (event) => {
  if (unstored.size) event.preventDefault();
});
