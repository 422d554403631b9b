// Sends dropped or chosen files one at a time, keeping their folder paths.
import { sendInPieces } from "./pieces.js";

const LIKELY_COPY = /\b(copy|old|backup|archive)\b|\(\d+\)/i;
const TAKEN = Symbol("A different file has this name");
const [TOKENS_FOR_ANY_FILE, TOKENS_AT_MOST, WORTH_ASKING] = [3000, 9000, 200000];
let sending = 0;
const zoneOf = (event) => event.target.closest?.("[data-upload]");

document.addEventListener("change", (event) => {
  if (!zoneOf(event)) return;
  offer(zoneOf(event), [...event.target.files].map((file) => [file.webkitRelativePath || file.name, file]));
  event.target.value = "";
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, async (event) => {
    // A drop that misses the zone would make the browser leave the page.
    const zone = zoneOf(event) ?? document.querySelector("dialog[open] [data-upload], [data-upload]:not(dialog *)");
    if (!zone || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.toggle("dragging", type === "dragover");
    if (type !== "drop") return;
    const dropped = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile()).filter(Boolean);
    offer(zone, (await Promise.all(dropped.map(filesIn))).flat());
  });
}

async function filesIn(entry) {
  if (entry instanceof File) return [[entry.name, entry]];
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((done) => entry.file(done, () => done(null)))]];
  const reader = entry.createReader();
  const found = [];
  for (let batch; (batch = await new Promise((done) => reader.readEntries(done, () => done([])))).length; ) found.push(...batch);
  return (await Promise.all(found.map(filesIn))).flat();
}

// On a model engine, a large analysis costs money. Its size is all that is known of a file before it is sent.
function offer(zone, files) {
  const tokens = files.reduce((sum, [, file]) => sum + TOKENS_FOR_ANY_FILE + Math.min((file?.size ?? 0) / 3, TOKENS_AT_MOST), 0);
  if (!("budget" in zone.dataset) || tokens < WORTH_ASKING) return send(zone, files);
  const [estimate, budget] = [Math.round(tokens / 10000) * 10000, Number(zone.dataset.budget)].map((n) => n.toLocaleString("en-GB"));
  const text = `Analysing these ${files.length} files will take roughly ${estimate} tokens, and fewer if many are old versions or pictures.`;
  show(zone, "warn", Number(zone.dataset.budget) ? `${text} This handover's budget is ${budget}.` : text, {
    "Add them": () => send(zone, files),
    Cancel: () => {},
  });
}

async function send(zone, files, ifTaken = "ask") {
  const progress = zone.querySelector(".upload-progress");
  const taken = [];
  sending += 1;
  // Of identical files the first to arrive is the one cited, so likely copies go last.
  files.sort(([one], [other]) => LIKELY_COPY.test(one) - LIKELY_COPY.test(other));
  for (const [index, [path, file]] of files.entries()) {
    progress.textContent = `Sending ${index + 1} of ${files.length}: ${path}`;
    const cause = await sendOne(zone, path, file, ifTaken);
    if (cause === TAKEN) taken.push([path, file]);
    else if (cause) show(zone, "error", cause, { Retry: () => send(zone, [[path, file]], ifTaken) });
  }
  if (taken.length) askWhichToKeep(zone, taken);
  sending -= 1;
  progress.textContent = "";
  zone.dispatchEvent(new CustomEvent("uploads-done", { bubbles: true }));
}

async function sendOne(zone, path, file, ifTaken) {
  if (!file) return `${path} could not be opened on this computer.`;
  const progress = zone.querySelector(".upload-progress");
  const label = progress.textContent;
  try {
    const fields = { path, if_taken: ifTaken, modified: file.lastModified };
    const detail = await sendInPieces(zone.dataset.upload, file, fields, (percent) => (progress.textContent = `${label} (${percent}%)`));
    if (detail.taken) return TAKEN;
    if (detail.id) zone.dispatchEvent(new CustomEvent("uploaded", { bubbles: true, detail }));
  } catch ({ message }) {
    return message.includes(path) ? message : `${path}: ${message}`;
  }
}

function askWhichToKeep(zone, files) {
  const keepBoth = () => send(zone, files, "keep-both");
  const replace = () => send(zone, files, "replace");
  if (files.length === 1) {
    const question = `A different file called ${files[0][0]} is already here. Is this its new version?`;
    return show(zone, "warn", question, { "Replace it": replace, "Keep both": keepBoth, "Leave it out": () => {} });
  }
  const names = files.slice(0, 5).map(([path]) => path).join(", ") + (files.length > 5 ? "…" : "");
  show(zone, "warn", `${files.length} files differ from those of the same name that are already here: ${names}`, {
    "Replace them all": replace,
    "Choose for each": () => files.forEach((file) => askWhichToKeep(zone, [file])),
  });
}

function show(zone, tone, text, actions) {
  const item = Object.assign(document.createElement("li"), { className: `notice ${tone} spread` });
  const buttons = Object.assign(document.createElement("span"), { className: "row" });
  for (const [textContent, act] of Object.entries(actions)) {
    const button = buttons.appendChild(Object.assign(document.createElement("button"), { type: "button", textContent }));
    button.addEventListener("click", () => {
      item.remove();
      act();
    });
  }
  item.append(Object.assign(document.createElement("span"), { textContent: text }), buttons);
  zone.querySelector(".upload-errors").append(item);
}

addEventListener("beforeunload", (event) => {
  if (sending) event.preventDefault();
});
