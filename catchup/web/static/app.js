// Keys, and moving through a list. A key clicks the element that names it in `data-key`:
// the one in the current row if there is one, otherwise the page's own.
"use strict";

const ROW = "[data-row]";
const rows = () => [...document.querySelectorAll(ROW)];
const currentRow = () => document.activeElement.closest(ROW);
const address = () => location.pathname + location.search;
const headline = (row) => row.querySelector('[data-key="o"]');

// The list that an article was opened from is kept for this tab, so that j and k go on through it.
const trail = () => JSON.parse(sessionStorage.getItem("trail")) ?? { entries: [] };

function rememberList(opened) {
  const entries = rows().map(headline).map((link) => ({ path: link.pathname, title: link.textContent.trim() }));
  sessionStorage.setItem("trail", JSON.stringify({ list: address(), entries, opened }));
}

function linkToNeighbours(nav) {
  const { list, entries } = trail();
  const at = entries.findIndex((entry) => entry.path === location.pathname);
  if (at < 0) return;
  sessionStorage.setItem("trail", JSON.stringify({ list, entries, opened: at }));
  nav.querySelector('[data-key="u"]').href = list;
  for (const [key, entry] of [["k", entries[at - 1]], ["j", entries[at + 1]]]) {
    if (!entry) continue;
    const link = nav.querySelector(`[data-key="${key}"]`);
    Object.assign(link, { href: entry.path, hidden: false });
    link.querySelector("bdi").textContent = entry.title;
  }
}

// Back on the list, the place is the article last opened or, if reading removed it, the next that is still there.
function returnToPlace() {
  const { list, entries, opened } = trail();
  if (list !== address() || opened === undefined) return;
  sessionStorage.setItem("trail", JSON.stringify({ list, entries }));
  const byPath = new Map(rows().map((row) => [headline(row).pathname, row]));
  byPath.get(entries.slice(opened).find((entry) => byPath.has(entry.path))?.path)?.focus();
}

function move(step) {
  const all = rows();
  const from = currentRow();
  const to = from ? all[all.indexOf(from) + step] : all.find((row) => row.getBoundingClientRect().top >= 0);
  to?.focus({ preventScroll: true });
  to?.scrollIntoView({ block: "nearest" });
  return to;
}

function press(key) {
  const search = document.querySelector('input[type="search"]');
  if (key === "?") return document.getElementById("keys").showModal();
  if (key === "/" && search) return search.select();
  if ((key === "j" && move(1)) || (key === "k" && move(-1))) return;
  const selector = `[data-key="${CSS.escape(key)}"]:not([hidden])`;
  const ownedByPage = [...document.querySelectorAll(selector)].find((element) => !element.closest(ROW));
  const target = currentRow()?.querySelector(selector) ?? ownedByPage;
  if (!target) return false;
  target.click();
}

let prefix = "";
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.key === "Shift") return;
  if (event.target.closest("input, textarea, select, audio, video, dialog[open]")) {
    if (event.key === "Escape" && event.target.type === "search") event.target.blur();
    return;
  }
  const key = event.key === "Enter" && event.target.matches(ROW) ? "o" : prefix + event.key;
  prefix = key === "g" ? "g " : "";
  if (press(key) !== false) event.preventDefault();
});

addEventListener("click", ({ target }) => {
  target.closest("[data-dismiss]")?.closest(".toast").remove();
  const row = target.closest(ROW);
  if (row && target.closest('a[href^="/articles/"], [data-key="x"]')) rememberList(rows().indexOf(row));
  if (row && target.closest('[data-key="v"]')) row.querySelector('[value="opened"]').click();
});

// A picture that does not load leaves no hole.
addEventListener("error", ({ target }) => target.matches?.(".picture") && target.remove(), true);
for (const picture of document.querySelectorAll(".picture")) {
  if (picture.complete && !picture.naturalWidth) picture.remove();
}

document.addEventListener("htmx:before:request", ({ detail }) => {
  if (detail.ctx.request.method === "POST") document.querySelector(".toast.problem")?.remove();
});

// A poll that has sent the browser to another page stops, or on a slow line each next one would start the load afresh.
document.addEventListener("htmx:after:request", ({ target, detail }) => {
  if (!detail.ctx.hx.redirect || detail.ctx.request.method !== "GET") return;
  target.addEventListener("htmx:before:request", (event) => event.preventDefault());
});

document.addEventListener("htmx:error", () => {
  const toasts = document.getElementById("toasts");
  toasts.replaceChildren(
    Object.assign(document.createElement("p"), { className: "toast problem passing", textContent: toasts.dataset.offline }),
  );
});

// A list restored from the browser's memory would show what was just read as unread.
addEventListener("pageshow", (event) => event.persisted && rows().length && location.reload());

const neighbours = document.getElementById("neighbours");
if (neighbours) linkToNeighbours(neighbours);
else returnToPlace();
document.getElementById("quote")?.scrollIntoView({ block: "center" });

// Left to itself htmx starts on a timer, and a key pressed before then would send a plain form and reload the list.
htmx.process(document.body);
