// Making a correction, and taking it back.

const [past, future] = [[], []];

function showCount() {
  byId("undo-last").hidden = !past.length;
  byId("redo").hidden = !future.length;
  byId("save").hidden = !corrections.size;
  byId("save").firstElementChild.textContent = corrections.size && sections.filter(isCorrected).length;
}

function put(section, sentence) {
  const key = keyOf(section);
  if (sameAnalysis(sentence, original(section))) corrections.delete(key);
  else corrections.set(key, sentence);
  for (const twin of sections) if (twin === section || (keyOf(twin) === key && !waiting.has(twin))) show(twin);
  byId("saved").hidden = true;
  writeDraft();
  showCount();
}

// `focus` is what was being corrected, for the dialog to go back to.
function commit(section, sentence, focus) {
  const before = sentenceOf(section);
  if (sameAnalysis(before, sentence)) return;
  past.push({ section, sentence: before, focus });
  future.length = 0;
  put(section, sentence);
}

function travel(from, to) {
  const step = from.pop();
  if (!step) return undefined;
  to.push({ ...step, sentence: sentenceOf(step.section) });
  put(step.section, step.sentence);
  step.section.scrollIntoView({ block: "nearest" });
  return step;
}

byId("undo-last").onclick = () => travel(past, future);
byId("redo").onclick = () => travel(future, past);

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target === heading) return;
  event.preventDefault();
  const back = key === "z" && !event.shiftKey;
  if (!document.querySelector("dialog").open) byId(back ? "undo-last" : "redo").click();
  else if (back) byId("undo").click();
});

// Another tab of the same page has changed the draft.
addEventListener("storage", ({ key, newValue }) => {
  if (key !== DRAFT || !newValue) return;
  document.querySelector("dialog").close();
  past.length = future.length = 0;
  setWork(JSON.parse(newValue));
  showAll();
  showCount();
});
