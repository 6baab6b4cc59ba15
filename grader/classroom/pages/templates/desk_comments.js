// The cursor in the source, and the box in which a comment is written or an earlier one is chosen.

const MOST_OFFERED = 6;
const GUTTER = 56;

const commentBox = () => document.getElementById("comment");
const currentLine = () => document.querySelector(".source-line.current");
const offers = () => [...document.querySelectorAll("#offered li:not([hidden]) button")];

function chooseLine(line) {
  currentLine()?.classList.remove("current");
  line.classList.add("current");
  line.closest("details").open = true;
  line.scrollIntoView({ block: "nearest" });
}

// The first move lands on the first line in sight.
function moveCursor(step) {
  const lines = [...document.querySelectorAll(".source-line")];
  const top = document.querySelector(".bar").offsetHeight;
  const inSight = () => lines.find((line) => line.getBoundingClientRect().top >= top) ?? lines[0];
  const place = Math.min(Math.max(lines.indexOf(currentLine()) + step, 0), lines.length - 1);
  if (lines.length) chooseLine(currentLine() ? lines[place] : inSight());
}

// `place` is a line, for a new comment, or a comment to edit.
function openComment(place) {
  const box = commentBox();
  if (!box || !place) return;
  const isEdit = place.matches(".comment");
  const uses = isEdit ? Number(place.dataset.uses) : 0;
  if (isEdit) place.after(box);
  else place.append(box);
  box.dataset.writing = place.id;
  box.hidden = false;
  fillComment(JSON.parse(draft[place.id] ?? place.dataset.wording ?? "{}"));
  box.elements.everywhere.checked = uses > 1;
  box.elements.everywhere.closest("label").hidden = uses < 2;
  document.getElementById("uses").textContent = uses;
  showDrafts();
  box.elements.text.focus({ preventScroll: true });
  box.scrollIntoView({ block: "nearest" });
}

function fillComment(wording) {
  const { text, against, off } = commentBox().elements;
  text.value = wording.text ?? "";
  off.value = wording.off ?? "";
  if (wording.item) against.value = wording.item;
  narrowOffers();
}

// What was typed stays, as a draft.
function closeComment() {
  delete commentBox().dataset.writing;
  document.activeElement.blur();
  commentBox().hidden = true;
  showDrafts();
}

function wording() {
  const { text, against, off } = commentBox().elements;
  return { text: text.value, item: against.value, off: off.value };
}

function keepComment() {
  const typed = wording();
  setDraft(commentBox().dataset.writing, typed.text || typed.off ? JSON.stringify(typed) : null);
}

// The commonest earlier comments that hold every word typed so far.
function narrowOffers() {
  const words = commentBox().elements.text.value.toLowerCase().split(/\s+/);
  let shown = 0;
  for (const item of document.querySelectorAll("#offered li")) {
    const text = item.textContent.toLowerCase();
    item.hidden = shown === MOST_OFFERED || !words.every((word) => text.includes(word));
    shown += !item.hidden;
  }
}

// The action that records what is in the box, and its fields.
function commentRequest() {
  const place = document.getElementById(commentBox().dataset.writing);
  if (place.matches(".comment")) {
    return ["edit-comment", { id: place.dataset.id, everywhere: commentBox().elements.everywhere.checked, ...wording() }];
  }
  const file = place.closest("[data-file]").dataset.file;
  return ["comment", { file, line: place.querySelector("code").dataset.line, ...wording() }];
}

function keyInCommentBox(event) {
  const text = commentBox().elements.text;
  const stops = [text, ...offers()];
  const isWithinText = event.target === text && text.value.slice(text.selectionEnd).includes("\n");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const following = stops[stops.indexOf(event.target) + step];
  if (event.key === "Escape") {
    closeComment();
  } else if (event.key === "Enter" && event.target === text && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    commentBox().requestSubmit();
  } else if (following && stops.includes(event.target) && !isWithinText) {
    event.preventDefault();
    following.focus();
  }
}

// In the capturing phase, so that a key within the box is never a shortcut.
addEventListener(
  "keydown",
  (event) => {
    if (!event.target.closest("#comment")) return;
    event.stopPropagation();
    keyInCommentBox(event);
  },
  true,
);

addEventListener("keydown", (event) => {
  if (!isShortcut(event) || busy) return;
  const step = { j: 1, k: -1, J: 10, K: -10 }[event.key];
  if (step) moveCursor(step);
  if (event.key === "c") {
    event.preventDefault();
    if (!currentLine()) moveCursor(0);
    openComment(currentLine());
  }
});

addEventListener("input", (event) => {
  if (!event.target.closest("#comment")) return;
  narrowOffers();
  keepComment();
});

addEventListener("click", (event) => {
  const code = event.target.closest(".source-line > code");
  if (code) {
    const isOnTheNumber = event.clientX - code.getBoundingClientRect().left < GUTTER;
    if (isOnTheNumber || getSelection().isCollapsed) chooseLine(code.parentElement);
    if (isOnTheNumber) openComment(code.parentElement);
  } else if (event.target.matches(".edit")) {
    openComment(event.target.closest(".comment"));
  } else if (event.target.closest("#cancel")) {
    closeComment();
  } else if (event.target.matches("#offered button")) {
    fillComment(JSON.parse(event.target.dataset.wording));
    keepComment();
    commentBox().elements.text.focus();
  }
});
