// Text typed into a field with data-draft="name" stays in this browser until the server has it.
// With data-draft-of="version", a draft that was begun on another version is offered, and not put in.
const keyOf = (field) => `draft:${document.body.dataset.user}:${document.body.dataset.socket}:${field.dataset.draft}`;
const versionKeyOf = (field) => `${keyOf(field)}:of`;

function keep(field) {
  localStorage.setItem(keyOf(field), field.value);
  if (field.dataset.draftOf) localStorage.setItem(versionKeyOf(field), field.dataset.draftOf);
}

function forget(field) {
  localStorage.removeItem(keyOf(field));
  localStorage.removeItem(versionKeyOf(field));
}

function restore(root) {
  for (const field of root.querySelectorAll("[data-draft]")) {
    const draft = localStorage.getItem(keyOf(field));
    if (draft === null || draft === field.value) continue;
    const version = field.dataset.draftOf;
    if (version) field.closest("details").open = true;
    if (!version || version === localStorage.getItem(versionKeyOf(field))) {
      field.value = draft;
    } else {
      const offer = field.form.querySelector("[data-stale-draft]");
      offer.querySelector(".typed").textContent = draft;
      offer.hidden = false;
    }
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-draft]")) (target.value ? keep : forget)(target);
  // A refresh could bring another field in its place, as when another tab has answered this question.
  if (target.matches("[data-holds-when-typed]")) target.toggleAttribute("data-hold", Boolean(target.value));
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-use-draft], [data-discard-draft]");
  if (!button) return;
  const field = button.form.querySelector("[data-draft]");
  const offer = button.form.querySelector("[data-stale-draft]");
  offer.hidden = true;
  if (button.matches("[data-use-draft]")) {
    field.value = offer.querySelector(".typed").textContent;
    keep(field);
  } else if (button.matches("[data-and-close]")) {
    forget(field);
    button.form.reset();
    button.closest("details").open = false;
    return button.closest("details").querySelector("summary").focus();
  } else {
    (field.value === field.defaultValue ? forget : keep)(field);
  }
  field.focus();
});

// Before the swap, so that the fresh form is not filled with what was just sent.
document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, requestConfig } }) => {
  if (xhr.status >= 300 || requestConfig.verb !== "post") return;
  for (const field of requestConfig.elt.querySelectorAll("[data-draft]")) {
    if (requestConfig.formData.get(field.name) !== field.value) continue; // They have typed on since.
    forget(field);
    field.value = field.defaultValue;
  }
});

document.addEventListener("htmx:afterSwap", () => restore(document));
restore(document);
