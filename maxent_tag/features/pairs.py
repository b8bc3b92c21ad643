"""How often the training corpus has one word as the head of another."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from maxent_tag.archive import Dump, Section
from maxent_tag.arrays import Ints, Keys
from maxent_tag.features.frame import Column, Frame, named
from maxent_tag.features.templates import constant

COUNTS = (1, 2, 3, 6, 15)
# Of the times that the first pass offered the pair, the share in which it was wrong.
REFUSALS = (0.15, 0.5, 0.8)
GRADE_BITS = 5
_GRADES = [
    f"{count}+ times, {how} right" if count else "unseen"
    for count in (0, *COUNTS, 0, 0)
    for how in ("nearly always", "mostly", "sometimes", "seldom")
]
_HEAD, _WORD, _SIDE = map(constant, ("pair head", "pair word", "pair side"))
_MOST_BITS = 21


def pair_keys(frame: Frame, words: Ints, heads: Ints) -> Keys:
    spelling = frame.values("word")
    return spelling.take(heads) * _HEAD + spelling.take(words) * _WORD + (heads > words) * _SIDE


def check_bits(keys: Keys) -> Ints:
    """The low bits of each key, as they lie in an entry."""
    return keys.astype(np.uint16) << GRADE_BITS


def table_bits(pairs: int) -> int:
    return min(pairs.bit_length() + 1, _MOST_BITS)


@dataclass(frozen=True, eq=False)
class Pairs:
    """entries: (folds + 1, 2^bits) uint16, [check bits | grade]. A key's top bits pick its entry.

    folds: (words,) in training, as in `Lexicon`.
    """

    entries: Ints
    folds: Ints | None = None

    def column(self, frame: Frame, words: Ints, heads: Ints) -> Column:
        keys, size = pair_keys(frame, words, heads), self.entries.shape[1]
        slots = keys >> 33 - size.bit_length()
        if self.folds is not None:
            slots = slots + self.folds.take(words) * size
        grades = self.entries.take(slots) ^ check_bits(keys)
        return named(grades * (grades < len(_GRADES)), _GRADES)

    def whole(self) -> Self:
        return replace(self, entries=self.entries[:1].copy(), folds=None)

    def dump(self) -> Dump:
        return Dump({}, {"entries": self.entries})

    @classmethod
    def restore(cls, section: Section) -> Self:
        entries = section.array("entries", np.uint16, 1, None)
        section.require(entries.size in [2 << bits for bits in range(_MOST_BITS)], "entries")
        return cls(entries)


NO_PAIRS = Pairs(np.zeros((1, 2), np.uint16))
