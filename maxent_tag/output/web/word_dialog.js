// Correcting a word. Only cuts and joins that a model can learn are offered.

function fillForWord(sentence) {
  const [{ words }, { place }] = [sentence, edited];
  const word = words[place];
  const note = { edges: wording.fixed, tag: wording.fixed_tag }[word.fixed] ?? "";
  byId("edited").textContent = printable(word.text);
  byId("evidence").textContent = `${evidence(word, words)}\n${note}`.trim();

  const choices = (known, now) => [...new Set([...known, now])].map((label) => [label, named(label)]);
  if (editable.includes("pos")) {
    const tags = choices(word.fixed === "tag" ? [] : settings.tags, word.pos);
    offerList("pos", tags, word.pos, (copy, tag) => setLabel(copy.words[place], "pos", tag));
  }
  if (editable.includes("role")) {
    const roles = choices(rolesForWord(sentence, place), word.role);
    offerList("role", roles, word.role, (copy, role) => ({ place: setWordRole(copy, place, role) }));
  }

  const atoms = word.fixed ? [] : atomsOf(word);
  const cut = (count) => [
    printable(`${atoms.slice(0, count).join("")} / ${atoms.slice(count).join("")}`),
    (copy) => ({ place: cutWord(copy, place, count) }),
  ];
  offerButtons("cuts", range(1, Math.min(Math.max(atoms.length, 1), MOST_CUTS + 1)).map(cut));

  const isFree = (one) => one && !one.fixed;
  const firsts = [place - 1, place].filter((at) => isFree(words[at]) && isFree(words[at + 1]) && !words[at].space);
  const join = (at) => [printable(words[at].text + words[at + 1].text), (copy) => ({ place: joinWords(copy, at) })];
  offerButtons("joins", firsts.map(join));
}

main.addEventListener("click", ({ target }) => {
  const card = target.closest(".word:enabled");
  if (!card) return;
  const section = card.closest("section");
  const control = () => section.querySelectorAll(".word")[edited.place];
  edit({ section, place: [...card.parentNode.children].indexOf(card), fill: fillForWord, control });
});
