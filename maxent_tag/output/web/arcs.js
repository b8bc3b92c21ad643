// Dependency arcs. Each word's card draws the slice of them that is over it, from its own middle.
// Nothing is measured, so an arrow meets its word at any size, and a row can wrap on paper.

const LEVEL = 21; // pixels between an arc and the one above it
const FAR = 5000; // pixels that reach the edge of any card
// The links between the pieces of an over-long sentence share the highest level.
const HIGHEST = 20;

function shape(parent, name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return parent.appendChild(element);
}

// For each word, the arcs over it. An arc is above all those inside it or under its dependent,
// which leaves room for its name.
function arcsOver(words) {
  const arcs = words.map(({ head, role }, to) => ({ to, from: head - 1, role, low: to, high: to, size: 0 }));
  for (const { to } of arcs) {
    for (let arc = arcs[to]; arc; arc = arcs[arc.from]) {
      Object.assign(arc, { low: Math.min(arc.low, to), high: Math.max(arc.high, to), size: arc.size + 1 });
    }
  }
  const reach = ({ from, low, high }) => (from < 0 ? [low, high] : [Math.min(low, from), Math.max(high, from)]);
  const length = (arc) => reach(arc)[1] - reach(arc)[0];
  const [over, heights] = [words.map(() => []), words.map(() => 0)];
  for (const arc of arcs.sort((one, other) => length(one) - length(other) || one.size - other.size)) {
    const below = heights.slice(...reach(arc)).reduce((most, one) => Math.max(most, one), 0);
    arc.level = Math.min(below + 1, HIGHEST);
    const ends = arc.from < 0 ? [arc.to, arc.to] : [Math.min(arc.from, arc.to), Math.max(arc.from, arc.to)];
    heights.fill(arc.level, ...ends);
    for (const place of range(ends[0], ends[1] + 1)) over[place].push(arc);
  }
  return over;
}

function drawArcs(card, place, arcs, relation) {
  const height = Math.max(...arcs.map((arc) => arc.level)) * LEVEL + 16;
  const svg = shape(card, "svg", { height, "aria-hidden": true });
  const middle = shape(svg, "svg", { x: "50%", overflow: "visible" });
  for (const { from, to, level, role } of arcs) {
    const [y, foot, side] = [height - level * LEVEL, height - 2, Math.sign(to - from)];
    const group = shape(middle, "g", { class: role ?? "" });
    if (place === from) shape(group, "path", { d: `M${6 * side},${foot}V${y + 6}q0,-6 ${6 * side},-6H${FAR * side}` });
    else if (place !== to) shape(group, "path", { d: `M${-FAR},${y}H${FAR}` });
    else {
      shape(group, "path", { d: from < 0 ? `M0,${y}V${foot}` : `M${-FAR * side},${y}H${-6 * side}Q0,${y} 0,${y + 6}V${foot}` });
      shape(group, "path", { class: "arrow", d: `M-3.5,${foot - 6}l3.5,6l3.5,-6` });
      const name = shape(group, "text", { y: y - 4 });
      name.textContent = relation;
      if (from >= 0) shape(name, "tspan", {}).textContent = ` ${from + 1}`;
    }
  }
}
