// The page opens as it was saved, with any later work that the browser has kept.

setWork(state.work);
inFiles.add(JSON.stringify(currentWork()));
const draft = readDraft();
if (draft) setWork(draft);
if (state.view) setView(state.view);
showAll();
showCount();
document.querySelector("header").hidden = false;
