// Keeping the teacher's work: in the browser's storage as she goes, and a warning until a file has it.

// What a saved page holds: { work, view, file, stamp }.
const state = JSON.parse(byId("state").textContent);
// The stamp keeps an old draft off a page that is saved under the same name.
const DRAFT = `maxent-tag ${location.pathname} ${state.stamp ?? ""}`;
// And this keeps a title off another lesson that takes the file's name.
const opening = sections.length ? textOf(original(sections[0]).words) : "";

function currentWork() {
  const title = currentTitle() === defaultTitle ? undefined : { text: currentTitle(), opening };
  return { title, corrections: [...corrections].sort(([one], [other]) => (one < other ? -1 : 1)) };
}

function setWork({ title, corrections: entries = [] } = {}) {
  const present = new Map(entries.length ? sections.map((section) => [keyOf(section), section]) : []);
  corrections.clear();
  for (const [key, sentence] of entries) {
    if (present.has(key)) corrections.set(key, sentence);
    // The model has learnt the sentence since, but for the parts that it cannot learn.
    else if (sentence.hasOwnParts) {
      const learnt = present.get(conllu(sentence));
      if (learnt && !sameAnalysis(sentence, original(learnt))) corrections.set(keyOf(learnt), sentence);
    }
  }
  setTitle(title?.opening === opening ? title.text : undefined);
}

// A browser may have its storage switched off or full. The warning still stands then.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

const readDraft = () => JSON.parse(withStorage((storage) => storage.getItem(DRAFT)) ?? "null");
const writeDraft = () => withStorage((storage) => storage.setItem(DRAFT, JSON.stringify(currentWork())));

// The states of the work that a file is known to hold. A page cannot see what became of a
// download, so only the teacher's word adds one.
const inFiles = new Set();
const isSaved = () => inFiles.has(JSON.stringify(currentWork()));

addEventListener("beforeunload", (event) => {
  if (!isSaved()) event.preventDefault();
});
heading.oninput = writeDraft;
heading.onblur = () => setTitle(currentTitle());
