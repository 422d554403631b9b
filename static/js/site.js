// What every page does. Behaviour hangs on data attributes, since the content security policy allows no inline script.
import "./dictation.js";
import "./drafts.js";
import "./focus.js";
import "./live.js";
import "./panel.js";
import "./requests.js";
import "./upload.js";

document.addEventListener("click", (event) => {
  const control = (attribute) => event.target.closest(`[${attribute}]`);
  const menu = control("data-toggle-menu");
  menu?.setAttribute("aria-expanded", menu.getAttribute("aria-expanded") !== "true");
  if (control("data-open-dialog")) document.getElementById(control("data-open-dialog").dataset.openDialog).showModal();
  control("data-close-dialog")?.closest("dialog").close();
  if (control("data-copy")) copy(control("data-copy"));
  for (const open of document.querySelectorAll("details.menu[open]")) {
    if (!open.contains(event.target) || event.target.closest(".menu-items :is(a, button)")) open.open = false;
  }
});

async function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  await navigator.clipboard?.writeText(field.value);
  button.textContent = navigator.clipboard ? "Copied" : "Press Ctrl+C";
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target.form) {
    event.preventDefault();
    event.target.form.requestSubmit();
  }
  if (event.key === "Escape") document.querySelector("details.menu[open]")?.removeAttribute("open");
});
