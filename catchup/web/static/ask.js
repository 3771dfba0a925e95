// Enter sends a question, and a conversation opens at the turn that was last asked or answered.
"use strict";

addEventListener("keydown", (event) => {
  // While Japanese is being typed, Enter only settles the spelling; Safari says so by the key code alone.
  const composing = event.isComposing || event.keyCode === 229;
  if (event.key !== "Enter" || event.shiftKey || composing || !event.target.matches("textarea")) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});

function showLatest() {
  const turns = document.querySelectorAll(".turn");
  if (turns.length > 1) turns[turns.length - 1].scrollIntoView();
}

// A turn that has just been answered is taller than it was.
let working = document.querySelector('.turn[aria-busy="true"]:last-of-type');
document.addEventListener("htmx:after:swap", () => {
  if (!working || document.querySelector('.turn[aria-busy="true"]:last-of-type')) return;
  working = null;
  showLatest();
});

showLatest();
// On a phone, the keyboard would cover the answer.
if (matchMedia("(pointer: fine)").matches) document.querySelector(".question-box textarea")?.focus({ preventScroll: true });
