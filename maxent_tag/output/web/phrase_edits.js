// Changes to a sentence's phrases. Each leaves the main word of a phrase with that phrase's role.

const CLAUSE_ROLES = ["subject", "predicate", "object", "pivot", "adverbial", "complement", "none"];
const HEADS = ["head", "conjunct"];
const NOMINAL = ["subject", "object", "pivot"];
const isVerbal = (word) => ["VERB", "ADJ", "AUX"].includes(word.pos);
const isDe = (word) => "的地之".includes(word.text);
const asWordRole = ({ role }) => (role === "pivot" ? "object" : role);
const covers = ({ start, stop }, place) => start <= place && place < stop;

function setLabel(word, layer, label) {
  if (word[layer] === label) return;
  word[layer] = label;
  delete word[`${layer}P`];
}

function mainOf(words, phrase) {
  const heads = phrase.clause ? ["predicate"] : [...HEADS, phrase.role];
  const head = phrase.parts.find((part) => heads.includes(part.role));
  if (head) return head.main;
  if (covers(phrase, phrase.main)) return phrase.main;
  const places = range(phrase.start, phrase.stop);
  const last = (test) => places.findLast((place) => test(words[place]));
  const verb = phrase.role === "predicate" ? places.find((place) => isVerbal(words[place])) : undefined;
  return (
    verb ??
    last((word) => word.role === phrase.role) ??
    last((word) => !["none", "attribute"].includes(word.role)) ??
    last((word) => word.role !== "none") ??
    last((word) => word.pos !== "PUNCT") ??
    phrase.start
  );
}

// Makes the rest of a changed phrase follow from its bounds, role and parts.
function settle(words, phrase) {
  while (phrase.parts.length === 1) phrase.parts = phrase.parts[0].parts;
  // What has no role has no parts and no predicate.
  if (phrase.role === "none") {
    phrase.parts = [];
    for (const word of words.slice(phrase.start, phrase.stop)) if (word.role === "predicate") setLabel(word, "role", "none");
  }
  const roles = phrase.parts.map((part) => part.role);
  phrase.clause =
    ["subject", "predicate", "object"].includes(phrase.role) &&
    roles.includes("predicate") &&
    roles.every((role) => CLAUSE_ROLES.includes(role));
  phrase.unsure = false;
  phrase.main = mainOf(words, phrase);
  if (!phrase.clause && !HEADS.includes(phrase.role)) setLabel(words[phrase.main], "role", asWordRole(phrase));
  return phrase;
}

// The main word of each constituent, and the role that it must have. A clause's first predicate
// has the role of the clause: 喝 is an object in 喜欢喝茶.
function mainRoles(clause) {
  const verb = clause.role && clause.parts.find((part) => part.role === "predicate" && !part.clause);
  return clause.parts.flatMap((part) => (part.clause ? mainRoles(part) : [[part.main, asWordRole(part === verb ? clause : part)]]));
}

function limitClauses(clause, levels) {
  for (const part of clause.parts) {
    part.clause &&= levels > 0;
    if (part.clause) limitClauses(part, levels - 1);
  }
}

// The last step of a change, which may have left a word at odds with its constituent: by making a
// clause of a phrase's parts, say. Those that the model left so are not the teacher's doing.
function reconcile(sentence, before) {
  limitClauses(sentence, settings.clauseLevels);
  const described = ({ words }, [place, role]) => [words[place].text, words[place].role, role].join();
  const known = new Set(mainRoles(before).map((pair) => described(before, pair)));
  for (const [place, role] of mainRoles(sentence)) {
    if (!known.has(described(sentence, [place, role]))) setLabel(sentence.words[place], "role", role);
  }
}

function settleOutwards(sentence, phrase) {
  if (phrase === sentence) return;
  const around = phrasesAround(sentence, phrase).slice(1);
  for (const one of [phrase, ...around.reverse()]) settle(sentence.words, one);
}

// What a phrase has between two bounds, as a list of one or none. A piece that has lost the main
// word takes the role of its own: 懂了老师的话 without 懂 is an object.
function within(words, phrase, low, high) {
  const [start, stop] = [Math.max(low, phrase.start), Math.min(high, phrase.stop)];
  if (start >= stop) return [];
  if (start === phrase.start && stop === phrase.stop) return [phrase];
  const piece = { ...phrase, start, stop, parts: phrase.parts.flatMap((part) => within(words, part, start, stop)) };
  if (!covers(piece, piece.main)) {
    const own = words[(piece.main = mainOf(words, { ...piece, role: undefined }))].role;
    if (own !== "attribute") piece.role = own;
  }
  return [settle(words, piece)];
}

// The parts of a phrase that is made of several. `core` is the one that has grown, if any has.
function partsFrom(words, pieces, core, role) {
  if (pieces.length === 1) return pieces[0].parts;
  const opened = (own, other) => pieces.flatMap((piece) => (piece === core ? own : other(piece)));
  const roles = pieces.map((piece) => piece.role);
  if (core?.clause) return opened(core.parts, (piece) => piece);
  const modifies = words.slice(pieces[0].start, pieces.at(-1).stop).some(isDe);
  const mayBeClause = ["subject", "object"].includes(role) || (role === "predicate" && roles.includes("subject"));
  if (mayBeClause && roles.includes("predicate") && !modifies) return pieces;
  if (!core || !(NOMINAL.includes(role) || roles.includes("attribute"))) return [];
  if (pieces.some((piece) => piece.start > core.start && piece.role !== "none")) return [];
  const asAttribute = (piece) => (piece.role === "none" ? piece : settle(words, { ...piece, role: "attribute" }));
  return opened(core.parts.length ? core.parts : [{ ...core, role: "head" }], asAttribute);
}

// Draws a phrase among the parts of `parent`, which give way. `main` is its main word, if known.
function draw(sentence, parent, start, stop, role, main) {
  const { words } = sentence;
  const between = (low, high) => parent.parts.flatMap((part) => within(words, part, low, high));
  const [before, pieces, after] = [between(0, start), between(start, stop), between(stop, words.length)];
  const core = pieces.find((piece) => covers(piece, main));
  const phrase = { start, stop, main, role, parts: partsFrom(words, pieces, core, role) };
  const isAll = parent !== sentence && !before.length && !after.length;
  parent.parts = isAll ? [] : [...before, phrase, ...after];
  settleOutwards(sentence, isAll ? parent : phrase);
  return isAll ? parent : phrase;
}

function moveBounds(sentence, phrase, start, stop) {
  return draw(sentence, parentOf(sentence, phrase), start, stop, phrase.role, phrase.main);
}

// A phrase keeps its role as it takes in a neighbour, unless it has none.
function joinPhrases(sentence, phrase, neighbour) {
  const [start, stop] = [Math.min(phrase.start, neighbour.start), Math.max(phrase.stop, neighbour.stop)];
  return moveBounds(sentence, phrase.role === "none" ? neighbour : phrase, start, stop);
}

// A clause has no attribute of its own, so one goes into the phrase that it stands before.
function modifiedBy(sentence, phrase) {
  return parentOf(sentence, phrase).parts.find((part) => part.start >= phrase.stop && part.role !== "none");
}

function rolesFor(sentence, phrase) {
  const parent = parentOf(sentence, phrase);
  if (parent !== sentence) return [...CLAUSE_ROLES, "attribute", ...HEADS];
  return modifiedBy(sentence, phrase) ? [...CLAUSE_ROLES, "attribute"] : CLAUSE_ROLES;
}

function setRole(sentence, phrase, role) {
  const parent = parentOf(sentence, phrase);
  const modified = role === "attribute" && parent.clause && modifiedBy(sentence, phrase);
  if (role === "predicate" && !phrase.parts.some((part) => part.role === "subject")) {
    if (phrase.clause) return unwrap(sentence, phrase);
    Object.assign(phrase, { parts: [], main: undefined });
  }
  phrase.role = role;
  if (modified) {
    settle(sentence.words, phrase);
    return moveBounds(sentence, modified, phrase.start, modified.stop);
  }
  settleOutwards(sentence, phrase);
  return phrase;
}

// A clause's parts take its place.
function unwrap(sentence, phrase) {
  const parent = parentOf(sentence, phrase);
  parent.parts = parent.parts.flatMap((part) => (part === phrase ? phrase.parts : part));
  for (const part of phrase.parts) settleOutwards(sentence, part);
  return phrase.parts.find((part) => part.role === "predicate") ?? phrase.parts[0];
}

// A first analysis for the teacher to mend, from the roles of the words.
function takeApart(sentence, phrase) {
  const { words } = sentence;
  const places = range(phrase.start, phrase.stop);
  const isClause = isVerbal(words[phrase.main]) || places.some((place) => words[place].role === "predicate");
  const own = isClause && isVerbal(words[phrase.main]) ? "predicate" : isClause ? words[phrase.main].role : "head";
  const parts = [];
  for (const place of places) {
    const [last, role] = [parts.at(-1), place === phrase.main ? own : words[place].role];
    const closes = last && isDe(words[place]) && ["attribute", "adverbial"].includes(last.role);
    if (closes) last.stop++;
    else if (isClause && last?.role === "attribute") Object.assign(last, { stop: place + 1, main: place, role });
    else parts.push({ start: place, stop: place + 1, main: place, role, parts: [] });
  }
  return setParts(sentence, phrase, parts);
}

function setParts(sentence, phrase, parts) {
  const wasClause = phrase.clause;
  phrase.parts = parts;
  settleOutwards(sentence, phrase);
  if (!wasClause && !phrase.clause) sentence.hasOwnParts = true;
  return phrase;
}

function cutPhrase(sentence, phrase, at) {
  const parent = parentOf(sentence, phrase);
  const halves = [...within(sentence.words, phrase, 0, at), ...within(sentence.words, phrase, at, phrase.stop)];
  parent.parts = parent.parts.flatMap((part) => (part === phrase ? halves : part));
  settleOutwards(sentence, parent);
  return halves[0];
}
