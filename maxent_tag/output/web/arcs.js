// Dependency arcs over a row of word cards.

const LEVEL = 24; // pixels between an arc and the one above it
const PAPER = 680; // pixels across a printed page
const SMALLEST = 0.45; // arcs that would have to shrink further are not printed

function shape(parent, name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return parent.appendChild(element);
}

// Each arc stands one level above the highest of those inside it, and the root's above all.
function stackedArcs(heads) {
  const arcs = heads.map((head, to) => ({ to, from: head - 1 }));
  const length = (arc) => (arc.from < 0 ? heads.length : Math.abs(arc.from - arc.to));
  const heights = new Array(heads.length).fill(0);
  let top = 0;
  for (const arc of arcs.sort((one, other) => length(one) - length(other))) {
    const low = Math.min(arc.from, arc.to);
    const high = Math.max(arc.from, arc.to);
    const below = arc.from < 0 ? top : heights.slice(low, high).reduce((a, b) => Math.max(a, b), 0);
    // The links between the pieces of an over-long sentence share the highest level.
    arc.level = Math.min(below + 1, 20);
    if (arc.from >= 0) heights.fill(arc.level, low, high);
    top = Math.max(top, arc.level);
  }
  return { arcs, top };
}

// All rows are measured before any is changed, so that the browser lays the page out once.
function drawArcs(rows) {
  const bare = rows.filter((row) => !row.querySelector("svg"));
  const boxes = bare.map((row) => [...row.children].map((c) => [c.offsetLeft, c.offsetWidth]));
  bare.forEach((row, place) => drawRow(row, boxes[place]));
}

function drawRow(row, boxes) {
  const cards = [...row.children];
  const { arcs, top } = stackedArcs(cards.map((card) => card.dataset.head));
  const [width, height] = [boxes.at(-1)[0] + boxes.at(-1)[1], top * LEVEL + 16];
  const middles = boxes.map(([left, size]) => left + size / 2);
  row.style.setProperty("--height", `${height}px`);
  row.style.setProperty("--fit", Math.min(1, PAPER / width));
  row.classList.toggle("too-wide", PAPER / width < SMALLEST);
  const svg = shape(row, "svg", { width, height, "aria-hidden": true });
  for (const { from, to, level } of arcs) {
    const [x, y, foot] = [middles[to], height - level * LEVEL, height - 2];
    const side = Math.sign(to - from);
    const start = from < 0 ? x : middles[from] + 6 * side;
    const line =
      from < 0
        ? `M${x},${y}V${foot}`
        : `M${start},${foot}V${y + 6}q0,-6 ${6 * side},-6H${x - 6 * side}Q${x},${y} ${x},${y + 6}V${foot}`;
    const group = shape(svg, "g", { class: cards[to].dataset.role ?? "" });
    shape(group, "path", { d: `${line}m-3.5,-6l3.5,6l3.5,-6` });
    // A long arc is named near its dependent, so that both are on the screen together.
    const middle = x - side * Math.min(Math.abs(x - start) / 2, 70);
    shape(group, "text", { x: middle, y: y - 4 }).textContent = cards[to].dataset.relation;
  }
}
