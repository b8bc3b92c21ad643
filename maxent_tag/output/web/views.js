// What each sentence shows, and the buttons that choose it.

const SWITCHES = ["open-all", "all-words", "all-arcs", "worksheet", "correct"];
const TOOLS = { answer: true, words: hasPhrases, arcs: has("syntax") };
const tool = (section, name) => section.querySelector(`[data-tool="${name}"]`);

// By section, the phrases that are open while Open all is off, or closed while it is on.
const toggled = new Map();

// By characters, so that a phrase stays open when a word before it is cut.
function placeOf(section, phrase, depth) {
  const before = sentenceOf(section).words.slice(0, phrase.start);
  return `${depth}:${before.reduce((sum, word) => sum + word.text.length, 0)}`;
}

function isOpen(section, phrase, depth) {
  return pressed(byId("open-all")) !== !!toggled.get(section)?.has(placeOf(section, phrase, depth));
}

function setOpen(section, phrase, depth, open) {
  if (!toggled.has(section)) toggled.set(section, new Set());
  toggled.get(section)[open === pressed(byId("open-all")) ? "delete" : "add"](placeOf(section, phrase, depth));
}

// The phrase of an element of the line.
function phraseAt(element) {
  const { start, depth } = element.dataset;
  return phrasesOver(sentenceOf(element.closest("section")), +start)[depth];
}

const labelAt = (section, start, depth) => section.querySelector(`.label[data-start="${start}"][data-depth="${depth}"]`);

function show(section) {
  nearScreen.unobserve(section);
  waiting.delete(section);
  const sentence = sentenceOf(section);
  const blank = pressed(byId("worksheet")) && !pressed(tool(section, "answer"));
  const arcs = !blank && pressed(tool(section, "arcs")) && hasArcs(sentence.words);
  // With no tags to ask for, the exercise is to find the words.
  const cards = (!hasPhrases || arcs || pressed(tool(section, "words"))) && (!blank || tagLayers.length > 0);
  section.classList.toggle("blank", blank);
  section.classList.toggle("corrected", isCorrected(section));
  if (TOOLS.arcs) tool(section, "arcs").disabled = !hasArcs(sentence.words);
  const line = section.querySelector(".line");
  line.hidden = cards && (blank || !hasPhrases);
  drawLine(line, sentence, (phrase, depth) => isOpen(section, phrase, depth), blank);
  section.querySelector(".words")?.remove();
  if (cards) addCards(section, sentence, blank, arcs);
}

// Drawing is slow, so in a long text a sentence waits until it nears the screen.
const AT_ONCE = 200;
const waiting = new Set();
const nearScreen = new IntersectionObserver(
  (entries) => entries.forEach((entry) => entry.isIntersecting && waiting.has(entry.target) && show(entry.target)),
  { rootMargin: "600px" },
);

function showAll() {
  document.body.classList.toggle("worksheet", pressed(byId("worksheet")));
  document.body.classList.toggle("correcting", pressed(byId("correct")));
  if (sections.length <= AT_ONCE) return sections.forEach(show);
  for (const section of sections) {
    waiting.add(section);
    nearScreen.unobserve(section);
    nearScreen.observe(section);
  }
}

function currentView() {
  const own = (section) => ({
    tools: Object.keys(TOOLS).filter((name) => pressed(tool(section, name))),
    toggled: [...(toggled.get(section) ?? [])],
  });
  return { switches: SWITCHES.filter((id) => pressed(byId(id))), sections: sections.map(own) };
}

function setView(view) {
  for (const id of view.switches) press(byId(id), true);
  view.sections.forEach((own, place) => {
    for (const name of own.tools) press(tool(sections[place], name), true);
    toggled.set(sections[place], new Set(own.toggled));
  });
}

const tools = Object.assign(document.createElement("div"), { className: "tools" });
for (const name of Object.keys(TOOLS).filter((name) => TOOLS[name])) {
  const button = add(tools, "button", "", wording[name]);
  button.dataset.tool = name;
  press(button, false);
}
for (const section of sections) section.prepend(tools.cloneNode(true));

for (const id of SWITCHES) {
  byId(id).onclick = () => {
    const on = !pressed(byId(id));
    press(byId(id), on);
    if (id === "open-all") toggled.clear();
    for (const section of sections) {
      if (id.startsWith("all-")) press(tool(section, id.slice(4)), on);
      if (id === "worksheet") press(tool(section, "answer"), false);
    }
    showAll();
  };
}

byId("print").onclick = () => print();
addEventListener("beforeprint", () => [...waiting].forEach(show));

main.addEventListener("click", ({ target }) => {
  const section = target.closest("section");
  if (target.dataset.tool) {
    press(target, !pressed(target));
    return show(section);
  }
  const selecting = !target.matches(".label") && !getSelection().isCollapsed;
  let element = target.closest(".label, .phrase");
  if (!element || selecting || pressed(byId("correct"))) return;
  // A click on a part that has no parts of its own closes the phrase around it.
  while (element && !phraseAt(element).parts.length) element = element.parentNode.closest(".phrase");
  if (!element) return;
  const [phrase, depth] = [phraseAt(element), +element.dataset.depth];
  setOpen(section, phrase, depth, !isOpen(section, phrase, depth));
  show(section);
  labelAt(section, phrase.start, depth)?.focus({ preventScroll: true });
});
