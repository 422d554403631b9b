// Ticks against a runbook's steps. They are one reader's place in the work, so they stay in this browser.
const name = (box) => `tick ${location.pathname} ${box.dataset.tick}`;

function show() {
  for (const box of document.querySelectorAll("[data-tick]")) box.checked = localStorage.getItem(name(box)) !== null;
  for (const button of document.querySelectorAll("[data-clear-ticks]")) {
    button.hidden = !button.closest(".runbook").querySelector("[data-tick]:checked");
  }
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-tick]")) return;
  if (target.checked) localStorage.setItem(name(target), "");
  else localStorage.removeItem(name(target));
  show();
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-clear-ticks]")) return;
  for (const box of target.closest(".runbook").querySelectorAll("[data-tick]")) localStorage.removeItem(name(box));
  show();
});

document.addEventListener("htmx:afterSettle", show);
show();
