// Tab reaches everything, but a long text needs a quicker way.

function controlsIn(parent) {
  const all = parent?.querySelectorAll("button:enabled, [role=button]") ?? [];
  return [...all].filter((control) => control.offsetParent);
}

main.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const section = target.closest("section");
  if (!section || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (target.matches(".label") && ["Enter", " "].includes(key)) {
    event.preventDefault();
    return target.click();
  }
  const beside = (step) => controlsIn(section)[controlsIn(section).indexOf(target) + step];
  const next = {
    ArrowLeft: () => beside(-1),
    ArrowRight: () => beside(1),
    ArrowUp: () => controlsIn(section.previousElementSibling)[0],
    ArrowDown: () => controlsIn(section.nextElementSibling)[0],
    Escape: () => controlsIn(document.querySelector("header"))[0],
  }[key]?.();
  if (!next) return;
  event.preventDefault();
  next.focus();
});
