// A student's screen in `grader review`. The server makes every page; this puts the next one in place of the last.

const rubricRows = () => [...document.querySelectorAll("#rubric .item")];
const field = (within, name) => within.querySelector(`[name="${name}"]`);
const inputsOf = (rows) => rows.flatMap((row) => [field(row, "points"), field(row, "comment")]);
const decisionFields = () => [field(document, "score"), field(document, "reason")];

// Only points that were typed over the marks now on the screen are saved in passing. A draft may be older than those.
let rubricIsTouched = false;

async function show(address, { remember = true } = {}) {
  await draftKept();
  if (!address.startsWith("student-")) return location.assign(address);
  const page = new DOMParser().parseFromString(await (await request(address)).text(), "text/html");
  await draftKept();
  const isSame = address === screenData().student;
  const place = { line: currentLine()?.id, scroll: scrollY, writing: commentBox()?.dataset.writing };
  // Something may have been typed while the page was on its way.
  if (isSame) page.querySelector(".desk").dataset.draft = JSON.stringify(draft);
  document.title = page.title;
  document.body.replaceWith(page.body);
  if (isSame) {
    takeUpDraft();
    document.getElementById(place.line)?.classList.add("current");
    scrollTo(0, place.scroll);
    if (place.writing in draft) openComment(document.getElementById(place.writing));
  } else {
    if (remember) history.pushState(null, "", address);
    scrollTo(0, 0);
    arrive();
  }
}

function arrive() {
  rubricIsTouched = false;
  sessionStorage.setItem(LAST_OPENED, screenData().student);
  takeUpDraft();
  document.querySelector("h1").focus({ preventScroll: true });
  focusOpenItem();
}

function focusOpenItem() {
  const points = document.querySelector("#rubric [data-open] [name=points]");
  points?.focus({ preventScroll: true });
  points?.select();
}

function run(work) {
  exclusively(work, () => {
    rubricIsTouched = false;
    return show(screenData().student);
  });
}

function send(action, fields) {
  return post(action, { student: screenData().student, seen: JSON.parse(screenData().seen), ...fields });
}

// Gives the address to show next.
async function saveMarks(rows, stay) {
  const marks = rows.map((row) => ({
    item: row.dataset.item,
    points: field(row, "points").value,
    comment: field(row, "comment").value,
  }));
  const address = await send("mark", { marks, stay });
  forget(...inputsOf(rows));
  rubricIsTouched = false;
  return address;
}

// A comment that has no points yet stays a draft.
async function saveTypedMarks() {
  const isReady = (row) => field(row, "points").value.trim() || !field(row, "comment").value.trim();
  const rows = rubricRows().filter((row) => inputsOf([row]).some(isEdited) && isReady(row));
  if (rubricIsTouched && rows.length) await show(await saveMarks(rows, true));
}

function decide(action, fields) {
  run(async () => {
    const student = screenData().student;
    const group = fields.seen && JSON.parse(fields.seen);
    await saveTypedMarks();
    const address = await send(action, { ...fields, seen: { ...group, ...JSON.parse(screenData().seen) } });
    forget(...decisionFields());
    await show(address);
    if (screenData().student === student) focusOpenItem();
  });
}

// "Keep", "Give", "Keep all" and "Remove the override" have a score of their own, but take a reason that was typed.
function decideByButton(button) {
  const [score, reason] = decisionFields().map((input) => input.value.trim());
  if (score) return refuse(`Nothing was recorded: you typed the score ${score}. Set it with Enter, or empty that field.`);
  if (button.dataset.names && reason && button.dataset.told !== reason) {
    button.dataset.told = reason;
    return refuse(`Each of ${button.dataset.names} would read "${reason}". If that is meant, press again.`);
  }
  decide(button.dataset.do, { ...button.dataset, reason: reason || button.dataset.reason || "" });
}

function restInFull() {
  if (busy) return;
  for (const row of rubricRows()) {
    const points = field(row, "points");
    if (!points.value) setDraft(points.id, (points.value = row.dataset.points));
  }
  SUBMIT.rubric();
}

const SUBMIT = {
  decision(form) {
    const { score, reason, extra } = form.elements;
    const empty = [score, reason].find((input) => !input.value.trim());
    if (empty) empty.focus();
    else decide("decide", { score: score.value, reason: reason.value, extra: extra.checked });
  },
  rubric: () => run(async () => show(await saveMarks(rubricRows(), false))),
  comment() {
    run(async () => {
      const key = commentBox().dataset.writing;
      const address = await send(...commentRequest());
      setDraft(key, null);
      await show(address);
    });
  },
};

const CLICK = {
  full: restInFull,
  undo: () => run(async () => show(await post("undo", {}))),
  "remove-comment": (button) => run(async () => show(await send("remove-comment", { id: button.dataset.id }))),
};

function move(address, options) {
  run(async () => {
    await saveTypedMarks();
    await show(address, options);
  });
}

addEventListener("submit", (event) => {
  event.preventDefault();
  SUBMIT[event.target.id](event.target);
});

addEventListener("input", (event) => {
  if (event.target.closest("#rubric")) rubricIsTouched = true;
});

addEventListener("click", (event) => {
  const control = event.target.closest("[data-do], .bar a");
  if (!control || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (control.matches("a")) move(control.getAttribute("href"));
  else (CLICK[control.dataset.do] ?? decideByButton)(control);
});

addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("#rubric input") && !event.isComposing) {
    // Enter goes down the rubric, and saves at its end. Held down, it must not go on into the next student's.
    const rows = rubricRows();
    const below = rows[rows.indexOf(event.target.closest(".item")) + 1];
    if (below || event.repeat) event.preventDefault();
    if (!below) return;
    field(below, "points").focus();
    field(below, "points").select();
  } else if (isShortcut(event)) {
    const section = { e: "evidence", v: "source" }[event.key];
    if (section) document.getElementById(section).scrollIntoView();
  }
});

addEventListener("popstate", () => {
  const address = location.pathname.split("/").pop();
  if (address !== screenData().student) move(address, { remember: false });
});

arrive();
