// The microphone button. What is said goes into the field as if typed, and counts only when the person sends it.
import { clock, microphone, release } from "./devices.js";
import { pause, post, toast } from "./requests.js";

const busy = new Map(); // For each control that is in use: its recorder, or the sound that is still to be read.

function show(control, state, label, status = "") {
  const [button, discard] = control.querySelectorAll("button");
  control.className = `dictate ${state}`;
  control.toggleAttribute("data-hold", busy.has(control));
  button.lastElementChild.textContent = label;
  button.ariaDisabled = state === "working";
  discard.hidden = !busy.has(control) || state === "working";
  const line = control.querySelector("[role=status]");
  if (line.textContent !== status) line.textContent = status;
}

async function listen(control) {
  busy.set(control, null);
  show(control, "working", "Speak");
  let stream;
  try {
    stream = await microphone();
  } catch ({ message }) {
    busy.delete(control);
    return show(control, "failed", "Speak", message);
  }
  post(control.dataset.model).catch(() => {}); // Any fault shows when the sound is sent.
  const recorder = new MediaRecorder(stream, { audioBitsPerSecond: 48000 });
  const [pieces, began] = [[], Date.now()];
  const tick = () => {
    const seconds = (Date.now() - began) / 1000;
    if (!control.isConnected) busy.delete(control);
    if (!control.isConnected || seconds >= control.dataset.mostMinutes * 60) return recorder.stop();
    show(control, "listening", `Stop ${clock(seconds)}`, "Listening. Press Stop when you have finished.");
  };
  const timer = setInterval(tick, 500);
  recorder.ondataavailable = ({ data }) => pieces.push(data);
  recorder.onstop = () => {
    clearInterval(timer);
    release(stream);
    if (busy.get(control) === recorder) read(control, new Blob(pieces, { type: recorder.mimeType }));
  };
  busy.set(control, recorder);
  recorder.start();
  tick();
}

async function waitForModel(control) {
  let model = await post(control.dataset.model);
  while (model.state !== "ready") {
    if (model.state === "failed") throw new Error(model.cause);
    show(control, "working", "Speak", `Downloading the speech model, once only: ${model.percent}%. What you said is kept.`);
    await pause(1000);
    model = await (await fetch(control.dataset.model)).json();
    if (model.state === "absent") model = await post(control.dataset.model);
  }
}

async function read(control, sound) {
  const field = control.closest("form").elements[control.dataset.field];
  busy.set(control, sound);
  try {
    show(control, "working", "Speak", "Writing down what you said…");
    await waitForModel(control);
    show(control, "working", "Speak", "Writing down what you said…");
    const { text, cause } = await post(control.dataset.dictate, { sound });
    busy.delete(control);
    if (!text) return show(control, "failed", "Speak", cause);
    field.value = `${field.value.trimEnd()}${field.value.trim() ? "\n" : ""}${text}`;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    field.rows = Math.max(field.rows, Math.min(10, Math.ceil(field.scrollHeight / 22)));
    if (matchMedia("(hover: hover)").matches) field.focus(); // On a phone, the keyboard would cover the words.
    show(control, "", "Speak", "Check the words, above all names and figures. Nothing is saved yet.");
  } catch ({ message }) {
    show(control, "failed", "Try again", `${message} What you said is kept.`);
  }
}

document.addEventListener("click", ({ target }) => {
  const [control, button] = [target.closest("[data-dictate]"), target.closest("button")];
  if (!control || !button || button.ariaDisabled === "true") return;
  const held = busy.get(control);
  if (button !== control.firstElementChild) {
    busy.delete(control);
    held.stop?.();
    show(control, "", "Speak");
  } else if (held instanceof Blob) read(control, held);
  else if (held) held.stop();
  else listen(control);
});

// Sending the form would throw away what is still being said.
document.addEventListener("htmx:confirm", (event) => {
  const control = event.detail.verb === "post" && event.detail.elt.querySelector("[data-dictate][data-hold]");
  if (!control) return;
  event.preventDefault();
  busy.get(control)?.stop?.();
  if (control.matches(".failed")) toast("What you said is not written down yet. Press Try again, or Discard.");
  else toast("Your words are being written down. Check them, then send.", "success");
});

addEventListener("beforeunload", (event) => {
  if ([...busy.keys()].some((control) => control.isConnected)) event.preventDefault();
});
