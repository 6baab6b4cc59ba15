"use strict";

// The class page: narrowing and sorting the table, keeping that over a reload, and making commands ready to copy.

const body = document.querySelector("tbody");
const headings = [...document.querySelectorAll("thead th")];
const find = document.getElementById("find");
const filter = document.getElementById("filter");
const lowest = document.getElementById("lowest");
const highest = document.getElementById("highest");
const controls = [find, filter, lowest, highest];
const folds = [...document.querySelectorAll("details[id]")];
const collator = new Intl.Collator(undefined, { numeric: true });

// Unicode takes é apart into e and an accent, but not these.
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ŧ: "t", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th", "’": "'" };

// Drops accents and capitals, so that "jose" finds "José".
const folded = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/[^ -~]/g, (letter) => PLAIN[letter] ?? letter);

const students = [...body.rows].map((row) => ({
  row,
  filters: row.dataset.filters.split(" "),
  score: parseFloat(row.dataset.score),
  text: folded([row.dataset.find, ...[...row.cells].map((cell) => cell.textContent)].join(" ")),
}));

// Someone with no score is in no range.
function inRange(score) {
  return (!lowest.value || score >= lowest.valueAsNumber) && (!highest.value || score <= highest.valueAsNumber);
}

function narrow() {
  // Words are found in any order, so "family, given" finds "given family".
  const words = folded(find.value).split(/[\s,]+/);
  let shown = 0;
  for (const { row, filters, score, text } of students) {
    const chosen = !filter.value || filters.includes(filter.value);
    const kept = chosen && inRange(score) && words.every((word) => text.includes(word));
    row.hidden = !kept;
    shown += kept;
  }
  document.getElementById("showing").textContent =
    `Showing ${shown.toLocaleString("en")} of ${students.length.toLocaleString("en")}`;
}

function compare(a, b) {
  return typeof a === "number" ? a - b : collator.compare(a, b);
}

function sortBy(heading, order) {
  const direction = order === "ascending" ? 1 : -1;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", order);
  const keyed = students.map(({ row }) => {
    const cell = row.cells[heading.cellIndex];
    return { row, key: "rank" in cell.dataset ? Number(cell.dataset.rank) : cell.textContent.trim() };
  });
  // Empty cells go last in both directions.
  keyed.sort((a, b) => (a.key === "") - (b.key === "") || direction * compare(a.key, b.key));
  body.replaceChildren();
  for (const { row } of keyed) body.append(row);
}

// Stores the table's state and what is unfolded, so that Back or a reload finds the page, and the place, as they were.
function remember() {
  const sorted = document.querySelector("[aria-sort]");
  const state = {
    values: controls.map((control) => control.value),
    column: sorted?.cellIndex,
    order: sorted?.getAttribute("aria-sort"),
    open: Object.fromEntries(folds.map((fold) => [fold.id, fold.open])),
  };
  history.replaceState(state, "");
}

function recall(state) {
  controls.forEach((control, index) => (control.value = state.values[index]));
  // An override may have left the remembered choice with nobody, and then it is gone from the list.
  if (filter.selectedIndex < 0) filter.value = "";
  if (headings[state.column]) sortBy(headings[state.column], state.order);
  for (const fold of folds) fold.open = state.open[fold.id] ?? fold.open;
}

// The page's folder as a shell takes it, so that a command works from anywhere. Null where it cannot be told.
function ownFolder() {
  if (location.protocol !== "file:" || location.host) return null;
  let path;
  try {
    path = decodeURIComponent(location.pathname.replace(/\/[^/]*$/, ""));
  } catch {
    return null;
  }
  if (/^\/[A-Za-z]:/.test(path)) return `"${path.slice(1)}"`;
  return /^[\w/.-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

function completeCommands() {
  const folder = ownFolder();
  if (folder) {
    for (const span of document.querySelectorAll(".folder")) span.textContent = folder;
    for (const advice of document.querySelectorAll(".where-to-run")) advice.remove();
  }
  for (const command of document.querySelectorAll(".command code")) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Copy" });
    button.addEventListener("click", () => copy(command, button));
    command.after(button);
  }
}

// Where the browser refuses the clipboard, the command is left selected for Ctrl-C.
function copy(command, button) {
  getSelection().selectAllChildren(command);
  navigator.clipboard?.writeText(command.textContent).then(
    () => {
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy"), 1500);
    },
    () => {},
  );
}

for (const heading of headings) {
  heading.addEventListener("click", () => {
    sortBy(heading, heading.getAttribute("aria-sort") === "ascending" ? "descending" : "ascending");
    remember();
  });
}
for (const control of controls) {
  control.addEventListener("input", () => {
    narrow();
    remember();
  });
}
for (const link of document.querySelectorAll("[data-filter]")) {
  link.addEventListener("click", () => {
    for (const control of controls) control.value = "";
    filter.value = link.dataset.filter;
    narrow();
  });
}
for (const fold of folds) fold.addEventListener("toggle", remember);
// A link within the page starts a new entry in the history, which has no state yet.
addEventListener("popstate", remember);
if (history.state?.values) recall(history.state);
completeCommands();
document.querySelector(".controls").hidden = false;
narrow();
