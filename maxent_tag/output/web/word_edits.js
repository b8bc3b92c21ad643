// Changes to a sentence's words, which its phrases follow. Each gives the word to go on with.

// The pieces that a model could learn to cut a word into.
function atomsOf(word) {
  const characters = [...word.text];
  return word.atoms ? word.atoms.split(" ").map((length) => characters.splice(0, +length).join("")) : characters;
}

function withAtoms(word, atoms) {
  const lengths = atoms.map((atom) => [...atom].length).join(" ");
  return { ...word, text: atoms.join(""), atoms: lengths, posP: undefined, roleP: undefined };
}

// The innermost phrase over a word that a model learns.
const constituentOver = (sentence, place) => phrasesOver(sentence, place).find((phrase) => !phrase.clause);

function rolesForWord(sentence, place) {
  const led = phrasesOver(sentence, place).find((phrase) => phrase.main === place);
  const stranded = led && parentOf(sentence, led).clause && !modifiedBy(sentence, led);
  return settings.roles.filter((role) => role !== "attribute" || !stranded);
}

function setWordRole(sentence, place, role) {
  const { words } = sentence;
  const leads = (phrase) => phrase.main === place;
  const clause = phrasesOver(sentence, place).find((one) => one.clause && leads(one) && one.role === words[place].role);
  if (clause && role === "predicate") unwrap(sentence, clause);
  else if (clause) {
    setRole(sentence, clause, role);
    return place;
  }
  const own = constituentOver(sentence, place);
  setLabel(words[place], "role", role);
  if (!own) return place;

  const others = range(own.start, own.stop).filter((other) => other !== place && words[other].role !== "none");
  const liftOut = (start, stop) => draw(sentence, parentOf(sentence, own), start, stop, role, place);
  if (leads(own)) {
    if (asWordRole(own) === role) return place;
    // A predicate is its verb alone: 买菜 becomes 买 and 菜.
    if (role === "predicate" && others.length) liftOut(place, place + 1);
    else if (role === "attribute" && others.at(-1) > place) {
      own.main = others.at(-1);
      setParts(sentence, own, []);
    } else if (setRole(sentence, own, role).clause) setParts(sentence, own, []);
  } else {
    const inner = phrasesOver(own, place);
    const part = inner.find((one) => leads(one) && !HEADS.includes(one.role));
    const isDeep = inner[0] && (isDe(words[inner[0].stop - 1]) || (inner[0].parts.length && part !== inner[0]));
    if (isDeep || ["attribute", "none", own.role].includes(role)) {
      if (part) setRole(sentence, part, role);
    } else if (part && role !== "predicate") liftOut(part.start, part.stop);
    else liftOut(place, place + 1);
  }
  setLabel(words[place], "role", role);
  return place;
}

// Gives every phrase its words' new places. The model's arcs were for the old words.
function renumber(sentence, edge, word) {
  const moved = (phrase) => {
    Object.assign(phrase, { start: edge(phrase.start), stop: edge(phrase.stop), main: word(phrase.main) });
    phrase.parts = phrase.parts.map(moved).filter((part) => part.start < part.stop);
    return phrase;
  };
  moved(sentence);
  for (const one of sentence.words) delete one.head;
}

// The halves stay in their phrase. A verb leads with its first half, and anything else with its last.
function cutWord(sentence, place, count) {
  const word = sentence.words[place];
  const atoms = atomsOf(word);
  const first = { ...withAtoms(word, atoms.slice(0, count)), space: "" };
  const second = { ...withAtoms(word, atoms.slice(count)), name: word.name?.replace(/^B/, "I") };
  if (NOMINAL.includes(word.role) && !isVerbal(word)) first.role = "attribute";
  sentence.words.splice(place, 1, first, second);
  const lastToStay = isVerbal(word) ? place : place - 1;
  renumber(sentence, (edge) => edge + (edge > place), (main) => main + (main > lastToStay));
  return place;
}

// The word at `place` and the next. The weightier gives its tag, role and phrase: 老师 in 王老师.
function joinWords(sentence, place) {
  const { words } = sentence;
  const weight = (at) => {
    const own = constituentOver(sentence, at);
    const role = { none: 0, attribute: 1, adverbial: 2, complement: 2, predicate: 4 }[words[at].role] ?? 3;
    return role + 5 * (own?.main === at && own.role !== "none") - (words[at].pos === "PUNCT");
  };
  const [kept, lost] = weight(place) > weight(place + 1) ? [place, place + 1] : [place + 1, place];
  const shrunk = phrasesOver(sentence, lost).filter((phrase) => !covers(phrase, kept));
  const [first, second] = words.slice(place, place + 2);
  const name = isInName(first) ? first.name : second.name;
  const joined = withAtoms(words[kept], [...atomsOf(first), ...atomsOf(second)]);
  words.splice(place, 2, { ...joined, name, space: second.space });
  const edge = (at) => (at === place + 1 ? place + (kept === place) : at - (at > place));
  renumber(sentence, edge, (main) => main - (main > place));
  for (const phrase of shrunk.reverse()) if (phrase.start < phrase.stop) settle(words, phrase);
  const around = phrasesOver(sentence, place).reverse();
  for (const phrase of around) if (phrase.parts.length === 1 || phrase.main === place) settle(words, phrase);
  return place;
}
