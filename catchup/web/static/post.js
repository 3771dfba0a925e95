// Copying a post as rich text. The copy event works on plain HTTP too, where navigator.clipboard is missing.
"use strict";

document.getElementById("copy").addEventListener("click", ({ currentTarget: { dataset } }) => {
  function fill(event) {
    event.clipboardData.setData("text/html", dataset.html);
    event.clipboardData.setData("text/plain", dataset.text);
    event.preventDefault();
    const toast = Object.assign(document.createElement("p"), { className: "toast passing", textContent: dataset.done });
    document.getElementById("toasts").replaceChildren(toast);
  }
  document.addEventListener("copy", fill);
  document.execCommand("copy");
  document.removeEventListener("copy", fill);
});
