// Corrects the page at random through its own controls. Takes a seed and a number of changes.

let [seed, changes] = arguments;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const pick = (items) => items[Math.floor(random() * items.length)];
const shown = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());

for (const id of ["all-words", "open-all", "correct"]) {
  document.querySelector(`#${id}[aria-pressed=false]`)?.click();
}
for (; changes > 0; changes--) {
  pick(document.querySelectorAll(pick([".word", ".phrase"]))).click();
  const control = pick(shown("dialog select:enabled, #cuts, #joins, #inside"));
  if (control?.matches("select")) {
    control.value = pick([...control.options]).value;
    control.dispatchEvent(new Event("change"));
  } else if (control) pick([...control.querySelectorAll("button")]).click();
  document.querySelector("dialog").close();
}
