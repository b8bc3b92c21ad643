// What each sentence shows. Its marked line holds the data, and its row of words is made from that.

const byId = (id) => document.getElementById(id);
const settings = JSON.parse(byId("settings").textContent);
const { wording } = settings;
const has = (layer) => settings.layers.includes(layer);
const hasPhrases = ["pos", "syntax", "role"].every(has);
const tagLayers = ["pos", "role"].filter(has);
const labels = new Map(Object.entries(settings.labels));
const named = (label) => labels.get(label) ?? labels.get(label.split(":")[0]) ?? label;
const sections = [...document.querySelectorAll("section")];
const wordsOf = (section) => [...section.querySelectorAll(".line b")];
const pressed = (button) => button?.getAttribute("aria-pressed") === "true";
const press = (button, on) => button?.setAttribute("aria-pressed", on);
const tool = (section, name) => section.querySelector(`[data-tool="${name}"]`);

function add(parent, name, className = "", text = "") {
  const element = parent.appendChild(document.createElement(name));
  return Object.assign(element, { className, textContent: text });
}

// Phrases

const partsOf = (phrase) => [...phrase.firstChild.children].filter((part) => part.matches(".phrase"));

function setOpen(phrase, open, allTheWay = false) {
  if (!phrase.lastChild.matches("button")) return;
  phrase.classList.toggle("open", open);
  phrase.lastChild.setAttribute("aria-expanded", open);
  for (const part of partsOf(phrase)) {
    part.classList.toggle("shown", open);
    if (allTheWay || !open) setOpen(part, open, allTheWay);
  }
}

function showPhrases(section) {
  const shown = !section.matches(".blank");
  for (const phrase of section.querySelectorAll(".line > .phrase")) {
    phrase.classList.toggle("shown", shown);
    setOpen(phrase, shown && pressed(byId("open-all")), true);
  }
}

// Words and arcs

function evidence(word, words) {
  const data = word.dataset;
  const lines = tagLayers.map((layer) => {
    const p = data[`${layer}P`];
    return `${wording[layer]}: ${named(data[layer])}, ${p ? `p = ${(+p).toFixed(3)}` : wording.corrected}`;
  });
  if (data.head) {
    const head = words[data.head - 1]?.textContent ?? "–";
    lines.push(`${wording.governor}: ${head} (${named(data.relation)})`);
  }
  if (data.name) lines.push(`${wording.name}: ${named(data.name)}`);
  return lines.join("\n");
}

function addCard(row, word, words, blank) {
  const data = word.dataset;
  const card = add(row, "button", "word");
  const text = add(card, "b", "", word.textContent);
  card.disabled = blank;
  for (const layer of tagLayers) {
    const p = data[`${layer}P`];
    const state = !p ? "changed" : p < settings.doubt ? "doubt" : "";
    if (blank) add(card, "i", "gap");
    else add(card, "i", `${layer} ${state}`, named(data[layer]));
  }
  if (blank) return;
  card.title = evidence(word, words);
  if (data.role) card.classList.add((card.dataset.role = data.role));
  if (data.head) Object.assign(card.dataset, { head: data.head, relation: named(data.relation) });
  if (data.name) text.dataset.name = named(data.name);
  if ("opens" in data) text.dataset.opens = named(data.name);
}

// Cards and arcs are slow to make, so in a long text a sentence gets them as it nears the screen.
const AT_ONCE = 50;
const waiting = new Set();
const nearScreen = new IntersectionObserver(
  (entries) => finish(entries.filter((entry) => entry.isIntersecting).map((entry) => entry.target)),
  { rootMargin: "600px" },
);

function finish(some) {
  for (const section of some) {
    nearScreen.unobserve(section);
    if (waiting.delete(section)) addWords(section);
  }
  drawArcs(some.flatMap((section) => [...section.querySelectorAll(".arcs")]));
}

function addWords(section) {
  const [blank, words] = [section.matches(".blank"), wordsOf(section)];
  const arcs = !blank && pressed(tool(section, "arcs")) && words.every((word) => word.dataset.head);
  const row = add(section, "div", arcs ? "words arcs" : "words");
  for (const word of words) addCard(row, word, words, blank);
}

function showWords(section, now = sections.length <= AT_ONCE) {
  if (section.lastChild.matches(".words")) section.lastChild.remove();
  waiting.delete(section);
  const blank = section.matches(".blank");
  // With no tags to ask for, the exercise is to find the words.
  if (blank && !tagLayers.length) return;
  const asked = pressed(tool(section, "words")) || (!blank && pressed(tool(section, "arcs")));
  if (hasPhrases && !asked) return;
  if (now) addWords(section);
  else waiting.add(section);
  nearScreen.observe(section);
}

function show(section, now) {
  section.classList.toggle("blank", pressed(byId("worksheet")) && !pressed(tool(section, "answer")));
  showPhrases(section);
  showWords(section, now);
}

// Controls

const tools = Object.assign(document.createElement("div"), { className: "tools" });
for (const [name, offered] of Object.entries({ answer: true, words: hasPhrases, arcs: has("syntax") })) {
  if (!offered) continue;
  const button = add(tools, "button", "", wording[name]);
  button.dataset.tool = name;
  press(button, false);
}
for (const section of sections) {
  section.prepend(tools.cloneNode(true));
  if (!hasPhrases) showWords(section);
}
for (const word of document.querySelectorAll(".line [data-opens]")) {
  word.dataset.opens = named(word.dataset.name);
}
document.querySelector("header").hidden = false;

function onToggle(id, change) {
  byId(id).onclick = () => {
    press(byId(id), !pressed(byId(id)));
    for (const section of sections) change(section, pressed(byId(id)));
  };
}

onToggle("open-all", showPhrases);
for (const name of ["words", "arcs"]) {
  onToggle(`all-${name}`, (section, on) => {
    press(tool(section, name), on);
    showWords(section);
  });
}
onToggle("worksheet", (section, on) => {
  document.body.classList.toggle("worksheet", on);
  press(tool(section, "answer"), false);
  show(section);
});
byId("print").onclick = () => print();

addEventListener("beforeprint", () => {
  document.body.classList.add("printing");
  finish(sections);
});
addEventListener("afterprint", () => document.body.classList.remove("printing"));

document.querySelector("main").addEventListener("click", ({ target }) => {
  const section = target.closest("section");
  if (target.dataset.tool) {
    press(target, !pressed(target));
    (target.dataset.tool === "answer" ? show : showWords)(section, true);
    return;
  }
  // A click on a part that has no parts of its own closes the phrase around it.
  let phrase = target.closest(".shown");
  while (phrase && !phrase.lastChild.matches("button")) phrase = phrase.parentNode.closest(".shown");
  const selecting = !target.matches("button") && !getSelection().isCollapsed;
  if (phrase && !selecting) setOpen(phrase, !phrase.matches(".open"));
});

// Tab reaches everything, but a long text needs a quicker way.
document.querySelector("main").addEventListener("keydown", (event) => {
  const section = event.target.closest("section");
  if (!section || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const buttons = (parent) =>
    [...(parent?.querySelectorAll("button:enabled") ?? [])].filter((button) => button.offsetParent);
  const beside = (step) => buttons(section)[buttons(section).indexOf(event.target) + step];
  const next = {
    ArrowLeft: () => beside(-1),
    ArrowRight: () => beside(1),
    ArrowUp: () => buttons(section.previousElementSibling)[0],
    ArrowDown: () => buttons(section.nextElementSibling)[0],
    Escape: () => buttons(document.querySelector("header"))[0],
  }[event.key]?.();
  if (!next) return;
  event.preventDefault();
  next.focus();
});
