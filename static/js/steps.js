// Checking the steps of a recording: black boxes, and saving as the person goes.
import { post, toast } from "./requests.js";

const SMALLEST = 0.005;
const NUDGE = 0.01;
const fieldOf = (step) => step.querySelector("[name^=boxes]");
const boxesOf = (step) => JSON.parse(fieldOf(step).value);
const within = (value, least, most) => Number(Math.min(Math.max(value, least), most).toFixed(4));
let [timer, saving, unsaved] = [null, Promise.resolve(), 0];

function save(form) {
  clearTimeout(timer);
  const change = ++unsaved;
  timer = setTimeout(() => (saving = saving.then(send)), 400);

  async function send() {
    try {
      if (!form.isConnected) return;
      const { screenshots } = await post(form.dataset.steps, { ...Object.fromEntries(new FormData(form)), autosave: "yes" });
      for (const step of form.querySelectorAll("[data-step]")) {
        const picture = step.querySelector("img");
        if (!picture.src.endsWith(screenshots[step.dataset.step])) picture.src = picture.src.replace(/\?.*/, `?${screenshots[step.dataset.step]}`);
      }
      if (change === unsaved) unsaved = 0;
      form.querySelector("[role=status]").textContent = "Your changes are saved.";
    } catch ({ message, passing }) {
      form.querySelector("[role=status]").textContent = "Your last change is not saved.";
      toast(message);
      if (passing) setTimeout(() => save(form), 3000);
    }
  }
}

function draw(step, boxes = boxesOf(step)) {
  const shot = step.querySelector(".shot");
  shot.replaceChildren(shot.firstElementChild, ...boxes.map((box, index) => {
    const button = Object.assign(document.createElement("button"), { type: "button", value: index, title: "Click to remove" });
    button.ariaLabel = "A black box. Enter removes it, the arrows move it, and with Shift they size it.";
    ["left", "top", "width", "height"].forEach((side, at) => (button.style[side] = `${100 * box[at]}%`));
    return button;
  }));
  step.querySelector("[data-boxes-everywhere]").hidden = !boxes.length;
}

function set(step, boxes) {
  fieldOf(step).value = JSON.stringify(boxes);
  draw(step);
  save(step.closest("form"));
}

// A finger scrolls the page, unless Black out was pressed first.
document.addEventListener("pointerdown", (down) => {
  const shot = down.target.matches(".shot img") && down.target.parentElement;
  if (!shot || (down.pointerType !== "mouse" && !shot.matches(".drawing"))) return;
  const [step, frame] = [shot.closest("[data-step]"), shot.getBoundingClientRect()];
  const place = ({ clientX, clientY }) => [within((clientX - frame.left) / frame.width, 0, 1), within((clientY - frame.top) / frame.height, 0, 1)];
  const boxTo = (event) => {
    const [[x1, y1], [x2, y2]] = [place(down), place(event)];
    return [Math.min(x1, x2), Math.min(y1, y2), Math.abs(x2 - x1), Math.abs(y2 - y1)].map((part) => within(part, 0, 1));
  };
  shot.setPointerCapture(down.pointerId);
  shot.onpointermove = (event) => draw(step, [...boxesOf(step), boxTo(event)]);
  shot.onpointerup = shot.onpointercancel = (event) => {
    shot.onpointermove = shot.onpointerup = shot.onpointercancel = null;
    shot.classList.remove("drawing");
    const box = boxTo(event);
    if (event.type === "pointerup" && box[2] > SMALLEST && box[3] > SMALLEST) set(step, [...boxesOf(step), box]);
    else draw(step);
  };
});

document.addEventListener("click", ({ target, detail: clicks }) => {
  const step = target.closest("[data-step]");
  if (!step) return;
  if (target.matches(".shot button")) set(step, boxesOf(step).filter((_, index) => index !== Number(target.value)));
  if (target.matches("[data-black-out]") && clicks) step.querySelector(".shot").classList.add("drawing");
  if (target.matches("[data-black-out]") && !clicks) { // By the keyboard.
    set(step, [...boxesOf(step), [0.35, 0.45, 0.3, 0.1]]);
    step.querySelector(".shot").lastElementChild.focus();
  }
  if (target.matches("[data-boxes-everywhere]")) {
    for (const other of step.parentElement.children) set(other, [...new Map([...boxesOf(other), ...boxesOf(step)].map((box) => [String(box), box])).values()]);
  }
  if (target.dataset.watch) {
    const dialog = step.closest("form").querySelector("dialog");
    Object.assign(dialog.firstElementChild, { src: target.dataset.watch, autoplay: true });
    dialog.onclose = () => dialog.firstElementChild.pause();
    dialog.showModal();
  }
});

document.addEventListener("keydown", (event) => {
  const [side, by] = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [1, -1], ArrowDown: [1, 1] }[event.key] ?? [];
  if (!by || !event.target.matches(".shot button")) return;
  event.preventDefault();
  const [step, index] = [event.target.closest("[data-step]"), Number(event.target.value)];
  const boxes = boxesOf(step);
  const [box, changed] = [boxes[index], event.shiftKey ? side + 2 : side];
  box[changed] = within(box[changed] + by * NUDGE, event.shiftKey ? NUDGE : 0, 1 - box[event.shiftKey ? side : side + 2]);
  set(step, boxes);
  step.querySelectorAll(".shot button")[index].focus();
});

document.addEventListener("input", ({ target }) => target.closest("[data-step]") && save(target.form));

// The form is sent whole, after any save that is on its way.
document.addEventListener("htmx:confirm", (event) => {
  if (!event.target.matches("[data-steps]")) return;
  event.preventDefault();
  clearTimeout(timer);
  saving = saving.then(() => event.detail.issueRequest(true));
});

document.addEventListener("htmx:load", ({ target }) => target.querySelectorAll("[data-step]").forEach((step) => draw(step)));
document.querySelectorAll("[data-step]").forEach((step) => draw(step));
document.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful && detail.requestConfig.verb === "post" && (unsaved = 0));
addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});
