// A request is one line, so Enter sends it.
"use strict";

document.getElementById("request").addEventListener("keydown", (event) => {
  // Safari ends an input method's composition just before this event, and tells so only by the key code.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});
