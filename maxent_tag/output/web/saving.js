// Saving the page itself, or all of its sentences for training.

let lastSecond = 0;

// 20260131-093005. A browser renames a download whose name is taken, so no two have the same.
function newStamp() {
  lastSecond = Math.max(lastSecond + 1, Math.floor(Date.now() / 1000));
  const local = new Date((lastSecond - 60 * new Date().getTimezoneOffset()) * 1000);
  return local.toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
}

function download(name, text, hint = "", commands = []) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.click();
  const work = JSON.stringify(currentWork());
  byId("saved-file").textContent = wording.downloading.replace("{}", () => name);
  byId("saved-hint").textContent = hint;
  byId("commands").textContent = commands.join("\n");
  byId("saved").hidden = byId("found").hidden = false;
  byId("found").onclick = () => {
    inFiles.add(work);
    (commands.length ? byId("found") : byId("saved")).hidden = true;
  };
}

function savedPage(stamp) {
  const page = new DOMParser().parseFromString(SOURCE, "text/html");
  const saved = { work: currentWork(), view: currentView(), file: pageFile, stamp };
  page.getElementById("state").textContent = JSON.stringify(saved).replaceAll("<", "\\u003c");
  // The rest is for a reader with no scripts, such as a mail program's preview.
  page.title = page.querySelector("h1").textContent = currentTitle();
  page.querySelectorAll(".line").forEach((line, place) => {
    if (isCorrected(sections[place])) drawLine(line, sentenceOf(sections[place]), () => false);
  });
  return `<!doctype html>\n${page.documentElement.outerHTML}\n`;
}

byId("save-page").onclick = () => {
  const stamp = newStamp();
  const name = [...currentTitle().replace(/[^\p{L}\p{N}]+/gu, "-")].slice(0, 40).join("");
  download(`${name}-${stamp}.html`.replace(/^-+|(?<=-)-+/g, ""), savedPage(stamp));
};

// The sentences that were left alone are saved too: they hold the model in place.
byId("save").onclick = () => {
  const stamp = newStamp();
  const file = `corrections-${stamp}.conllu`;
  const { model, lines } = commandsFor(file, stamp);
  const text = sections.map((section, place) => `# sent_id = ${place + 1}\n${conllu(sentenceOf(section))}`);
  const hint = origin.arguments ? wording.run : wording.run_then_tag.replace("{}", () => quoted(model));
  download(file, text.join(""), hint, lines);
};

byId("dismiss").onclick = () => (byId("saved").hidden = true);
