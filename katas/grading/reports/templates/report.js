// Sorts the heat map by the column whose heading is pressed. A second press reverses the order.
const table = document.querySelector(".map");
const headings = [...table.tHead.rows[0].cells];
const rows = [...table.tBodies[0].rows];
const collator = new Intl.Collator(undefined, { numeric: true });

function compare(one, other) {
  if ("value" in one.dataset) return one.dataset.value - other.dataset.value;
  return collator.compare(one.textContent, other.textContent);
}

headings.forEach((heading, column) => {
  heading.addEventListener("click", () => {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const each of headings) each.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const sorted = [...rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column]));
    table.tBodies[0].append(...sorted);
  });
});
