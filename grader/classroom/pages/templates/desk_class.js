// The class page of `grader review`. It builds on class.js, which narrows and sorts the table.

const VIEW = `view ${location.pathname}`;
const start = document.getElementById("start");
const usualStart = { href: start.getAttribute("href"), words: start.firstChild.textContent, hidden: start.hidden };

const listed = () => [...body.querySelectorAll("tr:not([hidden]) .who a")];
const isNarrowed = () => controls.some((control) => control.value) || document.querySelector("[aria-sort]") !== null;

function act(action, fields) {
  exclusively(async () => {
    const address = await post(action, fields).catch((error) => {
      if (error.status === STALE) error.message += " Reload this page first.";
      throw error;
    });
    location.assign(address);
  });
}

// A student who is opened from a narrowed table is one of a list to work through. The way back finds the same table.
function openStudent(link) {
  const fromTable = link.closest("tbody") || (link === start && isNarrowed());
  const students = fromTable && isNarrowed() ? listed().map((one) => one.getAttribute("href")) : [];
  remember();
  sessionStorage.setItem(VIEW, JSON.stringify({ state: history.state, fromTable: Boolean(fromTable) }));
  exclusively(async () => {
    await post("choose", { students: students.join(" ") });
    location.assign(link.getAttribute("href"));
  });
}

// With a narrowed table, the start is its first student, or the one after the student who was opened last.
function aimStart() {
  const links = listed();
  const next = links[links.findIndex((link) => link.closest(".last-opened")) + 1] ?? links[0];
  const aim = isNarrowed() && next ? { href: next.getAttribute("href"), words: "Go through the table" } : usualStart;
  start.setAttribute("href", aim.href);
  start.firstChild.textContent = aim.words;
  start.hidden = aim.hidden ?? false;
}

function comeBack() {
  const view = JSON.parse(sessionStorage.getItem(VIEW));
  if (view) {
    recall(view.state);
    narrow();
    remember();
  }
  const last = listed().find((link) => link.getAttribute("href") === sessionStorage.getItem(LAST_OPENED));
  if (view?.fromTable && last) {
    last.closest("tr").classList.add("last-opened");
    last.scrollIntoView({ block: "center" });
  }
  if (location.hash === "#find") toFind();
  sessionStorage.removeItem(VIEW);
}

// The key finds any student, whatever the table was narrowed to.
function toFind() {
  for (const control of controls) control.value = "";
  narrow();
  find.scrollIntoView();
  find.focus();
}

for (const button of document.querySelectorAll("[data-do]")) {
  const fields = { ...button.dataset, student: "", seen: JSON.parse(button.dataset.seen ?? "{}") };
  button.addEventListener("click", () => act(button.dataset.do, fields));
}
addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="student-"]');
  if (!link || event.ctrlKey || event.metaKey) return aimStart();
  event.preventDefault();
  openStudent(link);
});
addEventListener("input", aimStart);
find.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && listed().length) openStudent(listed()[0]);
});
document.getElementById("to-find").addEventListener("click", toFind);
document.getElementById("share").addEventListener("submit", (event) => {
  event.preventDefault();
  act("share", Object.fromEntries(new FormData(event.target)));
});
comeBack();
aimStart();
