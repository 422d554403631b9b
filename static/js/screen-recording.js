// Records the screen with the microphone, and sends it as it goes.
import { clock, microphone, release, requireHttps } from "./devices.js";
import * as outbox from "./outbox.js";
import { sendInPieces } from "./pieces.js";
import { post } from "./requests.js";

const PIECE_MS = 2000;
const AWAY = "The server cannot be reached. The recording is kept in this browser, and will be sent when it can be.";
let isBusy = false;

function show(panel, stage, text = "", tone = "") {
  panel.dataset.stage = stage;
  Object.assign(panel.querySelector("[role=status]"), { textContent: text, hidden: !text, className: `notice ${tone}` });
}

async function screen() {
  requireHttps();
  if (!navigator.mediaDevices?.getDisplayMedia) throw new Error("This browser cannot record the screen. Use your device's own screen recorder, with its microphone on, and choose the recording here.");
  return navigator.mediaDevices.getDisplayMedia({ video: { frameRate: 5, width: { max: 1920 } }, selfBrowserSurface: "exclude" }).catch(() => {
    throw new Error("No screen was shared. Try again, and choose a window or a screen. The system's privacy settings may need to allow it.");
  });
}

async function devices() {
  const shown = await screen();
  try {
    return new MediaStream([...shown.getVideoTracks(), ...(await microphone()).getAudioTracks()]);
  } catch (error) {
    release(shown);
    throw error;
  }
}

async function record(panel) {
  const [url, stream] = [panel.dataset.recorder, await devices()];
  const recorder = new MediaRecorder(stream, { videoBitsPerSecond: 1_500_000, videoKeyFrameIntervalDuration: 5000 });
  const [take, began] = [crypto.randomUUID(), Date.now()];
  const status = (isAway) => {
    if (recorder.state === "recording") show(panel, "recording", isAway ? AWAY : "Recording. Go to your work and talk it through, then come back and press Stop.", isAway ? "warn" : "");
    else show(panel, "sending", isAway ? AWAY : "Sending the last of it…", isAway ? "warn" : "");
  };
  let [offset, kept, sent] = [0, Promise.resolve(), Promise.resolve()];
  recorder.ondataavailable = ({ data }) => {
    const piece = { take, offset };
    offset += data.size;
    const isKept = (kept = kept.then(async () => data.size && outbox.keep(url, { ...piece, file: await data.arrayBuffer() })));
    isKept.catch(() => recorder.stop());
    sent = sent.then(() => isKept).then(() => outbox.send(url, status)).catch(() => status(true)); // Each piece tries again.
  };
  const timer = setInterval(() => {
    const seconds = (Date.now() - began) / 1000;
    panel.querySelector("[data-clock]").textContent = clock(seconds);
    if (seconds >= panel.dataset.mostMinutes * 60) recorder.stop();
  }, 500);
  stream.getVideoTracks()[0].onended = panel.querySelector("[data-stop]").onclick = () => recorder.stop();
  recorder.start(PIECE_MS);
  status(false);
  await new Promise((stopped) => (recorder.onstop = stopped));
  clearInterval(timer);
  release(stream);
  status(false);
  await sent;
  await outbox.send(url, status);
  await kept;
}

function upload(panel, file) {
  const progress = (percent) => show(panel, "sending", `Sending ${file.name}: ${percent}%`);
  progress(0);
  return sendInPieces(panel.dataset.recorder, file, { take: [file.name, file.size, file.lastModified], offset: 0 }, progress);
}

// The lock keeps a second tab from finishing a recording that is still being made.
function run(panel, work, { thenFinish }) {
  const before = panel.dataset.stage;
  return navigator.locks ? navigator.locks.request(panel.dataset.recorder, { ifAvailable: true }, attempt) : attempt(true);

  async function attempt(isFree) {
    if (!isFree) return show(panel, "sending", "This is being recorded in another tab.");
    isBusy = true;
    try {
      await work();
      if (thenFinish) panel.querySelector("[data-finish]").click();
      show(panel, thenFinish ? "interrupted" : panel.dataset.stage);
    } catch ({ message }) {
      show(panel, panel.dataset.stage === before ? before : "interrupted", message, "error");
    }
    isBusy = false;
  }
}

async function sendWhatWasLeft(panel) {
  if (!(await outbox.waiting(panel.dataset.recorder))) return;
  await outbox.send(panel.dataset.recorder, (isAway) => show(panel, "sending", isAway ? AWAY : "Sending the rest of the recording…"));
  show(panel, "interrupted");
}

function begin(panel, work) {
  post(panel.dataset.model).catch(() => {}); // The speech model downloads meanwhile. Any fault shows when it is needed.
  run(panel, work, { thenFinish: true });
}

document.addEventListener("click", ({ target }) => {
  const panel = target.closest("[data-record]")?.closest("[data-recorder]");
  if (panel && !isBusy) begin(panel, () => record(panel));
});

document.addEventListener("change", ({ target }) => {
  const [panel, file] = [target.closest("[data-recorder]"), target.files?.[0]];
  if (!panel || !file) return;
  target.value = "";
  begin(panel, () => upload(panel, file));
});

document.addEventListener("htmx:confirm", async (event) => {
  if (!event.target.matches("[data-finish]")) return;
  event.preventDefault();
  const url = event.target.closest("[data-recorder]").dataset.recorder;
  const trouble = await outbox.send(url, () => {}).catch(({ message }) => message);
  if (!trouble || confirm(`The end of the recording is still in this browser. ${trouble}\n\nMake steps without it?`)) event.detail.issueRequest(true);
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const panel = detail.requestConfig.elt.closest("[data-recorder]");
  if (panel && detail.successful) outbox.forget(panel.dataset.recorder);
});

addEventListener("beforeunload", (event) => {
  if (isBusy) event.preventDefault();
});

for (const panel of document.querySelectorAll("[data-recorder]")) run(panel, () => sendWhatWasLeft(panel), { thenFinish: false });
