// The lesson's title, its paragraphs and the numbers of its sentences.

const LONGEST_TITLE = 30;
const heading = document.querySelector("h1");

// A short first line that does not end as a sentence does, before text that has sentences.
function titleInText() {
  const [first, second] = sections;
  if (!second || origin.ids || first.dataset.line === second.dataset.line) return undefined;
  const [text, ...later] = sections.slice(0, 4).map((section) => textOf(original(section).words));
  const ends = (text) => /[。！？!?.，,；;：:…][”’」』）)]*$/.test(text);
  return text.length <= LONGEST_TITLE && !ends(text) && later.some(ends) ? text : undefined;
}

const ownTitle = titleInText();
const defaultTitle = ownTitle ?? heading.textContent;
const currentTitle = () => heading.textContent.replace(/\s+/g, " ").trim() || defaultTitle;

// Under another title, the first line is a sentence like the others.
function setTitle(title = defaultTitle) {
  document.title = heading.textContent = title;
  const skipped = title === ownTitle ? 1 : 0;
  sections.forEach((section, place) => {
    const opens = section.dataset.line !== sections[place - 1]?.dataset.line;
    const number = place < skipped ? "" : place + 1 - skipped;
    section.dataset.number = origin.ids && opens ? `${number} (${section.dataset.line})` : number;
    section.classList.toggle("paragraph", opens);
    section.classList.toggle("title", place < skipped);
  });
}

heading.contentEditable = "plaintext-only";
heading.spellcheck = false;
heading.onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  heading.blur();
};
