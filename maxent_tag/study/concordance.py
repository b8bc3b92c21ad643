"""Every match of a pattern, with the text on either side."""

from collections.abc import Callable
from functools import partial

import numpy as np

from maxent_tag.output.style import lines_of
from maxent_tag.study.corpora import Corpus
from maxent_tag.study.passages import Passage, Row
from maxent_tag.study.patterns import Pattern

KEYS = ("line", "start", "end", "left", "match", "right")
WIDTH = 15
SIDES = ("left", "right")


def concordance(
    corpus: Corpus,
    pattern: Pattern,
    width: int,
    sort: str | None,
    take: Callable[[list[Row]], object],
) -> None:
    """Hand over the rows as they are found, or at the end if they are to be sorted by a side.

    width: the characters of context on each side.
    """
    rows: list[Row] = []
    corpus.study(partial(_matches, pattern, width), rows.extend if sort else take, pattern.layers)
    if sort:  # The left context is read outwards from the match.
        take(sorted(rows, key=lambda row: row[sort].strip()[:: -1 if sort == "left" else 1]))


def _matches(pattern: Pattern, width: int, passage: Passage) -> list[Row]:
    batch, (first, last) = passage.batch, pattern.matches(passage)
    line = lines_of(batch, first)
    start, end, width = batch.start[first], batch.end[last], min(width, len(batch.text.string))
    columns = (
        passage.offsets(first)[0].tolist(),
        passage.offsets(last)[1].tolist(),
        batch.text.slices(np.maximum(start - width, batch.line_start[line]), start),
        batch.text.slices(start, end),
        batch.text.slices(end, np.minimum(end + width, batch.line_end[line])),
    )
    rows = (dict(zip(KEYS[1:], row, strict=True)) for row in zip(*columns, strict=True))
    return [passage.where(n) | row for n, row in zip(line.tolist(), rows, strict=True)]
