// A sentence with the marks of its phrases.
//
// The line is running text, so that it can be copied and searched: every element is inline, and
// labels and brackets are generated content. A label takes no width. It hangs under a stretch that
// never breaks and is at least as wide, so it stays in the line at any size, on screen or paper.
// Lengths are in ems of the text.

const UNBROKEN = 9; // a wider phrase may not fit on a phone, with its quotation marks
const LABEL_SIZE = 0.5;
const MARGIN = 0.12;
const BAR = 0.6;
const BRACKETS = { attribute: "()", adverbial: "[]", complement: "<>" };

// The language takes part in choosing the font.
const ruler = Object.assign(document.createElement("canvas"), { lang: main.lang }).getContext("2d");
ruler.font = `100px ${getComputedStyle(main).fontFamily}`;
const widths = new Map();
const graphemes = new Intl.Segmenter();

function widthOf(text) {
  if (!widths.has(text)) widths.set(text, ruler.measureText(text).width / 100);
  return widths.get(text);
}

const total = (items) => items.reduce((sum, item) => sum + item.width, 0);
const ems = (length) => `${length.toFixed(3)}em`;

// The bar follows a clause's first subject.
function barAfter(phrases, place) {
  const role = (step) => phrases[place + step]?.role;
  const isSecond = role(-1) === "subject" || (role(-2) === "subject" && ["none", "adverbial"].includes(role(-1)));
  return role(0) === "subject" && !isSecond && phrases.some((one, n) => n > place && one.role === "predicate");
}

// The boxes of some phrases: how wide each is, and how many levels of open parts it has.
function measured(words, phrases, isOpen, depth = 0) {
  return phrases.map((phrase, place) => {
    const open = phrase.parts.length > 0 && isOpen(phrase, depth);
    const parts = open ? measured(words, phrase.parts, isOpen, depth + 1) : [];
    const level = parts.reduce((most, part) => Math.max(most, part.level + 1), 0);
    const space = words[phrase.stop - 1].space && place < phrases.length - 1 ? widthOf(" ") : 0;
    const pieces = open ? [] : piecesOf(words, phrase);
    const brackets = widthOf(BRACKETS[phrase.role] ?? "");
    const box = { phrase, depth, open, parts, pieces, level, brackets, space, bar: barAfter(phrases, place) };
    box.inner = total(open ? parts : pieces) + brackets;
    box.label = labelOf(box);
    const margin = box.label ? MARGIN : 0;
    box.padding = Math.max(margin, ((box.label?.width ?? 0) - box.inner) / 2 + margin);
    box.width = box.inner + 2 * box.padding + space + (box.bar ? BAR : 0);
    return box;
  });
}

// Its words and the spaces between them. A word that is too long to stay unbroken comes in pieces.
function piecesOf(words, { start, stop }) {
  return range(start, stop).flatMap((place) => {
    const word = words[place];
    const text = printable(word.text);
    const texts = widthOf(text) > 4 ? [...graphemes.segment(text)].map((one) => one.segment) : [text];
    const pieces = texts.map((text, n) => ({ text, place, word, opens: n === 0, width: widthOf(text) }));
    return word.space && place < stop - 1 ? [...pieces, { text: " ", width: widthOf(" ") }] : pieces;
  });
}

function labelOf({ phrase, depth, open, level }) {
  if (phrase.role === "none") return undefined;
  const text = settings.names[phrase.role];
  const [doubt, arrow] = [phrase.unsure ? "?" : "", phrase.parts.length ? (open ? "▴" : "▾") : ""];
  return { phrase, depth, open, level, text, doubt, arrow, width: widthOf(doubt + text + arrow) * LABEL_SIZE };
}

function address(element, { phrase, depth }) {
  Object.assign(element.dataset, { start: phrase.start, depth });
  return element;
}

// Hangs labels from the start of a stretch of this width, each as near as it can to its `middle`.
function hang(parent, labels, width) {
  for (const label of labels) {
    const left = Math.max(0, Math.min(label.middle - label.width / 2, width - label.width));
    const element = address(add(parent, "i", `label ${label.phrase.role}`), label);
    Object.assign(element.dataset, { label: label.doubt + label.text, arrow: label.arrow });
    element.style.cssText = `--level:${label.level};margin:0 ${ems(-(left + label.width) / LABEL_SIZE)} 0 ${ems(left / LABEL_SIZE)}`;
    if (label.arrow) element.ariaExpanded = label.open;
    if (label.arrow || pressed(byId("correct"))) Object.assign(element, { role: "button", tabIndex: 0 });
  }
}

// A name's type stands outside the runs of marked text, or it would be underlined too.
function addPieces(parent, pieces) {
  let run;
  for (const { text, place, word, opens } of pieces) {
    if (opens && typeOfName(word)) {
      const type = add(parent, "i", "type");
      type.dataset.type = typeOfName(word);
      type.style.marginRight = ems(-widthOf(type.dataset.type));
      run = undefined;
    }
    run ??= add(parent, "span", "mark");
    if (word) add(run, "b", isInName(word) ? "name" : "", text).dataset.word = place;
    else run.append(text);
  }
}

const shifted = (labels, by) => labels.map((label) => ({ ...label, middle: label.middle - by }));
const widest = (labels) => labels.reduce((most, label) => Math.max(most, label.width), 0);

// The item that a point is in, and where that item starts.
function itemAt(items, point) {
  let [place, left] = [0, 0];
  while (place < items.length - 1 && left + items[place].width <= point) left += items[place++].width;
  return [place, left];
}

function addBox(parent, box, outer) {
  const { phrase, open } = box;
  const element = address(add(parent, "span", `phrase ${phrase.role}${open ? " open" : ""}`), box);
  const padding = Math.max(box.padding, (widest(outer) - box.inner) / 2);
  const width = box.inner + 2 * padding;
  const labels = box.label ? [...outer, { ...box.label, middle: width / 2 }] : outer;
  const isLong = width > UNBROKEN;
  element.classList.toggle("unbroken", !isLong);
  if (!isLong) hang(element, labels, width);
  const inside = add(element, "span", open ? "brace" : "");
  inside.style.cssText = `--level:${box.level};padding:0 ${ems(padding)}`;
  const left = isLong ? shifted(labels, padding + box.brackets / 2) : [];
  if (open) addBoxes(add(inside, "span", "brackets"), box.parts, left);
  else if (left.length) addLongText(add(inside, "span", "brackets"), box.pieces, left);
  else addPieces(add(inside, "span", "brackets"), box.pieces);
  if (box.bar) add(element, "span", box.depth ? "bar" : "bar double");
  if (box.space) parent.append(" ");
}

// Each label goes to the part that is under its middle, but not to a comma.
function addBoxes(parent, boxes, labels) {
  const handed = boxes.map(() => []);
  for (const label of labels) {
    const [place, left] = itemAt(boxes, label.middle);
    const before = boxes[place].label ? -1 : boxes.findLastIndex((box, n) => n < place && box.label);
    handed[before < 0 ? place : before].push(...shifted([label], before < 0 ? left : 0));
  }
  const mayBreak = !parent.closest?.(".unbroken");
  boxes.forEach((box, place) => {
    // A browser would not break between a bracket and a label in Latin letters.
    const mayLead = box.label || !/^[\p{Pe}\p{Pf}\p{Po}]/u.test(box.pieces[0]?.text ?? "");
    if (mayBreak && place && mayLead && !/[\p{Ps}\p{Pi}]$/u.test(parent.lastChild.textContent)) add(parent, "wbr");
    addBox(parent, box, handed[place]);
  });
}

// Only enough of its middle to hold the labels stays unbroken.
function addLongText(parent, pieces, labels) {
  let [low] = itemAt(pieces, labels.at(-1).middle);
  let high = low + 1;
  const width = () => total(pieces.slice(low, high));
  while (width() < widest(labels) && high - low < pieces.length) {
    if (low > 0 && (high === pieces.length || (high - low) % 2)) low--;
    else high++;
  }
  addPieces(parent, pieces.slice(0, low));
  const middle = add(parent, "span", "unbroken");
  hang(middle, shifted(labels, total(pieces.slice(0, low))), width());
  addPieces(middle, pieces.slice(low, high));
  addPieces(parent, pieces.slice(high));
}

function drawLine(line, { words, parts }, isOpen, blank) {
  const drawn = document.createDocumentFragment();
  if (blank || !parts.length) drawn.append(textOf(words));
  else addBoxes(drawn, measured(words, parts, isOpen), []);
  line.replaceChildren(drawn);
}
