"""The pictures are true at every width, and on paper."""

import pytest
from page_cases import LESSON

# Sentences that are off the screen are not laid out unless told to be.
PREPARE = """
for (const section of document.querySelectorAll("section")) {
    section.style.contentVisibility = "visible";
}
const box = (element) => element.getBoundingClientRect();
const all = (parent, selector) => [...parent.querySelectorAll(selector)];
"""
# Between the widths of the window, the lines are narrowed step by step, to break everywhere.
MISPLACED_LABELS = (
    PREPARE
    + """
const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1.5 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1.5;
const faults = [];
for (let less = 0; less <= arguments[0]; less += 13) {
    for (const line of all(document, ".line")) line.style.marginRight = `${less}px`;
    for (const section of all(document, "section")) {
        const [labels, frame] = [all(section, ".label, .type"), box(section)];
        const others = [...labels, ...all(section, ".line b, .tools")];
        const places = others.map((other) => [...other.getClientRects()]);
        labels.forEach((label, n) => {
            const fault = (kind) => faults.push([kind, less, label.outerHTML]);
            const own = box(label);
            if (own.width < 8 || own.left < frame.left || own.right > frame.right) fault("side");
            if (own.top < frame.top || own.bottom > frame.bottom) fault("height");
            const touches = (rects, m) => m != n && rects.some((rect) => overlap(own, rect));
            if (places.some(touches)) fault("overlap");
            if (label.matches(".type")) return;
            const { start, depth } = label.dataset;
            const phrase = label.closest(`.phrase[data-start="${start}"][data-depth="${depth}"]`);
            const over = (rect) => rect.left - 2 < own.left && own.right < rect.right + 2;
            if (![...phrase.getClientRects()].some(over)) fault("astray");
        });
    }
}
return faults.slice(0, 5);
"""
)
MISSED_WORDS = (
    PREPARE
    + """
const middle = (element) => (box(element).left + box(element).right) / 2;
return all(document, ".word").filter((card) => {
    const [arrow, word] = [card.querySelector(".arrow"), card.querySelector("b")];
    const next = card.nextSibling?.querySelector("svg");
    const gap = next ? box(next).left - box(card.querySelector("svg")).right : 0;
    const above = box(word).top - box(arrow).bottom;
    return Math.abs(middle(arrow) - middle(word)) > 1 || Math.abs(above) > 5 || Math.abs(gap) > 1;
}).map((card) => card.textContent);
"""
)


@pytest.mark.parametrize("labels", ["en", "zh"])
def test_every_label_is_whole_under_its_phrase_and_inside_its_sentence(show, labels):
    page = show(LESSON, "--labels", labels)
    for _ in ("closed", "open"):
        assert len(page.each(".label")) >= len(page.each(".phrase:not(.none)")) > 30
        for width, less in [(1920, 400), (800, 130), (500, 130), (320, 0)]:
            page.resize(width)
            assert page.run(MISPLACED_LABELS, less) == [], width
            assert page.overflow() == 0
        page.click("#open-all")


def test_every_arrow_meets_its_word_as_the_window_changes(show):
    page = show(LESSON, "--labels", "zh")
    page.click("#all-arcs")
    assert len(page.each(".arrow")) == len(page.each(".word")) > 100
    for width in (1920, 375, 1000):
        page.resize(width)
        assert page.run(MISSED_WORDS) == []


def test_each_arc_runs_unbroken_from_its_head_to_its_dependent(show):
    page = show(LESSON)
    page.click("#all-arcs")
    # For each line that leaves a card sideways, its height above the word.
    ends = """["left", "right"].map((side) => [...e.querySelectorAll("path:not(.arrow)")]
        .map((path) => path.getBBox())
        .filter(({x, width}) => (side == "left" ? x < -999 : x + width > 999))
        .map(({y}) => Math.round(e.firstChild.height.baseVal.value - y)).sort())"""
    sides = page.each(".word", ends)
    assert [right for _, right in sides] == [*(left for left, _ in sides[1:]), []]
    assert all(len(set(left)) == len(left) for left, _ in sides) and sum(map(any, sides)) > 100


def test_on_paper_every_word_has_its_arc_and_every_phrase_its_label(show, tmp_path):
    page = show(LESSON)
    page.resize(1920)
    page.click("#all-arcs")
    cards = page.each(".word", "[e.dataset.relation, e.querySelector('b').textContent]")
    labels = page.each(".label", "e.dataset.label")
    # Numbers that stand nowhere else tell which run of the PDF is which word, arc or label.
    page.run("""
        document.querySelectorAll(".word").forEach((card, n) => {
            card.querySelector("text").textContent = `A${n}`;
            card.querySelector("i").textContent = `W${n}`;
        });
        document.querySelectorAll(".label").forEach((label, n) => (label.dataset.label = `L${n}`));
    """)
    sheets = page.printed(tmp_path / "page.pdf")
    runs = {run[0].strip("?"): (n, *run[1:]) for n, sheet in enumerate(sheets) for run in sheet}
    for number, card in enumerate(cards):
        arc, word = runs[f"A{number}"], runs[f"W{number}"]
        assert arc[0] == word[0] and arc[4] < word[2], card
        assert arc[1] + arc[3] == pytest.approx(word[1] + word[3], abs=3), card
    assert all(f"L{number}" in runs for number in range(len(labels)))
    assert all(20 < left < right < 575 for _, left, _, right, _ in runs.values())
