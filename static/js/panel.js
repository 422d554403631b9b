// A link marked data-source opens beside the page. It stays a real link, for a new tab or a bookmark.
import { wayBackTo } from "./focus.js";

const panel = document.getElementById("panel");
let opener = null;
let goBack = null;

document.addEventListener("click", async (event) => {
  if (event.target.closest("[data-close-panel]")) return close();
  const link = event.target.closest("a[data-source]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (!panel.contains(link)) {
    opener?.removeAttribute("aria-current");
    opener = link;
    goBack = wayBackTo(link);
    link.setAttribute("aria-current", "true");
  }
  panel.hidden = false;
  await htmx.ajax("GET", link.href, { source: panel, target: "#panel-body", swap: "innerHTML" });
  if (!panel.contains(document.activeElement)) panel.focus({ preventScroll: true });
  opener?.scrollIntoView({ block: "nearest" });
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !panel.hidden && !document.querySelector("dialog[open]")) close();
});

function close() {
  panel.hidden = true;
  document.getElementById("panel-body").replaceChildren();
  opener?.removeAttribute("aria-current");
  goBack?.();
}
