"""Lines as sentences of atoms: Han characters, graphemes, URLs, numbers and Latin words."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from maxent_tag.arrays import Bools, run_lengths, run_starts
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.text import Text
from maxent_tag.pretokenizer.characters import EMOJI, INVISIBLE, SPACE
from maxent_tag.pretokenizer.dictionary import Dictionary
from maxent_tag.pretokenizer.rules import Shapes
from maxent_tag.pretokenizer.sentences import after_breaks, sentence_starts


@dataclass(frozen=True, eq=False)
class Atoms:
    """batch: its words are the atoms. closed: (atoms,) must be a word by itself."""

    batch: Batch
    closed: Bools
    shapes: Shapes


def atoms(
    lines: Sequence[str],
    rules: Collection[str],
    *,
    split_sentences: bool = True,
    dictionary: Dictionary | None = None,
    spaced: bool = False,
) -> Atoms:
    """Cut lines wherever a word might end; if `spaced`, only at whitespace and entries.

    The text of the batch is each line with a newline after it.
    """
    text = Text("\n".join([*lines, ""]))
    sizes = np.fromiter(map(len, lines), np.int64, len(lines))
    line_start = run_starts(sizes + 1)
    shapes = Shapes(text, rules)
    kind, joined = shapes.kind, shapes.joined.copy()
    visible = kind != SPACE
    closed = (kind == EMOJI) | (kind == INVISIBLE)
    closed[shapes.closed.start] = True
    if spaced:
        joined[1:] = visible[1:] & visible[:-1]
    if dictionary is not None:
        entries = dictionary.find(text, shapes.firm)
        joined[entries.start] = joined[entries.end] = False
        joined[entries.inside()] = visible[entries.inside()] = closed[entries.start] = True
    (start,) = (visible & ~joined).nonzero()
    end = (visible[:-1] & ~joined[1:]).nonzero()[0] + 1
    opens = np.zeros(len(start) + 1, bool)
    opens[start.searchsorted(line_start)] = True
    if split_sentences:
        opens[start.searchsorted(after_breaks(text))] = True
        opens[sentence_starts(text, kind, start, end, opens[:-1])] = True
    (first,) = opens[:-1].nonzero()
    line = line_start.searchsorted(start[first], "right") - 1
    lengths = run_lengths(first, len(start))
    batch = Batch(text, line_start, line_start + sizes, line, lengths, start, end)
    return Atoms(batch, closed.take(start), shapes)
