// A sentence as CoNLL-U, for training.

const MARKS = { subject: "主", predicate: "谓", object: "宾", pivot: "兼", adverbial: "状", complement: "补" };

function tagFields(tag) {
  if (!tag) return ["_", "_"];
  if (settings.xpos) return ["_", tag];
  if (tag === "CLF") return ["NOUN", tag];
  return settings.tags.includes(tag) ? [tag, "_"] : ["X", tag];
}

// 我/主 喜欢/谓 { 喝/谓 茶/宾 }宾 。
function marked(words, phrases) {
  const written = ({ start, stop, role, clause, parts }) => {
    if (clause) return `{ ${marked(words, parts)} }${MARKS[role] ?? ""}`;
    const spaced = words.slice(start, stop).map((word) => word.text);
    const text = spaced.join("").replace(/[\s\x1c-\x1f\x85]/g, "");
    if (role in MARKS) return `${text}/${MARKS[role]}`;
    return /[/／{}｛｝]|^[?？]$/.test(text) ? `${text}/无` : text;
  };
  return phrases.map(written).join(" ");
}

// Heads are left out: nobody has checked them, and a new tag or cut may change them.
function conllu({ words, parts }) {
  const forms = words.map((word) => word.text.replace(/[\t-\r\x1c-\x1f\x85\u2028\u2029]/g, " "));
  const rows = words.map(({ pos, role, space }, place) => {
    const misc = editable.includes("role") ? [`Role=${role}`] : [];
    if (space !== "\\s") misc.push(space ? `SpacesAfter=${space}` : "SpaceAfter=No");
    return [place + 1, forms[place], "_", ...tagFields(pos), "_", "_", "_", "_", misc.join("|") || "_"];
  });
  const text = words.map((word, place) => forms[place] + (word.space ? " " : "")).join("");
  const comments = [`# scheme = ${settings.scheme}`, `# text = ${text}`];
  if (hasPhrases) comments.push(`# constituents = ${marked(words, parts)}`);
  return `${[...comments, ...rows.map((row) => row.join("\t"))].join("\n")}\n\n`;
}
