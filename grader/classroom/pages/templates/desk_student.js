// A student's screen in `grader review`. The server makes every page; this puts the next one in place of the last.

const screenData = () => document.querySelector(".desk").dataset;
const rubricRows = () => [...document.querySelectorAll("#rubric .item")];
const field = (within, name) => within.querySelector(`[name="${name}"]`);
const isEdited = (input) => input.value !== input.defaultValue;
const editedFields = (form) => [...document.querySelectorAll(`${form} :is(input, textarea)[name]:not([type])`)].filter(isEdited);

// On the same student's screen the place is kept, and so is what was typed in the forms named in `keeping`.
async function show(address, { keeping = [], remember = true } = {}) {
  if (!address.startsWith("student-")) return location.assign(address);
  const page = new DOMParser().parseFromString(await (await request(address)).text(), "text/html");
  const isSame = address === screenData().student;
  const place = { line: currentLine()?.id, scroll: scrollY, writing: commentBox()?.hidden === false };
  const typed = keeping.flatMap(editedFields).map((input) => [selectorOf(input), input.value]);
  document.title = page.title;
  document.body.replaceWith(page.body);
  if (!isSame) {
    if (remember) history.pushState(null, "", address);
    scrollTo(0, 0);
    document.querySelector("h1").focus({ preventScroll: true });
    return;
  }
  for (const [selector, value] of typed) {
    const input = document.querySelector(selector);
    if (input) input.value = value;
  }
  document.getElementById(place.line)?.classList.add("current");
  scrollTo(0, place.scroll);
  if (place.writing && keeping.includes("#comment")) openComment();
}

function selectorOf(input) {
  return input.id ? `#${input.id}` : `#${input.form.id} [name="${input.name}"]`;
}

// What was typed into the rubric is not kept: it would be saved over the marks that have come in meanwhile.
function run(work) {
  exclusively(work, () => show(screenData().student, { keeping: ["#decision", "#comment"] }));
}

function send(action, fields) {
  return post(action, { student: screenData().student, seen: JSON.parse(screenData().seen), ...fields });
}

function marks(rows) {
  return rows.map((row) => ({
    item: row.dataset.item,
    points: field(row, "points").value,
    comment: field(row, "comment").value,
  }));
}

// Points that were typed are never lost by going on to something else.
async function saveTypedMarks() {
  const rows = rubricRows().filter((row) => isEdited(field(row, "points")) || isEdited(field(row, "comment")));
  if (!rows.length) return;
  await show(await send("mark", { marks: marks(rows), stay: true }), { keeping: ["#decision", "#comment"] });
}

function decide(action, fields) {
  run(async () => {
    const student = screenData().student;
    const group = fields.seen && JSON.parse(fields.seen);
    await saveTypedMarks();
    const seen = { ...group, ...JSON.parse(screenData().seen) };
    await show(await send(action, { ...fields, seen }));
    if (screenData().student === student) focusWaitingRubric();
  });
}

function focusWaitingRubric() {
  const points = document.querySelector("#rubric[data-waiting] [data-open] [name=points]");
  points?.focus();
  points?.select();
}

function changeComments(action, fields) {
  run(async () => show(await send(action, fields), { keeping: ["#decision", "#rubric"] }));
}

const SUBMIT = {
  decision(form) {
    const { score, reason, extra } = form.elements;
    const empty = [score, reason].find((input) => !input.value.trim());
    if (empty) empty.focus();
    else decide("decide", { score: score.value, reason: reason.value, extra: extra.checked });
  },
  rubric() {
    run(async () => {
      const address = await send("mark", { marks: marks(rubricRows()) });
      for (const input of editedFields("#rubric")) input.defaultValue = input.value;
      await show(address, { keeping: ["#decision"] });
    });
  },
  comment: () => changeComments("comment", commentFields()),
};

addEventListener("submit", (event) => {
  event.preventDefault();
  SUBMIT[event.target.id](event.target);
});

addEventListener("click", (event) => {
  const control = event.target.closest("[data-do], #full, .bar a");
  if (!control || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const action = control.dataset.do;
  if (control.matches("a")) {
    run(async () => {
      await saveTypedMarks();
      await show(control.getAttribute("href"));
    });
  } else if (control.id === "full") {
    if (busy) return;
    for (const row of rubricRows()) field(row, "points").value ||= row.dataset.points;
    SUBMIT.rubric();
  } else if (action === "undo") {
    run(async () => show(await post("undo", {}), { keeping: ["#decision", "#rubric"] }));
  } else if (action === "remove-comment") {
    changeComments(action, { id: control.dataset.id });
  } else {
    const typed = field(document, "reason").value.trim();
    decide(action, { ...control.dataset, reason: typed || control.dataset.reason || "" });
  }
});

addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("#rubric input") && !event.isComposing) {
    // Enter goes down the rubric, and saves at its end.
    const rows = rubricRows();
    const below = rows[rows.indexOf(event.target.closest(".item")) + 1];
    if (!below) return;
    event.preventDefault();
    field(below, "points").focus();
    field(below, "points").select();
  } else if (isShortcut(event)) {
    const section = { e: "evidence", v: "source" }[event.key];
    if (section) document.getElementById(section).scrollIntoView();
  }
});

addEventListener("popstate", () => {
  const address = location.pathname.split("/").pop();
  if (address === screenData().student) return;
  run(async () => {
    await saveTypedMarks();
    await show(address, { remember: false });
  });
});

addEventListener("beforeunload", (event) => {
  if (!busy && ["#rubric", "#comment"].flatMap(editedFields).length) event.preventDefault();
});
