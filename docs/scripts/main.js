// Brings to life whatever this page has markers for. Each part is fetched only where it is used.

import { addWhatTheThemeLeavesOut } from "./access.js";
import { drawHandsInProse } from "./cards.js";
import { hasRuntime } from "./runtime.js";

const PARTS = {
  ".kata-editor": "./kata.js",
  ".my-work": "./transfer.js",
  ".blackjack-table": "./table.js",
  ".course-map, .md-nav--primary": "./progress.js",
};

drawHandsInProse();
addWhatTheThemeLeavesOut();

// With no runtime each marker keeps its own text, which gives the terminal's command.
if (hasRuntime) {
  for (const [marker, script] of Object.entries(PARTS)) {
    for (const place of document.querySelectorAll(marker)) {
      import(script).then((part) => part.mount(place));
    }
  }
}
