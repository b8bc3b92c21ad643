// A sentence as a row of cards, one for each word.

const PAPER = 640; // pixels
const SMALLEST = 0.6;
const hasArcs = (words) => words.every((word) => word.head);

function evidence(word, words) {
  const lines = tagLayers.map((layer) => {
    const p = word[`${layer}P`];
    return `${wording[layer]}: ${named(word[layer])}, ${p ? `p = ${p.toFixed(3)}` : wording.corrected}`;
  });
  if (word.head) {
    lines.push(`${wording.governor}: ${printable(words[word.head - 1]?.text ?? "–")} (${named(word.relation)})`);
  }
  if (isInName(word)) lines.push(`${wording.name}: ${named(word.name.slice(2))}`);
  return lines.join("\n");
}

function fillCard(card, word, words) {
  const text = add(card, "b", isInName(word) ? "name" : "", printable(word.text));
  if (typeOfName(word)) text.dataset.type = typeOfName(word);
  for (const layer of tagLayers) {
    const p = word[`${layer}P`];
    add(card, "i", `${layer} ${!p ? "changed" : p < settings.doubt ? "doubt" : ""}`, named(word[layer]));
  }
  card.title = evidence(word, words);
  if (word.role) card.classList.add(word.role);
}

function fillBlankCard(card, word) {
  card.disabled = true;
  add(card, "b", "", printable(word.text));
  if (/^\p{P}+$/u.test(word.text)) return;
  for (const layer of tagLayers) add(card, "i", "gap", wording[`${layer}_blank`]);
}

// Arcs shrink to fit one row of the paper, as far as they stay legible. This need only be a guess.
function printedSize(words) {
  const width = words.reduce((sum, word) => sum + Math.max(72, 20 * widthOf(word.text) + 20), 0);
  return Math.max(SMALLEST, Math.min(1, PAPER / width));
}

function addCards(section, { words }, blank, withArcs) {
  const over = withArcs && arcsOver(words);
  const row = add(section, "div", over ? "words arcs" : "words");
  if (over) row.style.setProperty("--fit", printedSize(words));
  words.forEach((word, place) => {
    const card = add(row, "button", "word");
    if (over) {
      Object.assign(card.dataset, { relation: named(word.relation), number: place + 1 });
      drawArcs(card, place, over[place], card.dataset.relation);
    }
    (blank ? fillBlankCard : fillCard)(card, word, words);
  });
}
