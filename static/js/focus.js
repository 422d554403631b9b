// When a redraw removes the control that had the focus, the keyboard carries on from the same place.
const CONTROLS = "a[href], button, summary";
const identity = (control) => `${control.getAttribute("href") ?? control.getAttribute("hx-post")} ${control.textContent.trim()}`;
const redrawn = (element) => (element.isConnected ? element : element.id && document.getElementById(element.id));

// Gives a function that focuses the element, or else its redrawn twin, or else what is left around it.
export function wayBackTo(element) {
  const chain = [];
  for (let link = element; link && link !== document.body; link = link.parentElement) chain.push(link);
  return (options) => {
    const nearest = chain.map(redrawn).find(Boolean);
    if (!nearest) return;
    const twin = [...nearest.querySelectorAll(CONTROLS)].find((control) => identity(control) === identity(element));
    const heir = twin && !twin.disabled ? twin : nearest;
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus(options);
  };
}

let last = null;
document.addEventListener("focusin", ({ target }) => (last = { target, goBack: wayBackTo(target) }));

// A page's own script has the first say in where the focus goes.
document.addEventListener("htmx:afterSettle", () => setTimeout(() => {
  if (last && !last.target.isConnected && document.activeElement === document.body) last.goBack({ preventScroll: true });
}));
