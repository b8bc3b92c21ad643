// The page's settings and wording, and what every other script uses.

// Saving the page starts from this, which no script has changed yet.
const SOURCE = document.documentElement.outerHTML;

const byId = (id) => document.getElementById(id);
const main = document.querySelector("main");
const sections = [...main.children];
const settings = JSON.parse(byId("settings").textContent);
const { wording, origin } = settings;
const has = (layer) => settings.layers.includes(layer);
const hasPhrases = ["pos", "syntax", "role"].every(has);
const tagLayers = ["pos", "role"].filter(has);
// A corpus cannot have roles without parts of speech.
const editable = has("pos") ? tagLayers : [];
const labels = new Map(Object.entries(settings.labels));
const named = (label) => labels.get(label) ?? labels.get(label.split(":")[0]) ?? label;
const pressed = (button) => button?.getAttribute("aria-pressed") === "true";
const press = (button, on) => button?.setAttribute("aria-pressed", on);
const range = (start, stop) => Array.from({ length: stop - start }, (_, step) => start + step);

function add(parent, name, className = "", text = "") {
  const element = parent.appendChild(document.createElement(name));
  if (className) element.className = className;
  if (text) element.textContent = text;
  return element;
}

// A control character is spelt out, so that it cannot turn the line around.
function printable(text) {
  const spelt = (code) => (code < 256 ? "\\x" : "\\u") + code.toString(16).padStart(2, "0");
  return text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, (one) => spelt(one.charCodeAt(0)));
}

const textOf = (words) => printable(words.map((word) => word.text + (word.space ? " " : "")).join(""));
