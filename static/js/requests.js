// Every htmx request: its CSRF token, its disabled buttons, and a plain message when it fails.
export const UNREACHABLE = "The server cannot be reached, so this was not sent. What you typed is kept.";

export function toast(text, tone = "error") {
  const toasts = document.getElementById("toasts");
  if ([...toasts.children].some((shown) => shown.textContent === text)) return;
  const note = Object.assign(document.createElement("p"), { className: `notice ${tone}`, textContent: text });
  note.addEventListener("click", () => note.remove());
  toasts.append(note);
  setTimeout(() => note.remove(), tone === "error" ? 12000 : 4000);
}

function causeOf(status, type, text) {
  if (type?.startsWith("text/plain")) return text;
  if (status === 404) return "That is no longer there. Reload the page.";
  if (status === 403) return "This page is out of date. Reload it and try again.";
  if (status === 413) return "That is too large for this server.";
  return status > 500 ? UNREACHABLE : "Something went wrong inside Handover, so this was not saved.";
}

// For what htmx does not send. It gives the reply's JSON, or throws the cause; `passing` marks one worth trying again.
export async function post(url, fields = {}) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  const headers = { "X-CSRFToken": document.body.dataset.csrf, "HX-Request": "true" };
  const reply = await fetch(url, { method: "POST", body: Object.keys(fields).length ? body : null, headers }).catch(() => null);
  if (reply?.ok) return reply.json();
  const cause = reply ? causeOf(reply.status, reply.headers.get("Content-Type"), await reply.text()) : "The server cannot be reached.";
  throw Object.assign(new Error(cause), { passing: !reply || reply.status > 500 });
}

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

const isBackground = (element) => element.matches("[data-live], [data-quiet]");

document.addEventListener("htmx:configRequest", (event) => {
  event.detail.headers["X-CSRFToken"] = document.body.dataset.csrf;
});

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (detail.requestConfig.verb !== "post") return;
  const buttons = detail.elt.matches("button") ? [detail.elt] : [...detail.elt.querySelectorAll("button:enabled")];
  const focused = buttons.find((button) => button === document.activeElement);
  for (const button of buttons) button.disabled = true;
  detail.xhr.addEventListener("loadend", () => {
    for (const button of buttons) button.disabled = false;
    if (focused?.isConnected && document.activeElement === document.body) focused.focus({ preventScroll: true });
  });
});

document.addEventListener("htmx:responseError", ({ detail: { xhr, elt } }) => {
  if (!isBackground(elt)) toast(causeOf(xhr.status, xhr.getResponseHeader("Content-Type"), xhr.responseText));
});

document.addEventListener("htmx:sendError", ({ detail }) => {
  if (!isBackground(detail.elt)) toast(UNREACHABLE);
});

for (const fault of ["htmx:targetError", "htmx:swapError", "htmx:onLoadError"]) {
  document.addEventListener(fault, () => toast("That did not go through. Reload the page and try again: what you typed is kept."));
}

// A view sends this with the header HX-Trigger: {"toast": "Saved."}
document.addEventListener("toast", (event) => toast(event.detail.value, "success"));

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful || detail.requestConfig.verb !== "post") return;
  detail.requestConfig.elt.closest("dialog")?.close();
  if (detail.requestConfig.elt.matches("select")) detail.requestConfig.elt.blur(); // Or it would hold up its region's refresh.
});
