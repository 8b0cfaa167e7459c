// What every page does: links to its sections, and tables that sort.
"use strict";

/** Makes an element. Strings among its children become text, never markup. */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) element.append(child);
  return element;
}

/** A list that grows by `step` items at a time, so that thousands cost nothing until wanted. */
function paged(items, step, show) {
  const list = make("div");
  const more = make("button", { className: "more" });
  const grow = () => {
    const shown = list.childElementCount;
    list.append(...items.slice(shown, shown + step).map(show));
    const left = items.length - list.childElementCount;
    more.textContent = `Show more (${left} left)`;
    more.hidden = left === 0;
  };
  more.onclick = grow;
  grow();
  return make("div", {}, list, more);
}

/** Keeps some controls' values in the address, so that they survive Back and reload, and can be shared. */
function keepInAddress(controls, show) {
  let shown;
  const read = () => {
    // A link to a section changes only the fragment.
    if (shown === location.search) return;
    shown = location.search;
    show(new URLSearchParams(shown));
  };
  for (const control of controls) {
    control.oninput = () => {
      const query = new URLSearchParams(controls.map((it) => [it.id, it.value]));
      // Each letter of a search is not a step to go back through.
      history[control.type === "search" ? "replaceState" : "pushState"](null, "", `?${query}${location.hash}`);
      read();
    };
  }
  addEventListener("popstate", read);
  read();
}

/** Numbers start with the highest, and text and ranks with the first. Empty cells stay last. */
function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const isText = heading.classList.contains("text");
  const wasSorted = heading.getAttribute("aria-sort");
  const rises = wasSorted ? wasSorted === "descending" : isText || heading.cellIndex === 0;
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", rises ? "ascending" : "descending");

  const cells = [...body.rows].map((row) => row.cells[heading.cellIndex]);
  const byNumber = cells.some((cell) => cell.dataset.order);
  const key = (cell) => (byNumber ? cell.dataset.order : cell.textContent);
  const compare = byNumber ? (a, b) => a - b : new Intl.Collator("en", { numeric: true }).compare;
  cells.sort((a, b) => !key(a) - !key(b) || (key(a) ? compare(key(a), key(b)) * (rises ? 1 : -1) : 0));
  body.append(...cells.map((cell) => cell.parentNode));
}

for (const heading of document.querySelectorAll(".sortable th")) {
  heading.onclick = () => sortBy(heading);
}

const sections = [...document.querySelectorAll("section[id]")];
if (sections.length > 1) {
  const link = (section) => make("a", { href: `#${section.id}` }, section.querySelector("h2").textContent);
  document.querySelector("nav").append(...sections.map(link));
}
