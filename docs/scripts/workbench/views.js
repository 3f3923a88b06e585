// A kata's page has two views, the walkthrough and the workbench. Each keeps its place.
//
// An address that points into the text, as a heading's link or a search result does, opens the
// walkthrough. Any other opens the workbench. A reload or Back comes back to the view that was left.

import { button } from "../elements.js";
import { kataAt } from "../runtime.js";

// The theme's keys, which someone who believes that they are in the editor would type.
const TURNING_THE_PAGE = ["n", "p", ".", ","];

export class Views {
  #bench;
  #onBench;
  #place = history.state?.place ?? 0; // How far the walkthrough was scrolled.
  #switch = button("", () => this.show(!this.isBench), { class: "view-switch" });
  isBench = false;

  /** @param {HTMLElement} bench @param {() => void} onBench Called whenever it is shown. */
  constructor(bench, onBench) {
    this.#bench = bench;
    this.#onBench = onBench;
    document.querySelector(".md-header__title")?.after(this.#switch);
    document.querySelector("main")?.prepend(bench);
    addEventListener("hashchange", () => this.#followAddress());
    document.addEventListener("click", (event) => this.#followLink(event));
    document.addEventListener("keydown", (event) => {
      if (this.isBench && TURNING_THE_PAGE.includes(event.key)) event.stopPropagation();
    });
    this.#draw(history.state?.isBench ?? !pointsIntoTheText());
  }

  /** @param {boolean} isBench */
  show(isBench) {
    if (isBench === this.isBench) return;
    const hadFocus = document.querySelector("main")?.contains(document.activeElement);
    if (isBench) this.#place = scrollY;
    this.#draw(isBench);
    scrollTo(0, isBench ? 0 : this.#place);
    if (hadFocus) this.#switch.focus({ preventScroll: true });
    history.replaceState({ isBench, place: this.#place }, "");
  }

  /** @param {boolean} isBench */
  #draw(isBench) {
    this.isBench = isBench;
    this.#bench.hidden = !isBench;
    this.#switch.textContent = isBench ? "Walkthrough" : "Workbench";
    document.documentElement.dataset.view = isBench ? "workbench" : "walkthrough";
    if (isBench) this.#onBench();
  }

  #followAddress() {
    this.show(history.state?.isBench ?? !pointsIntoTheText());
    if (!this.isBench) document.querySelector(":target")?.scrollIntoView();
  }

  /** @param {MouseEvent} event */
  #followLink(event) {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link) return;
    if (this.isBench && link.matches(".md-skip")) {
      event.preventDefault();
      this.#bench.querySelector("h1")?.focus();
    } else if (this.isBench && link.href === location.href && link.hash) {
      this.show(false); // The address stays the same, so there will be no `hashchange`.
    } else if (!this.isBench && kataAt(link) && !link.hash) {
      link.hash = "walkthrough"; // Someone who is reading goes on reading.
    }
  }
}

function pointsIntoTheText() {
  return location.hash !== "" || new URLSearchParams(location.search).has("h");
}
