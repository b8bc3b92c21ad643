// The dialog in which a word or a phrase is corrected.

const MOST_CUTS = 60;
const dialog = document.querySelector("dialog");
// { section, fill, control, ... }: how to fill the dialog, and which control to go back to.
let edited;

function edit(focus) {
  edited = focus;
  for (const row of dialog.querySelectorAll("label, #cuts, #joins, #inside")) row.hidden = true;
  edited.fill(sentenceOf(edited.section));
  byId("undo").disabled = past.at(-1)?.section !== edited.section;
  byId("restore").disabled = !isCorrected(edited.section);
  if (!dialog.open) {
    dialog.classList.toggle("high", edited.section.getBoundingClientRect().top > innerHeight / 2);
    dialog.showModal();
  } else if (!dialog.querySelector(":focus:enabled")?.offsetParent) byId("done").focus();
}

// `change` alters a copy of the sentence, and gives what to go on with.
function correct(change) {
  const sentence = structuredClone(sentenceOf(edited.section));
  const next = change(sentence);
  reconcile(sentence, sentenceOf(edited.section));
  commit(edited.section, sentence, edited);
  edit({ ...edited, ...next });
}

// choices: [value, text]. `change` takes the sentence and a value.
function offerList(id, choices, now, change) {
  byId(`${id}-field`).hidden = false;
  byId(id).replaceChildren(...choices.map(([value, text]) => new Option(text, value)));
  byId(id).value = now;
  byId(id).disabled = choices.length < 2;
  byId(id).onchange = () => correct((sentence) => change(sentence, byId(id).value));
}

// choices: [text, change]
function offerButtons(id, choices) {
  const list = byId(id).lastChild;
  list.replaceChildren();
  byId(id).hidden = !choices.length;
  for (const [text, change] of choices.slice(0, MOST_CUTS)) {
    Object.assign(add(list, "button", "", text), { type: "button", onclick: () => correct(change) });
  }
}

byId("undo").onclick = () => edit(travel(past, future).focus);
byId("restore").onclick = () => {
  if (!confirm(wording.really_restore)) return;
  commit(edited.section, original(edited.section), edited);
  dialog.close();
};

// The second click of a double click would land on whatever the first has put in its place.
let firstClicked;
addEventListener(
  "click",
  (event) => {
    if (event.detail < 2) firstClicked = event.target;
    else if (dialog.open && !(event.target === firstClicked && event.target.matches("#undo, select"))) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);
dialog.onclick = ({ target }) => {
  if (target === dialog) dialog.close();
};
dialog.onclose = () => {
  if (!dialog.open) edited.control()?.focus({ preventScroll: true });
};
