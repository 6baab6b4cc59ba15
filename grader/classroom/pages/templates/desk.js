"use strict";

// What both pages of `grader review` do: ask the server for a change, show a refusal, and answer to single keys.

const STALE = 409;
let busy = false;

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

// A control names its own key. Caps Lock must not turn "accept" into "accept all".
addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.activeElement.blur();
  if (!isShortcut(event) || event.repeat) return;
  const key = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) {
    control.focus();
    control.select();
  } else {
    control.click();
  }
});
