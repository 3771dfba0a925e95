// A request, a title or a heading may wrap, but it is one line: Enter sends its form.
"use strict";

addEventListener("keydown", (event) => {
  if (!event.target.matches("textarea")) return;
  // Safari ends an input method's composition just before this event, and tells so only by the key code.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});
