"use strict";

// What both pages of `grader review` do: ask the server for a change, show a refusal, and answer to single keys.

const STALE = 409;
const LAST_OPENED = `opened ${location.pathname.replace(/[^/]*$/, "")}`;
// Letters that follow each other within this many milliseconds are a word, typed where no field has the focus.
const WORD_PACE = 300;
let busy = false;
let letters = { count: 0, at: -Infinity };

class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

async function request(address, options) {
  let response;
  try {
    response = await fetch(address, options);
  } catch {
    throw new Refusal("The desk does not answer. Start `grader review` again, and open the address that it prints.");
  }
  if (!response.ok) throw new Refusal(await response.text(), response.status);
  return response;
}

// Gives the address of the page to show next. By then the change is on the disk.
async function post(action, fields) {
  const headers = { "Content-Type": "application/json" };
  const response = await request(`do/${action}`, { method: "POST", headers, body: JSON.stringify(fields) });
  return (await response.json()).go;
}

function refuse(message) {
  const refusal = document.getElementById("refusal");
  refusal.textContent = message;
  refusal.hidden = false;
}

// One thing at a time: a key that is pressed twice must not decide for a student who has not been shown yet.
async function exclusively(work, whenStale) {
  if (busy) return;
  busy = true;
  document.documentElement.setAttribute("aria-busy", "true");
  try {
    await work();
  } catch (error) {
    if (error.status === STALE && whenStale) await whenStale().catch(() => {});
    refuse(error.message);
  } finally {
    busy = false;
    document.documentElement.removeAttribute("aria-busy");
  }
}

function isShortcut(event) {
  const isTyping = event.target.matches("input:not([type=checkbox]), textarea, select");
  return !(isTyping || event.ctrlKey || event.metaKey || event.altKey);
}

// A key that decides something counts only if it stands alone, so it waits a moment for another letter.
async function standsAlone(wasAlone) {
  const count = letters.count;
  await exclusively(() => new Promise((resolve) => setTimeout(resolve, wasAlone ? WORD_PACE : 0)));
  if (wasAlone && letters.count === count) return true;
  refuse("That looked like typing, so nothing was decided. Press one key alone, or click into a field to type.");
  return false;
}

// A control names its own key. Caps Lock must not turn "keep" into "keep all".
addEventListener("keydown", async (event) => {
  if (event.key === "Escape") document.activeElement.blur();
  if (!isShortcut(event) || event.repeat || event.key.length > 1) return;
  const wasAlone = event.timeStamp - letters.at > WORD_PACE;
  letters = { count: letters.count + 1, at: event.timeStamp };
  const key = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]:not([hidden], :disabled)`);
  if (!control || busy) return;
  event.preventDefault();
  if (control.matches("input")) {
    control.focus();
    control.select();
  } else if (!control.matches("[data-do]") || (await standsAlone(wasAlone))) {
    control.click();
  }
});

// The second click of a double click may land on the next student's button.
addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("button, .bar a") || event.target.closest("thead")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
