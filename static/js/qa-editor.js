// A question's editor, in the table or on its own page: its drafts, and what happens when a save meets another's.
import { toast } from "./requests.js";

const CONFLICT = 409;

export const refresh = () => htmx.trigger(document.querySelector("main [data-live~=questions]"), "refresh");

export function closeEditor(form) {
  const row = form.closest("tbody");
  form.querySelector(".conflict").replaceChildren();
  form.removeAttribute("data-hold");
  for (const fold of document.querySelectorAll("details.change, details.more")) {
    if (fold.contains(form) || form.contains(fold)) fold.open = false;
  }
  if (form.contains(document.activeElement)) document.activeElement.blur();
  form.closest("tr.editing")?.remove();
  row?.focus({ preventScroll: true });
}

// An emptied field has no draft.
function forget(field) {
  field.value = "";
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// A draft keeps the stamp that it was typed against, so that a reload cannot hide what changed in the meantime.
document.addEventListener("input", ({ target }) => {
  const form = target.closest(".editor");
  if (!form || target.name === "stamp") return;
  form.setAttribute("data-hold", "");
  if (target.matches("[data-draft]")) form.elements.stamp.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status === CONFLICT) Object.assign(detail, { shouldSwap: true, isError: false });
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.matches(".conflict")) target.scrollIntoView({ block: "nearest" });
});

document.addEventListener("questions-changed", ({ target }) => {
  if (target.matches(".editor")) {
    toast("Saved.", "success");
    setTimeout(() => closeEditor(target));
  }
  setTimeout(refresh);
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-dismiss]")) document.getElementById("outcome").replaceChildren();
  const form = target.closest("[data-discard]")?.form;
  if (!form) return;
  for (const field of form.querySelectorAll("textarea")) forget(field);
  forget(form.elements.stamp);
  form.reset();
  closeEditor(form);
  refresh();
});
