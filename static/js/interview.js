// The interview by keyboard: a number picks an option, and each new question takes the focus.
const stage = document.getElementById("stage");
let shown = null;

function greet() {
  const question = stage.querySelector(".prompt-text[id]");
  const now = stage.querySelector("#shown").value;
  if (!question || now === shown) return;
  shown = now;
  document.getElementById("announcer").textContent = question.textContent;
  const isElsewhere = document.activeElement !== document.body && !stage.contains(document.activeElement);
  if (isElsewhere || !stage.querySelector("form")) return;
  // On a phone, the keyboard would cover the question before it was read.
  const wantsWords = !stage.querySelector(".options") && matchMedia("(hover: hover)").matches;
  (wantsWords ? stage.querySelector("textarea") : question).focus({ preventScroll: true });
  if (stage.getBoundingClientRect().top < 0) stage.scrollIntoView();
}

document.addEventListener("htmx:afterSettle", greet);
greet();

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, textarea, select, dialog")) return;
  if (/^\d$/.test(event.key)) stage.querySelector(`[data-key="${event.key}"]`)?.click();
});

document.addEventListener("uploaded", ({ detail }) => {
  document.getElementById("attached").append(Object.assign(document.createElement("li"), { textContent: `Added ${detail.path}` }));
});
