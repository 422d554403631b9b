// Lists marked data-sortable: drag an item by its data-handle, or focus that and press the up and down keys.
// The item is then sent "reordered", with its field named "after" set to the data-key of the one above it.
const movable = (list) => [...list.children].filter((item) => item.querySelector("[data-handle]"));

function settle(item) {
  const items = movable(item.parentElement);
  const after = item.querySelector("[name=after]");
  if (after) after.value = items[items.indexOf(item) - 1]?.dataset.key ?? "";
  item.dispatchEvent(new Event("reordered"));
}

document.addEventListener("pointerdown", (event) => {
  const item = event.target.closest("[data-handle]")?.closest("[data-sortable] > *");
  if (!item || event.button) return;
  event.preventDefault();
  const began = item.nextElementSibling;
  const dragging = new AbortController();
  item.toggleAttribute("data-hold", true);
  document.addEventListener("pointermove", ({ clientY }) => {
    const others = movable(item.parentElement).filter((other) => other !== item);
    const above = others.findLast((other) => other.getBoundingClientRect().top + other.offsetHeight / 2 < clientY);
    if (above) above.after(item);
    else others[0]?.before(item);
    if (clientY < 60 || clientY > innerHeight - 40) item.scrollIntoView({ block: "nearest" });
  }, dragging);
  for (const ending of ["pointerup", "pointercancel"]) {
    document.addEventListener(ending, () => {
      dragging.abort();
      item.removeAttribute("data-hold");
      if (item.nextElementSibling !== began) settle(item);
    }, dragging);
  }
});

document.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const item = step && event.target.closest("[data-handle]")?.closest("[data-sortable] > *");
  if (!item) return;
  event.preventDefault();
  const items = movable(item.parentElement);
  const neighbour = items[items.indexOf(item) + step];
  if (!neighbour) return;
  item[step < 0 ? "after" : "before"](neighbour); // Moving the neighbour leaves the focus where it is.
  settle(item);
});

// A line typed under a list joins it, so that it can be ranked with the rest.
function addLine(form) {
  const field = form.querySelector("[data-new-line]");
  if (!field.value.trim()) return field.focus();
  const line = form.querySelector("template").content.firstElementChild.cloneNode(true);
  const key = `new-${form.querySelectorAll("[name=row]").length}`;
  for (const input of line.querySelectorAll("[name=row], [name=keep]")) input.value = key;
  line.querySelector("[name=title]").value = field.value.trim();
  form.querySelector("[data-sortable]").append(line);
  field.value = "";
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.focus();
}

document.addEventListener("click", ({ target }) => target.closest("[data-add-line]") && addLine(target.closest("form")));
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.ctrlKey || event.metaKey || !event.target.matches(".review :is(input, textarea)")) return;
  event.preventDefault();
  if (event.target.matches("[data-new-line]")) addLine(event.target.form);
});
