"""Every match of a pattern, with the text on either side."""

from collections.abc import Callable
from functools import partial

import numpy as np

from maxent_tag.output.style import lines_of
from maxent_tag.study.passages import Corpus, Passage, Row
from maxent_tag.study.patterns import Pattern

KEYS = ("line", "start", "end", "left", "match", "right")
WIDTH = 15


def concordance(
    corpus: Corpus, pattern: Pattern, width: int, take: Callable[[list[Row]], object]
) -> None:
    """Hand over the rows as they are found. width: the characters of context on each side."""
    corpus.study(partial(_matches, pattern, width), take, pattern.layers)


def _matches(pattern: Pattern, width: int, passage: Passage) -> list[Row]:
    batch, first = passage.batch, pattern.starts(passage)
    last, line = first + len(pattern.slots) - 1, lines_of(batch, first)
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
