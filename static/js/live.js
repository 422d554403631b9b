// Keeps regions marked data-live="kind kind" up to date. An event only says "look again"; the region fetches itself.
const REMOVED = 4403;
const GATHER_MS = 40;
const RETRY_MS = 2000;
const stale = new Set();
const fetching = new WeakSet();
let position = document.body.dataset.position;
let timer = null;

// A refresh must not pull anything from under the user's hands. Fields with data-draft survive one.
function isInUse(region) {
  const editing = ":is(textarea, select, input:not([type=checkbox], [type=radio])):focus:not([data-draft])";
  return region.querySelector(`${editing}, [data-hold], dialog[open], details.menu[open], .htmx-request`);
}

function schedule(delay = GATHER_MS) {
  timer ??= setTimeout(() => {
    timer = null;
    for (const region of stale) {
      if (region.isConnected && (fetching.has(region) || isInUse(region))) continue;
      stale.delete(region);
      if (region.isConnected) htmx.trigger(region, "refresh");
    }
    if (stale.size) schedule(150);
  }, delay);
}

function invalidate(selector) {
  for (const region of document.querySelectorAll(selector)) stale.add(region);
  schedule();
}

function receive(event) {
  if (event.kind === "text") {
    for (const element of document.querySelectorAll(`[data-stream="${CSS.escape(event.target)}"]`)) element.textContent = event.text;
  } else {
    invalidate(`[data-live~="${CSS.escape(event.kind)}"]`);
  }
}

function connect(isAgain) {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const socket = new WebSocket(`${scheme}://${location.host}${document.body.dataset.socket}?after=${position}`);
  socket.onopen = () => {
    document.getElementById("offline").hidden = true;
    if (isAgain) invalidate("[data-live]");
  };
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    position = message.position;
    message.events.forEach(receive);
  };
  socket.onclose = ({ code }) => {
    if (code === REMOVED) return location.assign("/");
    if (isAgain) document.getElementById("offline").hidden = false;
    setTimeout(() => connect(true), 500 + Math.random() * RETRY_MS);
  };
}

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  if (!elt.matches("[data-live]")) return;
  fetching.add(elt);
  xhr.addEventListener("loadend", () => {
    fetching.delete(elt);
    if (xhr.status === 0 || xhr.status > 500) setTimeout(() => { stale.add(elt); schedule(); }, RETRY_MS);
  });
});

// Folds with an id keep their state through a refresh.
let folds = new Map();
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const isRefresh = detail.requestConfig.elt.matches("[data-live]");
  if (isRefresh && isInUse(detail.target)) {
    detail.shouldSwap = false;
    stale.add(detail.target);
    schedule();
  }
  folds = new Map(isRefresh ? [...detail.target.querySelectorAll("details[id]")].map((fold) => [fold.id, fold.open]) : []);
});
document.addEventListener("htmx:afterSwap", () => {
  for (const [id, open] of folds) document.getElementById(id)?.toggleAttribute("open", open);
  folds.clear();
});

if (document.body.dataset.socket) connect(false);
