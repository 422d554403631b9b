// The Q&A table: editing in place, ticking rows, and keyboard shortcuts.
import { closeEditor } from "./qa-editor.js";

const ledger = document.getElementById("ledger");
const bulk = document.getElementById("bulk");
const ticked = new Set();
const rows = () => [...ledger.querySelectorAll("tbody")];
const boxes = () => [...ledger.querySelectorAll("[name=chosen]")];
const currentRow = () => document.activeElement.closest("#ledger tbody");
let lastPosition = 0;
let lastBox = null;

async function edit(row, name) {
  if (!row?.querySelector("button[data-edit]") || (!bulk && name !== "answer") || row.matches(".htmx-request")) return;
  if (!row.querySelector(".editor")) await htmx.ajax("GET", row.dataset.editor, { source: row, target: row, swap: "beforeend" });
  const field = row.querySelector(".editor")?.elements[name];
  field?.closest("details")?.setAttribute("open", "");
  field?.focus({ preventScroll: true });
  field?.setSelectionRange?.(field.value.length, field.value.length);
  field?.form.scrollIntoView({ block: "nearest" });
}

// Ticks live here, so that they outlast a refresh of the rows.
function showTicks() {
  if (!bulk) return;
  for (const id of ticked) if (!document.getElementById(id)) ticked.delete(id);
  for (const box of boxes()) box.checked = ticked.has(box.id);
  const all = document.getElementById("tick-all");
  if (all) Object.assign(all, { checked: ticked.size === boxes().length, indeterminate: ticked.size % boxes().length > 0 });
  bulk.hidden = !ticked.size;
  bulk.querySelector("[data-count]").textContent = `${ticked.size} ticked`;
}

function tick(chosen, isOn) {
  for (const box of chosen) ticked[isOn ? "add" : "delete"](box.id);
  showTicks();
}

function clickBox(box, isRange) {
  const ids = boxes().map(({ id }) => id);
  const ends = [box.id, isRange && ids.includes(lastBox) ? lastBox : box.id].map((id) => ids.indexOf(id));
  tick(boxes().slice(Math.min(...ends), Math.max(...ends) + 1), box.checked);
  lastBox = box.id;
}

function pointExport(link) {
  const query = new URLSearchParams(location.search);
  if (link.dataset.export === "ticked") query.set("only", [...ticked].map((id) => id.replace("tick-", "")).join(","));
  link.search = query;
}

document.addEventListener("click", ({ target, shiftKey }) => {
  if (target.closest("[data-edit]")) edit(target.closest("tbody"), target.closest("[data-edit]").dataset.edit);
  if (target.matches("[name=chosen]")) clickBox(target, shiftKey);
  if (target.id === "tick-all") tick(boxes(), target.checked);
  if (target.closest("[data-untick]")) tick(boxes(), false);
  if (target.closest("[data-export]")) pointExport(target.closest("[data-export]"));
});

document.addEventListener("questions-changed", ({ target }) => target.matches(".editor") || tick(boxes(), false));
ledger.addEventListener("htmx:afterSwap", showTicks);
ledger.addEventListener("focusin", () => (lastPosition = Math.max(0, rows().indexOf(currentRow()))));

// Filters that are not set stay out of the address.
document.getElementById("filters").addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
  for (const [name, value] of [...formData]) if (!value) formData.delete(name);
});

function move(step) {
  const position = currentRow() ? rows().indexOf(currentRow()) + step : Math.min(lastPosition, rows().length - 1);
  rows()[position]?.focus({ preventScroll: true });
  rows()[position]?.scrollIntoView({ block: "nearest" });
}

// A control with data-key is pressed by that key. Those of the bulk bar act on the current row when none is ticked.
function press(key) {
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!control) return false;
  if (bulk?.contains(control)) {
    if (!ticked.size && currentRow()) tick(currentRow().querySelectorAll("[name=chosen]"), true);
    if (ticked.size) control.click();
  } else if (control.matches("input")) control.select();
  else control.click();
  return true;
}

const KEYS = {
  j: () => move(1),
  k: () => move(-1),
  a: () => edit(currentRow(), "answer"),
  e: () => edit(currentRow(), "text"),
  x: () => currentRow()?.querySelector("[name=chosen]")?.click(),
};

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (key === "Escape") {
    if (target.closest(".editor")) closeEditor(target.closest(".editor"));
    else if (target.closest("#filters")) target.blur();
    else if (document.getElementById("panel").hidden) tick(boxes(), false);
  }
  if (target.closest("textarea, select, input:not([type=checkbox]), .editor, #panel")) return;
  if (key === "Enter" && target.matches("tbody")) target.querySelector(".question-text").click();
  else if (Object.hasOwn(KEYS, key)) KEYS[key]();
  else if (!press(key)) return;
  event.preventDefault();
});
