// The commands that teach a model a file of corrections, and make this page again with it.

const OWN_MODEL = /(^|[\\/])corrected-\d{8}-\d{6}\.model$/;
// Kept in a saved copy, which has another name.
const pageFile = state.file ?? decodeURIComponent(location.pathname.split("/").at(-1));

function quoted(word) {
  if (settings.windows) return /^[\p{L}\p{N}_./\\:-]+$/u.test(word) ? word : `"${word.replaceAll('"', '""')}"`;
  return /^[\p{L}\p{N}_./,:-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

// A model that these commands made is updated, and so gathers the corrections of every lesson that
// uses it. Any other is left as it is, and the new one has a name that no file has.
function commandsFor(file, stamp) {
  const start = origin.model ?? "bundled";
  const model = OWN_MODEL.test(start) ? start : `corrected-${stamp}.model`;
  const commands = [["train", file, "--init", start, "-o", model]];
  const output = origin.output ?? (/\.html?$/i.test(pageFile) ? pageFile : `corrected-${stamp}.html`);
  if (origin.arguments) commands.push(["tag", ...origin.arguments, "-m", model, "-o", output]);
  return { model, lines: commands.map((words) => `maxent-tag ${words.map(quoted).join(" ")}`) };
}
