// The source viewer: it scrolls to the citation, and lets the grid be used as a spreadsheet is.
const PAGE = 15;
const DETAILS_DELAY_MS = 120;
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-PAGE, 0],
  PageDown: [PAGE, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};
let move = null; // How the reader asked for the part now loading: "cell", "start" or "end".
let pending = null;

function open(viewer) {
  // The security policy forbids style attributes, so the file's colours arrive as data.
  for (const cell of viewer.querySelectorAll("[data-fill], [data-colour]")) {
    if (cell.dataset.fill) cell.style.setProperty("--fill", cell.dataset.fill);
    if (cell.dataset.colour) cell.style.setProperty("--colour", cell.dataset.colour);
  }
  const tab = viewer.querySelector(".tabs [aria-current]");
  if (tab) centre(tab, tab.parentElement);
  const scroller = viewer.querySelector(".viewer-scroll");
  const target = scroller?.querySelector("[aria-selected]") ?? scroller?.querySelector("mark:not(details *), .cited");
  if (move === "end") scroller.scrollTop = scroller.scrollHeight;
  else if (target && move !== "start") centre(target, scroller);
  if (move) (move === "cell" && target ? target : scroller)?.focus({ preventScroll: true });
  else if (move === "" && document.activeElement === document.body) (tab ?? scroller)?.focus({ preventScroll: true });
  if (viewer.closest("main")) history.replaceState(history.state, "", viewer.dataset.address);
  move = null;
}

// scrollIntoView would move the page behind the panel too.
function centre(target, scroller) {
  const inner = target.getBoundingClientRect();
  const outer = scroller.getBoundingClientRect();
  scroller.scrollTop += inner.top - outer.top - Math.max(0, (outer.height - inner.height) * 0.4);
  if (inner.right > outer.right) scroller.scrollLeft += inner.left - outer.left - Math.max(60, (outer.width - inner.width) * 0.7);
}

function positionOf(cell) {
  const [, letters, row] = cell.dataset.cell.match(/([A-Z]+)(\d+)/);
  return [Number(row), [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0)];
}

function lettersOf(column) {
  return column ? lettersOf(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26)) : "";
}

function cellAt(grid, row, column) {
  const cells = grid.querySelectorAll(`tbody [aria-rowindex="${row + 1}"] td`);
  return [...cells].find((cell) => column >= positionOf(cell)[1] && column < positionOf(cell)[1] + cell.colSpan);
}

function select(cell) {
  const viewer = cell.closest(".viewer");
  const previous = viewer.querySelector("td[aria-selected]");
  previous?.removeAttribute("aria-selected");
  previous?.removeAttribute("tabindex");
  cell.setAttribute("aria-selected", "true");
  cell.tabIndex = 0;
  cell.focus({ preventScroll: true });
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  const bar = viewer.querySelector(".formula-bar");
  bar.elements.go.value = cell.dataset.cell;
  bar.querySelector(".formula").textContent = cell.dataset.formula ?? cell.textContent;
  clearTimeout(pending);
  pending = setTimeout(() => showDetails(viewer, bar), DETAILS_DELAY_MS);
}

function showDetails(viewer, bar) {
  if (!viewer.isConnected) return;
  const details = viewer.querySelector(".cell-about");
  const query = new URLSearchParams([...new FormData(bar), ["only", "cell"]]);
  htmx.ajax("GET", `${bar.getAttribute("action")}?${query}`, { source: details, target: details, swap: "innerHTML" });
}

function step(cell, [down, across]) {
  const viewer = cell.closest(".viewer");
  const { lastRow, lastColumn } = viewer.querySelector(".cell-about").dataset;
  const [fromRow, fromColumn] = positionOf(cell);
  const row = Math.max(1, Math.min(fromRow + down, lastRow));
  const column = Math.max(1, Math.min(fromColumn + (across === 1 ? cell.colSpan : across), lastColumn));
  const next = cellAt(cell.closest(".sheet"), row, column);
  if (next) return select(next);
  if (viewer.querySelector(".formula-bar.htmx-request")) return;
  // Beyond the part that is loaded, the name box fetches the next.
  clearTimeout(pending);
  const bar = viewer.querySelector(".formula-bar");
  bar.elements.go.value = `${lettersOf(column)}${row}`;
  bar.requestSubmit();
}

document.addEventListener("click", (event) => {
  const cell = event.target.closest(".sheet td");
  if (cell) select(cell);
});

document.addEventListener("keydown", (event) => {
  if (!event.target.matches(".sheet td") || !STEPS[event.key] || event.altKey) return;
  event.preventDefault();
  const [down, across] = STEPS[event.key];
  const toEdge = (distance) => (distance ? Math.sign(distance) * Infinity : 0);
  const isCorner = Math.abs(across) === Infinity;
  const far = [toEdge(isCorner ? across : down), toEdge(across)];
  step(event.target, event.ctrlKey || event.metaKey ? far : [down, across]);
});

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.target.matches(".viewer")) move = detail.elt.dataset.move ?? "";
});

document.addEventListener("htmx:load", ({ target }) => {
  if (target.matches(".viewer")) open(target);
});

document.querySelectorAll(".viewer").forEach(open);

document.addEventListener("click", ({ target }) => {
  const player = target.dataset.seek && target.closest(".viewer").querySelector("audio, video");
  if (!player) return;
  player.currentTime = target.dataset.seek.split(":").reduce((seconds, part) => seconds * 60 + Number(part), 0);
  player.play();
});

// A recording is kept as one clip for each step, and plays on into the next. Media events do not bubble.
document.addEventListener("ended", ({ target }) => target.closest(".viewer")?.querySelector("[data-plays-next]")?.click(), true);
