// What the theme leaves out for people who use a keyboard or a screen reader.

export function addWhatTheThemeLeavesOut() {
  document.querySelector(".md-search")?.setAttribute("aria-label", "Search");

  // On a narrow screen these two open the menu and the search, and a <label> takes no focus.
  for (const [target, name] of Object.entries({ __drawer: "Menu", __search: "Search" })) {
    const opener = document.querySelector(`.md-header__button[for="${target}"]`);
    if (!(opener instanceof HTMLElement)) continue;
    opener.tabIndex = 0;
    opener.title = name;
  }

  // The theme puts wide tables into scrolling boxes only after this script has run.
  addEventListener("load", focusWhatScrolls);
}

// Arrow keys can scroll only what can take the focus.
function focusWhatScrolls() {
  const watcher = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    }
  });
  for (const box of document.querySelectorAll(".md-typeset__scrollwrap, .md-typeset pre > code")) {
    watcher.observe(box);
  }
}
