// Correcting a phrase: one that is clicked, or a new one over the words that are selected.

const NEARBY = 60; // words on either side that are offered as a bound
const roleChoices = (roles) => roles.map((role) => [role, settings.names[role]]);
const editedPhrase = (sentence) => phrasesOver(sentence, edited.start)[edited.depth];

function excerpt(words, { start, stop }) {
  const text = [...textOf(words.slice(start, stop)).trim()];
  return (text.length > 24 ? [...text.slice(0, 11), "…", ...text.slice(-11)] : text).join("");
}

// Where the dialog goes on: at this phrase, or at what has taken its place.
function focusOn(sentence, phrase) {
  const over = phrasesOver(sentence, phrase.start);
  const depth = over.includes(phrase) ? over.indexOf(phrase) : over.length - 1;
  return { start: over[depth].start, depth, fill: fillForPhrase };
}

// A change of the edited phrase, as the dialog takes it.
const ofPhrase = (change) => (copy, value) => {
  const changed = change(copy, editedPhrase(copy), value);
  const next = focusOn(copy, changed);
  const over = phrasesOver(copy, next.start).slice(0, next.depth);
  if (over.some((around) => !around.clause)) copy.hasOwnParts = true;
  return next;
};

function fillForPhrase(sentence) {
  const [{ words }, phrase] = [sentence, editedPhrase(sentence)];
  const { start, stop } = phrase;
  const parent = parentOf(sentence, phrase);
  byId("edited").textContent = excerpt(words, phrase);
  const isLearnt = phrasesAround(sentence, phrase).every((around) => around.clause);
  byId("evidence").textContent = isLearnt ? "" : wording.inner;

  offerList("role", roleChoices(rolesFor(sentence, phrase)), phrase.role, ofPhrase(setRole));
  const [low, high] = [Math.max(parent.start, start - NEARBY), Math.min(parent.stop, stop + NEARBY)];
  const choices = (places) => places.map((place) => [place, `${place + 1}  ${printable(words[place].text)}`]);
  offerList("first", choices(range(low, stop)), start, ofPhrase((copy, own, at) => moveBounds(copy, own, +at, stop)));
  offerList("last", choices(range(start, high)), stop - 1, ofPhrase((copy, own, at) => moveBounds(copy, own, start, +at + 1)));

  const cut = (at) => [printable(`${words[at - 1].text} / ${words[at].text}`), ofPhrase((copy, own) => cutPhrase(copy, own, at))];
  offerButtons("cuts", range(start + 1, stop).map(cut));
  const place = parent.parts.indexOf(phrase);
  const join = (other) => [
    [place, other].sort((a, b) => a - b).map((one) => excerpt(words, parent.parts[one])).join(" + "),
    ofPhrase((copy, own) => joinPhrases(copy, own, parentOf(copy, own).parts[other])),
  ];
  offerButtons("joins", [place - 1, place + 1].filter((other) => parent.parts[other]).map(join));
  offerButtons("inside", choicesInside(phrase));
}

function choicesInside(phrase) {
  const { section, depth } = edited;
  if (phrase.role === "none" || phrase.stop - phrase.start === 1) return [];
  const open = phrase.parts.length > 0 && isOpen(section, phrase, depth);
  const toggle = (copy, own) => {
    setOpen(section, phrase, depth, !open);
    show(section);
    return own;
  };
  if (!phrase.parts.length) return [[wording.take_apart, ofPhrase((copy, own) => takeApart(copy, toggle(copy, own)))]];
  return [
    [open ? wording.hide_parts : wording.show_parts, ofPhrase(toggle)],
    [wording.keep_whole, ofPhrase((copy, own) => setParts(copy, own, []))],
    ...(phrase.clause ? [[wording.unwrap, ofPhrase(unwrap)]] : []),
  ];
}

// The new phrase is drawn in the innermost open one that has room around it.
function fillForSelection(sentence) {
  const { section, start, stop } = edited;
  const over = phrasesOver(sentence, start);
  const holds = (one, depth) =>
    one.parts.length && isOpen(section, one, depth) && stop <= one.stop && stop - start < one.stop - one.start;
  const depth = over.findIndex((one, depth) => !holds(one, depth));
  byId("edited").textContent = excerpt(sentence.words, edited);
  byId("evidence").textContent = "";
  offerList("role", roleChoices(depth ? [...CLAUSE_ROLES, "attribute", ...HEADS] : CLAUSE_ROLES), "", (copy, role) => {
    const parent = phrasesOver(copy, start)[depth - 1] ?? copy;
    return focusOn(copy, draw(copy, parent, start, stop, role));
  });
}

function selectedWords(section) {
  const selection = getSelection();
  if (selection.isCollapsed) return [];
  const selected = selection.getRangeAt(0);
  const isSelected = ({ firstChild: text }) =>
    selected.intersectsNode(text) &&
    !(selected.endContainer === text && selected.endOffset === 0) &&
    !(selected.startContainer === text && selected.startOffset === text.length);
  return [...section.querySelectorAll("[data-word]")].filter(isSelected).map((word) => +word.dataset.word);
}

main.addEventListener("click", ({ target }) => {
  const section = target.closest("section");
  if (!section || !pressed(byId("correct")) || target.closest("button")) return;
  const control = () => labelAt(section, edited.start, edited.depth);
  const [places, element] = [target.matches(".label") ? [] : selectedWords(section), target.closest(".label, .phrase")];
  if (places.length) {
    getSelection().removeAllRanges();
    edit({ section, control, start: places[0], stop: places.at(-1) + 1, fill: fillForSelection });
  } else if (element) edit({ section, control, ...focusOn(sentenceOf(section), phraseAt(element)) });
});
