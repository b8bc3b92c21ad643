"""From raw lines to words: the words layer, bound by the rules and the user's dictionary."""

from collections.abc import Sequence
from functools import cache
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Ints
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.text import Text
from maxent_tag.layers.cutter import STEPS_A_NAT, Cutter
from maxent_tag.layers.words import following
from maxent_tag.model.model import Model
from maxent_tag.pretokenizer.atoms import Atoms, atoms, bonds
from maxent_tag.pretokenizer.dictionary import Dictionary
from maxent_tag.pretokenizer.rules import Shapes
from maxent_tag.pretokenizer.sentences import may_end_sentence, may_have_sentences

# Below this score the model is sure that a gap is inside a word: p(cut) is under 0.05.
_SURE = -3 * STEPS_A_NAT


class Cut(NamedTuple):
    """closed: (words,) those that a rule or the dictionary made."""

    words: Batch
    closed: Bools
    shapes: Shapes


def cut_lines(
    model: Model, lines: Sequence[str], split_sentences: bool, dictionary: Dictionary | None
) -> Cut:
    """A model that cannot find words takes whitespace as their bounds."""
    cutter = model.cutter
    scored = cache(cutter.scores) if isinstance(cutter, Cutter) else None
    pieces = atoms(
        lines,
        model.rules,
        split_sentences=split_sentences,
        dictionary=dictionary,
        spaced=not cutter,
        within_words=scored and (lambda text: scored(text) < _SURE),
    )
    text = pieces.batch.text
    scores = scored(text) if scored else None
    words = model.segment(pieces.batch, pieces.closed, scores)
    closed = np.zeros(len(text.codes), bool)
    closed[pieces.batch.start[pieces.closed]] = True
    while cutter and dictionary and (rejected := dictionary.rejects(words)).any():
        before, words = words, _taken_apart(words, rejected, pieces, dictionary, scores)
        closed[words.start[rejected[before.start.searchsorted(words.start, "right") - 1]]] = True
        if len(words) == len(before):
            break
    return Cut(words, closed.take(words.start), pieces.shapes)


def _taken_apart(
    words: Batch, rejected: Bools, pieces: Atoms, dictionary: Dictionary, scores: Ints | None
) -> Batch:
    """Cut each rejected word where the user says, or else at its likeliest gap.

    A chain has no scores for gaps, so it leaves the word as its atoms.
    """
    start, end = pieces.batch.start, pieces.batch.end
    word = words.start.searchsorted(start, "right") - 1
    opens = start == words.start[word]
    asked = np.isin(start, dictionary.cuts(words.text, words.start[rejected], words.end[rejected]))
    (gaps,) = (rejected[word] & ~opens & ~np.isin(word, word[asked])).nonzero()
    if scores is not None:
        gaps = gaps[np.lexsort((-scores[start[gaps]], word[gaps]))]
        gaps = gaps[np.diff(word[gaps], prepend=-1) > 0]
    opens[gaps] = opens[asked] = True
    lengths = np.bincount(words.sentence[word[opens]])
    return words.changed(lengths=lengths, start=start[opens], end=end[following(opens)])


def cut_line(model: Model, line: str, dictionary: Dictionary | None) -> list[str] | None:
    """The words of `cut_lines` for one line, in a few dozen calls to NumPy.

    None in the rare cases that need more: a rejected word, or a sentence that may end in a word.
    """
    if not isinstance(cutter := model.cutter, Cutter):
        return None
    text = Text(line + "\n")
    scores = cutter.line_scores(text.string)
    shapes = Shapes(text, model.rules)
    joined, visible, closed = bonds(text, shapes, dictionary, lambda _: scores < _SURE)
    # Here a space is an atom and a word by itself, which is dropped at the end.
    (start,) = (~joined).nonzero()
    alone = (closed >= visible).take(start)
    opens = scores.take(start) > 0
    opens |= alone
    opens[1:] |= alone[:-1]
    opens[0] = True
    if may_have_sentences(line) and (may_end_sentence(text, start[:-1]) > opens[1:]).any():
        return None
    edges = start[opens]
    words = [line[low:high] for low, high in pairwise(edges.tolist())]
    if np.count_nonzero(visible) < len(line):
        words = list(compress(words, visible.take(edges).tolist()))
    return None if dictionary and dictionary.rejects_any(words) else words
