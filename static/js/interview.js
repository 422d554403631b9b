// The interview by keyboard: typing goes in the box, Alt and a number picks an option, and a new question takes the focus.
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
  ((wantsWords && stage.querySelector(".composer textarea")) || question).focus({ preventScroll: true });
  if (stage.getBoundingClientRect().top < 0) stage.scrollIntoView();
}

document.addEventListener("htmx:afterSettle", greet);
greet();

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.target.closest("dialog")) return;
  const option = event.altKey && stage.querySelector(`.options [data-key="${CSS.escape(event.code.replace("Digit", ""))}"]`);
  if (option) {
    event.preventDefault();
    option.click();
  } else if (!event.altKey && /^\S$/u.test(event.key) && !event.target.closest("input, textarea, select")) {
    stage.querySelector(".composer textarea")?.focus();
  }
});

document.addEventListener("uploaded", ({ detail }) => {
  document.getElementById("attached").append(Object.assign(document.createElement("li"), { textContent: `Added ${detail.path}` }));
});
