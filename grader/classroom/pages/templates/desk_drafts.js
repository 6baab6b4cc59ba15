// What was typed on a student's screen and is not yet recorded. Each keystroke goes to the server, which keeps it.
//
// A draft has the text of each field that differs from what is recorded, under the field's id. A comment that is being
// written is JSON, under the id of its line or of the comment that it edits.

const screenData = () => document.querySelector(".desk").dataset;
const typedFields = () => [...document.querySelectorAll("aside :is(input, textarea)[id]")];
const isEdited = (input) => input.value !== input.defaultValue;

let draft = {};
let keeping = Promise.resolve();
let unsent = null;

function setDraft(key, text) {
  if (text === null) delete draft[key];
  else draft[key] = text;
  const isQueued = unsent !== null;
  unsent = { student: screenData().student, typed: { ...draft } };
  if (!isQueued) keeping = keeping.then(sendDraft, sendDraft);
  keeping.catch((error) => refuse(error.message));
  showDrafts();
}

async function sendDraft() {
  const fields = unsent;
  unsent = null;
  document.documentElement.dataset.unkept = "";
  await post("draft", fields);
  if (unsent === null) delete document.documentElement.dataset.unkept;
}

// Nothing leaves the screen before its draft is on the disk. One that failed to get there is sent again.
async function draftKept() {
  await keeping.catch(() => setDraft("", null));
  await keeping;
}

function forget(...inputs) {
  for (const input of inputs) setDraft(input.id, null);
}

function takeUpDraft() {
  draft = JSON.parse(screenData().draft);
  for (const input of typedFields()) {
    if (!(input.id in draft)) continue;
    input.value = draft[input.id];
    if (!isEdited(input)) forget(input);
  }
  showDrafts();
}

// A draft that has no field on the screen stands under its line, or under the source if that line is gone.
function showDrafts() {
  const fields = new Set(typedFields().map((input) => input.id));
  document.getElementById("kept").hidden = !Object.keys(draft).some((key) => fields.has(key));
  for (const note of document.querySelectorAll(".draft")) note.remove();
  for (const [key, stored] of Object.entries(draft)) {
    if (fields.has(key) || key === commentBox()?.dataset.writing) continue;
    const note = document.getElementById("draft-note").content.firstElementChild.cloneNode(true);
    const place = document.getElementById(key);
    note.dataset.draft = key;
    note.querySelector("span").textContent = /^(file|comment)-/.test(key) ? JSON.parse(stored).text : stored;
    note.querySelector(".resume").hidden = !place;
    if (place?.matches(".comment")) place.after(note);
    else (place ?? document.getElementById("source")).append(note);
  }
}

addEventListener("input", (event) => {
  if (typedFields().includes(event.target)) setDraft(event.target.id, isEdited(event.target) ? event.target.value : null);
});

addEventListener("click", (event) => {
  const note = event.target.closest(".draft");
  if (event.target.matches(".discard")) setDraft(note.dataset.draft, null);
  if (event.target.matches(".resume")) openComment(document.getElementById(note.dataset.draft));
});

addEventListener("beforeunload", (event) => {
  if (unsent !== null || "unkept" in document.documentElement.dataset) event.preventDefault();
});
