// Correcting words in a sentence's marked line, and saving those sentences as CoNLL-U.

const FILE = "corrections.conllu";
// No model can learn a cut inside a number or a Latin word, or before an accent.
const CUTS = /(?<=[^\u200d])(?!(?<=[a-z\d])[a-z\d])[^\p{M}\s\u200d]/giu;
const MOST_CUTS = 40;
const dialog = document.querySelector("dialog");
// A corpus cannot have roles without parts of speech.
const editable = has("pos") ? tagLayers : [];
const originals = new Map(); // by section: its line before any correction, and that as CoNLL-U
let edited;
let lastSaved = "";

const exact = (word) => (word.dataset.exact ? JSON.parse(word.dataset.exact) : word.textContent);
const spaceAfter = (word) => (word.dataset.space ? " " : "");
const leafOf = (word) => word.closest(".phrase");

function setText(word, text) {
  word.dataset.exact = JSON.stringify(text);
  const spelt = (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  word.textContent = text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, spelt);
}

// The file

function tagFields(tag) {
  if (!tag) return ["_", "_"];
  if (settings.xpos) return ["_", tag];
  if (tag === "CLF") return ["NOUN", tag];
  return settings.tags.includes(tag) ? [tag, "_"] : ["X", tag];
}

// Heads are left out: nobody has checked them, and a new tag or cut may change them.
function conllu(section) {
  const words = wordsOf(section);
  const forms = words.map((word) => exact(word).replace(/[\t-\r\x1c-\x1f\x85\u2028\u2029]/g, " "));
  const rows = words.map((word, place) => {
    const { pos, role, space } = word.dataset;
    const misc = editable.includes("role") ? [`Role=${role}`] : [];
    if (space !== "\\s") misc.push(space ? `SpacesAfter=${space}` : "SpaceAfter=No");
    return [place + 1, forms[place], "_", ...tagFields(pos), "_", "_", "_", "_", misc.join("|") || "_"];
  });
  const text = words.map((word, place) => forms[place] + spaceAfter(word)).join("");
  const lines = [`# scheme = ${settings.scheme}`, `# text = ${text}`, ...rows.map((row) => row.join("\t"))];
  return `${lines.join("\n")}\n\n`;
}

function corrections() {
  const corrected = sections.filter((section) => originals.has(section));
  return corrected.map((section, place) => `# sent_id = ${place + 1}\n${conllu(section)}`).join("");
}

byId("save").onclick = () => {
  lastSaved = corrections();
  const link = Object.assign(document.createElement("a"), { download: FILE });
  link.href = URL.createObjectURL(new Blob([lastSaved], { type: "application/octet-stream" }));
  link.click();
  byId("saved").lastChild.textContent = `maxent-tag train ${FILE} --init bundled -o my.model`;
  byId("saved").hidden = false;
};

addEventListener("beforeunload", (event) => {
  if (originals.size && corrections() !== lastSaved) event.preventDefault();
});

// The changes. Each gives the word to go on with.

function setTag(word, layer, label) {
  word.dataset[layer] = label;
  delete word.dataset[`${layer}P`];
  if (layer !== "role" || !word.matches(".main")) return word;
  // The word's role is that of the largest phrase that it heads.
  let phrase = leafOf(word);
  while (phrase.matches(".head, .conjunct")) phrase = phrase.parentNode.closest(".phrase");
  phrase.classList.replace(phrase.classList[1], label);
  phrase.classList.remove("stop", "unsure");
  phrase.lastChild.textContent = settings.names[label];
  return word;
}

// The model's arcs and probabilities were for other words.
function forgetAnalysis(section, changed) {
  for (const word of wordsOf(section)) delete word.dataset.head;
  for (const word of changed) for (const layer of tagLayers) delete word.dataset[`${layer}P`];
}

function cut(word, left, right) {
  const [leaf, second] = [leafOf(word), word.cloneNode()];
  const space = word.dataset.space && word.nextSibling;
  setText(word, left.trimEnd());
  setText(second, right);
  delete second.dataset.opens;
  delete word.dataset.space;
  if (leaf?.querySelectorAll("b").length === 1) {
    leaf.after(leaf.cloneNode(true));
    leaf.nextSibling.firstChild.replaceChildren(second);
  } else {
    second.classList.remove("main");
    word.after(second);
  }
  if (space) second.after(space);
  if (left !== left.trimEnd()) {
    word.dataset.space = "\\s";
    word.after(" ");
  }
  forgetAnalysis(word.closest("section"), [word, second]);
  return word;
}

function join(first, second) {
  const space = second.dataset.space && second.nextSibling;
  setText(first, exact(first) + exact(second));
  if (space) first.dataset.space = second.dataset.space;
  if (space) first.after(space);
  if (leafOf(first) === leafOf(second) && second.matches(".main")) first.classList.add("main");
  let emptied = second;
  while (emptied.parentNode.closest(".phrase")?.querySelectorAll("b").length === 1) {
    emptied = emptied.parentNode.closest(".phrase");
  }
  emptied.remove();
  forgetAnalysis(first.closest("section"), [first]);
  return first;
}

function restore(section) {
  const place = wordsOf(section).indexOf(edited);
  section.querySelector(".line").replaceWith(originals.get(section).line);
  originals.delete(section);
  showPhrases(section);
  return wordsOf(section)[place] ?? wordsOf(section).at(-1);
}

function correct(change) {
  const section = edited.closest("section");
  if (!originals.has(section)) {
    originals.set(section, { line: section.querySelector(".line").cloneNode(true), text: conllu(section) });
  }
  edited = change();
  if (originals.get(section)?.text === conllu(section)) edited = restore(section);
  section.classList.toggle("corrected", originals.has(section));
  byId("save").hidden = !originals.size;
  byId("save").firstElementChild.textContent = originals.size;
  byId("saved").hidden = true;
  showWords(section, true);
  fillDialog();
}

// The dialog

function offer(id, choices) {
  const list = byId(id).lastChild;
  list.replaceChildren();
  byId(id).hidden = !choices.length;
  for (const [text, change] of choices) {
    Object.assign(add(list, "button", "", text), { type: "button", onclick: () => correct(change) });
  }
}

function fillDialog() {
  const section = edited.closest("section");
  const words = wordsOf(section);
  byId("edited").textContent = edited.textContent;
  byId("evidence").textContent = evidence(edited, words);
  byId("undo").disabled = !originals.has(section);
  for (const [layer, known] of [["pos", settings.tags], ["role", settings.roles]]) {
    byId(`${layer}-field`).hidden = !editable.includes(layer);
    if (!editable.includes(layer)) continue;
    const now = edited.dataset[layer];
    const options = [...new Set([...known, now])].map((label) => new Option(named(label), label));
    byId(layer).replaceChildren(...options);
    byId(layer).value = now;
  }

  const text = exact(edited);
  const places = [...text.matchAll(CUTS)].slice(0, MOST_CUTS);
  const cuts = places.map(({ index }) => [text.slice(0, index), text.slice(index)]);
  offer("cuts", cuts.map(([left, right]) => [`${left} / ${right}`, () => cut(edited, left, right)]));

  const place = words.indexOf(edited);
  const pairs = [[words[place - 1], edited], [edited, words[place + 1]]];
  const touching = pairs.filter(([first, second]) => first && second && !first.dataset.space);
  offer("joins", touching.map((pair) => [pair[0].textContent + pair[1].textContent, () => join(...pair)]));
  if (dialog.open && !dialog.querySelector(":focus:enabled")) byId("done").focus();
}

for (const layer of editable) {
  byId(layer).onchange = () => correct(() => setTag(edited, layer, byId(layer).value));
}
byId("undo").onclick = () => correct(() => restore(edited.closest("section")));

document.querySelector("main").addEventListener("click", ({ target }) => {
  const card = target.closest(".word:enabled");
  if (!card) return;
  edited = wordsOf(card.closest("section"))[[...card.parentNode.children].indexOf(card)];
  fillDialog();
  dialog.showModal();
});
dialog.onclick = ({ target }) => {
  if (target === dialog) dialog.close();
};
dialog.onclose = () => {
  const section = edited.closest("section");
  section.querySelectorAll(".word")[wordsOf(section).indexOf(edited)].focus();
};
