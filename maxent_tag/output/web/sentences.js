// Each sentence's analysis: the model's, and the teacher's where she has corrected it.
//
// A phrase is { start, stop, main, role, unsure, clause, parts }, and its parts, if any, cover its
// words. A sentence is a phrase that also has `words`. A model learns the parts of a `clause` only,
// and `hasOwnParts` says that the teacher has changed others.

const originals = new WeakMap();
const keys = new WeakMap();
// By the key of the model's analysis. So a sentence that occurs twice is corrected in both places,
// as training needs, and a draft fits a page that is made again wherever the model says the same.
const corrections = new Map();

function parsed(json) {
  const { words: columns, parts } = JSON.parse(json);
  const names = Object.keys(columns);
  const words = columns.text.map((_, n) => Object.fromEntries(names.map((name) => [name, columns[name][n]])));
  const phrase = ([start, stop, main, role, unsure, clause, parts]) => {
    return { start, stop, main, role, unsure: !!unsure, clause: !!clause, parts: parts.map(phrase) };
  };
  return { words, start: 0, stop: words.length, clause: true, parts: parts.map(phrase) };
}

function original(section) {
  if (!originals.has(section)) originals.set(section, parsed(section.querySelector("script").textContent));
  return originals.get(section);
}

function keyOf(section) {
  if (!keys.has(section)) keys.set(section, conllu(original(section)));
  return keys.get(section);
}

const isCorrected = (section) => corrections.size > 0 && corrections.has(keyOf(section));
const sentenceOf = (section) => (isCorrected(section) ? corrections.get(keyOf(section)) : original(section));

function sameAnalysis(one, other) {
  const shape = ({ start, stop, role, parts }) => [start, stop, role, parts.map(shape)];
  return conllu(one) === conllu(other) && `${shape(one)}` === `${shape(other)}`;
}

const isInName = (word) => /^[BI]-/.test(word.name);
const typeOfName = (word) => (/^B-/.test(word.name) ? named(word.name.slice(2)) : "");

// From the outermost to the innermost.
function phrasesOver(phrase, place) {
  const part = phrase.parts.find(({ start, stop }) => start <= place && place < stop);
  return part ? [part, ...phrasesOver(part, place)] : [];
}

// From the sentence itself inwards.
function phrasesAround(sentence, phrase) {
  const over = [sentence, ...phrasesOver(sentence, phrase.start)];
  return over.slice(0, over.indexOf(phrase));
}

const parentOf = (sentence, phrase) => phrasesAround(sentence, phrase).at(-1);
