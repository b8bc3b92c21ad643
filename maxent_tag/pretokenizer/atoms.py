"""Lines as sentences of atoms: Han characters, graphemes, URLs, numbers and Latin words."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from maxent_tag.arrays import Bools, run_lengths, run_starts
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.text import Text
from maxent_tag.pretokenizer.characters import DIGIT, EMOJI, HAN, INVISIBLE, SPACE
from maxent_tag.pretokenizer.dictionary import Dictionary, longest_first
from maxent_tag.pretokenizer.rules import Shapes
from maxent_tag.pretokenizer.sentences import after_breaks, may_have_sentences, sentence_starts

# Gives, for each character of a text, whether the model is sure that no word begins there.
WithinWords: TypeAlias = Callable[[Text], Bools] | None

_IS_CLOSED = np.array([kind in (EMOJI, INVISIBLE) for kind in range(DIGIT + 1)])


@dataclass(frozen=True, eq=False)
class Atoms:
    """batch: its words are the atoms. closed: (atoms,) must be a word by itself."""

    batch: Batch
    closed: Bools
    shapes: Shapes


class Bonds(NamedTuple):
    """For each character: no word begins here; it is in a word; a word by itself begins here."""

    joined: Bools
    visible: Bools
    closed: Bools


def bonds(
    text: Text,
    shapes: Shapes,
    dictionary: Dictionary | None,
    within_words: WithinWords,
    *,
    spaced: bool = False,
) -> Bonds:
    """What the rules and the dictionary settle before the model is asked."""
    kind, joined = shapes.kind, shapes.joined.copy()
    visible, closed = kind != SPACE, _IS_CLOSED.take(kind)
    if len(shapes.closed.start):
        closed[shapes.closed.start] = True
    if spaced:
        joined[1:] = visible[1:] & visible[:-1]
    if dictionary is None or not len((found := dictionary.occurrences(text)).start):
        return Bonds(joined, visible, closed)
    # No entry begins or ends in a Latin word or a number, so that AI is not found in MAIL.
    start, end = found
    unfit = shapes.firm.take(start) | shapes.firm.take(end)
    # Nor does an entry cut into a word at each end, as 大史 would in 伟大史诗.
    within = within_words(text) if within_words else None
    if within is not None and np.count_nonzero(cuts_in := within[start] & within[end]):
        unfit |= cuts_in & (kind.take([start - 1, start, end - 1, end]) == HAN).all(axis=0)
    entries = longest_first(start[~unfit], end[~unfit])
    inside = entries.inside()
    joined[entries.start] = joined[entries.end] = False
    joined[inside] = visible[inside] = closed[entries.start] = True
    if within is not None and "·" in text.string:
        # The cutter joins 马克·吐温 at the dot, which would dangle once 吐温 is a word.
        beside = np.concatenate((entries.start - 1, entries.end))
        closed[beside[(text.codes.take(beside) == ord("·")) & ~joined.take(beside)]] = True
    return Bonds(joined, visible, closed)


def atoms(
    lines: Sequence[str],
    rules: Collection[str],
    *,
    split_sentences: bool = True,
    dictionary: Dictionary | None = None,
    spaced: bool = False,
    within_words: WithinWords = None,
) -> Atoms:
    """Cut lines wherever a word might end; if `spaced`, only at whitespace and entries.

    The text of the batch is each line with a newline after it.
    """
    text = Text("\n".join([*lines, ""]))
    sizes = np.fromiter(map(len, lines), np.int64, len(lines))
    line_start = run_starts(sizes + 1)
    shapes = Shapes(text, rules)
    joined, visible, closed = bonds(text, shapes, dictionary, within_words, spaced=spaced)
    (start,) = (visible & ~joined).nonzero()
    end = (visible[:-1] & ~joined[1:]).nonzero()[0] + 1
    opens = np.zeros(len(start) + 1, bool)
    opens[start.searchsorted(line_start)] = True
    if split_sentences and may_have_sentences(text.string):
        opens[start.searchsorted(after_breaks(text))] = True
        opens[sentence_starts(text, shapes.kind, start, end, opens[:-1])] = True
    (first,) = opens[:-1].nonzero()
    line = line_start.searchsorted(start[first], "right") - 1
    lengths = run_lengths(first, len(start))
    batch = Batch(text, line_start, line_start + sizes, line, lengths, start, end)
    return Atoms(batch, closed.take(start), shapes)
