// Enter sends the question. The page follows the newest turn only when that turn changes, and reads its answer aloud.
const lastTurn = () => document.querySelector(".ask-turn:last-of-type");
const stageOf = (turn) => `${turn?.id} ${turn?.dataset.state}`;
let stage = stageOf(lastTurn());

document.addEventListener("keydown", (event) => {
  const isPlainEnter = event.key === "Enter" && !(event.shiftKey || event.ctrlKey || event.metaKey || event.isComposing);
  if (!isPlainEnter || !event.target.matches(".ask-composer textarea")) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});

document.addEventListener("htmx:afterSettle", () => {
  const turn = lastTurn();
  if (stageOf(turn) === stage) return;
  stage = stageOf(turn);
  turn.scrollIntoView({ block: "start" });
  document.getElementById("ask-news").textContent = turn.querySelector(".ask-answer")?.textContent ?? "";
});

if (document.querySelectorAll(".ask-turn").length > 1) lastTurn().scrollIntoView({ block: "start" });
