// Text typed into a field with data-draft="name" stays in this browser until the server has it.
const keyOf = (field) => `draft:${document.body.dataset.user}:${document.body.dataset.socket}:${field.dataset.draft}`;

function restore(root) {
  for (const field of root.querySelectorAll("[data-draft]")) {
    const draft = localStorage.getItem(keyOf(field));
    if (draft !== null && draft !== field.value) field.value = draft;
  }
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-draft]")) return;
  if (target.value) localStorage.setItem(keyOf(target), target.value);
  else localStorage.removeItem(keyOf(target));
});

// Before the swap, so that the fresh form is not filled with what was just sent.
document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, requestConfig } }) => {
  if (xhr.status >= 300 || requestConfig.verb !== "post") return;
  for (const field of requestConfig.elt.querySelectorAll("[data-draft]")) {
    if (requestConfig.formData.get(field.name) !== field.value) continue; // They have typed on since.
    localStorage.removeItem(keyOf(field));
    field.value = field.defaultValue;
  }
});

document.addEventListener("htmx:afterSwap", () => restore(document));
restore(document);
