// The example's controls: fill in a sample answer, or answer everything while the visitor watches.
import { toast } from "./requests.js";

const STEP_MS = 450;
const sample = document.querySelector("[data-sample]");
const play = document.querySelector("[data-play]");
let timer = null;

sample.addEventListener("click", async () => {
  const field = document.querySelector("#stage textarea");
  const { answer } = await (await fetch(sample.dataset.sample)).json();
  if (!field || !answer) return toast(document.querySelector("#stage .options") ? "Pick one of the options." : "Start the interview first.", "success");
  field.value = answer;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.focus();
});

const isPlaying = () => play.getAttribute("aria-pressed") === "true";

async function step() {
  await htmx.ajax("POST", play.dataset.play, { source: "#example-controls span", swap: "none" }).catch(() => {});
  if (isPlaying()) timer = setTimeout(step, STEP_MS);
}

play.addEventListener("click", () => {
  clearTimeout(timer);
  play.setAttribute("aria-pressed", !isPlaying());
  play.textContent = isPlaying() ? "Pause" : "Play the rest";
  if (isPlaying()) step();
});
