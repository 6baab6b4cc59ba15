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

function openComment() {
  if (!currentLine()) moveCursor(0);
  const box = commentBox();
  if (!box || !currentLine()) return;
  currentLine().append(box);
  box.hidden = false;
  narrowOffers();
  box.elements.text.focus({ preventScroll: true });
  box.scrollIntoView({ block: "nearest" });
}

function closeComment() {
  commentBox().reset();
  commentBox().hidden = true;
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

function commentFields() {
  const line = commentBox().closest(".source-line");
  return {
    file: line.closest("[data-file]").dataset.file,
    line: line.querySelector("code").dataset.line,
    text: commentBox().elements.text.value,
  };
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
  } else if (following && !isWithinText) {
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
  if (!isShortcut(event)) return;
  const step = { j: 1, k: -1, J: 10, K: -10 }[event.key];
  if (step) moveCursor(step);
  if (event.key === "c") {
    event.preventDefault();
    openComment();
  }
});

addEventListener("input", (event) => {
  if (event.target.closest("#comment")) narrowOffers();
});

addEventListener("click", (event) => {
  const code = event.target.closest(".source-line > code");
  if (code) {
    const isOnTheNumber = event.clientX - code.getBoundingClientRect().left < GUTTER;
    if (isOnTheNumber || getSelection().isCollapsed) chooseLine(code.parentElement);
    if (isOnTheNumber) openComment();
  } else if (event.target.closest("#cancel")) {
    closeComment();
  } else if (event.target.matches("#offered button")) {
    commentBox().elements.text.value = event.target.textContent;
    commentBox().elements.text.focus();
    narrowOffers();
  }
});
