"""The sentences of the web page. `page_frame` has what stands around them.

Each has its analysis as JSON, from which the scripts draw it, and its outermost phrases as markup,
for a reader with no scripts.
"""

from collections.abc import Iterator
from html import escape
from itertools import repeat
from typing import Any

import numpy as np

from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.conllu_blocks import escaped
from maxent_tag.corpus.printable import printable
from maxent_tag.model.pieces import windows
from maxent_tag.output.page_frame import DOUBT, script_json
from maxent_tag.output.style import Style
from maxent_tag.phrases.nesting import Phrase, nested_constituents


def write(batch: Batch, first_line: int, style: Style) -> Iterator[str]:
    if not len(batch):
        return
    for window in windows(batch):
        part = window.batch
        named = style.line_names(part.line, first_line)
        lines = named.strings() if isinstance(named, Labels) else map(str, named.tolist())
        for line, inside in zip(lines, _sentences(part), strict=True):
            yield f'<section data-line="{_safe(line)}">{inside}</section>\n'


def _sentences(batch: Batch) -> Iterator[str]:
    columns = _columns(batch)
    pairs = zip(columns["text"], columns["space"], strict=True)
    texts = [_safe(text) + " " * bool(space) for text, space in pairs]
    has_phrases = batch.pos and batch.role and batch.relation
    nested = nested_constituents(batch) if has_phrases else repeat(list[Phrase]())
    edges = zip(batch.first.tolist(), (batch.first + batch.lengths).tolist(), strict=True)
    for (first, stop), phrases in zip(edges, nested, strict=False):
        words = {name: found for name, of in columns.items() if any(found := of[first:stop])}
        data = script_json({"words": words, "parts": [_row(one, first) for one in phrases]})
        line = "".join(_marked(one, texts) for one in phrases) or "".join(texts[first:stop])
        yield f'<p class="line">{line}</p><script type="application/json">{data}</script>'


def _marked(phrase: Phrase, texts: list[str]) -> str:
    text = "".join(texts[phrase.start : phrase.stop])
    return f'<span class="mark plain {phrase.role}">{text}</span>'


def _row(phrase: Phrase, first: int) -> list[Any]:
    places = phrase.start - first, phrase.stop - first, phrase.main - first
    parts = [_row(part, first) for part in phrase.parts]
    return [*places, phrase.role, int(phrase.confidence < DOUBT), int(phrase.is_clause), parts]


def _columns(batch: Batch) -> dict[str, list[Any]]:
    """What the page knows of each word."""
    gap_ends = np.where(batch.remaining > 0, np.roll(batch.start, -1), batch.end)
    gaps = Labels.from_strings(batch.text.slices(batch.end, gap_ends))
    columns: dict[str, list[Any]] = {"text": batch.words()}
    columns["space"] = gaps.renamed(list(map(escaped, gaps.names))).strings()
    answers = batch.answers
    for name in ("pos", "role", "relation", "name", "atoms", "fixed"):
        if name in answers:
            columns[name] = answers[name].strings()
    for name, labels in (("posP", batch.pos), ("roleP", batch.role)):
        if labels and labels.confidence is not None:
            columns[name] = labels.confidence.astype(float).round(3).clip(0.001).tolist()
    if batch.head is not None and batch.relation:
        columns["head"] = batch.local_heads().astype(str).tolist()
    return columns


def _safe(text: str) -> str:
    return escape(printable(text))
