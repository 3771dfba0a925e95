// The editor. Text is saved soon after it is typed and checked after a longer pause, and saving never waits for a check.
"use strict";

const SAVE_AFTER = 600;
const SAVE_AT_LEAST_EVERY = 5000;
const CHECK_AFTER = 1200;
const COMMENTARY = "<!-- commentary --> ";
// Through the last blank line, heading, or mark that opens a list item or a quotation.
const UP_TO_PARAGRAPH = /^(?:[^]*(?:\n[ \t]*\n(?:> )?|(?:^|\n)(?:#.*\n|[ \t]*(?:[-*+]|\d+\.) )))?/;

const [form, state, preview, conflict] = ["editor", "state", "preview", "conflict"].map((id) => document.getElementById(id));
const { title, body, version, token } = form.elements;
const typed = () => `${title.value}\n${body.value}`;
const isSaved = () => typed() === saved;

// What the server sent: someone quick may have typed before this script ran.
let saved = `${title.defaultValue}\n${body.defaultValue}`;
let saving = Promise.resolve();
let checking = false;
let waitingSince, saveTimer, checkTimer;

function tell(name, text = state.dataset[name]) {
  state.textContent = text;
  state.classList.toggle("warning", name === "unsaved" || name === "unchecked");
}

async function send(address, fields) {
  const response = await fetch(address, { method: "POST", body: new URLSearchParams(fields), headers: { Accept: "application/json" } });
  if (response.headers.get("Content-Type") === "application/json") return response.json();
  const errorPage = new DOMParser().parseFromString(await response.text(), "text/html");
  return { error: errorPage.querySelector("[role=alert]")?.textContent ?? state.dataset.unsaved };
}

function show(answer) {
  preview.innerHTML = answer.preview;
  if (!isSaved()) return;
  if (!answer.unchecked) return tell("saved", `${state.dataset.saved} ${answer.flagged}`.trim());
  tell("checking");
  checkSoon();
}

// One save at a time, since each has to name the version that the one before it made.
function save(extra = {}) {
  clearTimeout(saveTimer);
  waitingSince = undefined;
  return (saving = saving.then(() => saveNow(extra)));
}

async function saveNow(extra) {
  if (isSaved() && !extra.anyway) return resume();
  const text = typed();
  try {
    const answer = await send(form.action, { ...Object.fromEntries(new FormData(form)), ...extra });
    conflict.hidden = !answer.conflict;
    if (answer.error) return tell("unsaved", answer.conflict ? "" : answer.error);
    [saved, version.value] = [text, answer.version];
    show(answer);
  } catch {
    tell("unsaved");
    saveTimer = setTimeout(save, SAVE_AT_LEAST_EVERY);
  }
}

// What was typed has been undone, so there is nothing to save; but typing put off any check.
function resume() {
  if (state.textContent !== state.dataset.saving) return;
  tell("saved");
  checkSoon();
}

function checkSoon() {
  clearTimeout(checkTimer);
  checkTimer = setTimeout(check, CHECK_AFTER);
}

async function check() {
  if (checking) return checkSoon();
  checking = true;
  try {
    const answer = await send(`${form.dataset.post}/check`, { token: token.value });
    if (answer.error) throw new Error(answer.error);
    if (String(answer.version) === version.value) show(answer);
  } catch {
    if (isSaved()) tell("unchecked");
  } finally {
    checking = false;
  }
}

form.addEventListener("input", () => {
  clearTimeout(saveTimer);
  clearTimeout(checkTimer);
  if (!conflict.hidden) return;
  tell("saving");
  waitingSince ??= Date.now();
  saveTimer = setTimeout(save, Math.min(SAVE_AFTER, waitingSince + SAVE_AT_LEAST_EVERY - Date.now()));
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await save();
  if (isSaved()) location.assign(form.dataset.post);
});

document.getElementById("keep-mine").addEventListener("click", () => save({ anyway: 1 }));

document.getElementById("flip").addEventListener("click", ({ currentTarget }) => {
  currentTarget.ariaPressed = form.classList.toggle("previewing");
});

document.getElementById("commentary").addEventListener("click", () => {
  const caret = body.selectionStart;
  const start = body.value.slice(0, caret).match(UP_TO_PARAGRAPH)[0].length;
  const mark = body.value.slice(start).match(/^<!--\s*commentary\s*-->\s*/i)?.[0] ?? "";
  body.focus();
  body.setSelectionRange(start, start + mark.length);
  // Unlike setting the value, this can be undone.
  document.execCommand(mark ? "delete" : "insertText", false, COMMENTARY);
  const moved = Math.max(start, caret + (mark ? -mark.length : COMMENTARY.length));
  body.setSelectionRange(moved, moved);
});

// The preview follows the text as it scrolls.
body.addEventListener("scroll", () => {
  const text = preview.querySelector(".cited");
  const share = body.scrollTop / (body.scrollHeight - body.clientHeight);
  preview.scrollTop = share * (text.offsetTop + text.offsetHeight - preview.clientHeight + 120);
});

// A citation must not lead away from the text being edited.
preview.addEventListener("click", ({ target }) => target.closest('a:not([href^="#"])')?.setAttribute("target", "_blank"));

addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
  event.preventDefault();
  save();
});
addEventListener("beforeunload", (event) => isSaved() || (save(), event.preventDefault()));
document.addEventListener("visibilitychange", () => document.hidden && save());

if (!isSaved()) save();
else if (Number(form.dataset.unchecked)) checkSoon();
