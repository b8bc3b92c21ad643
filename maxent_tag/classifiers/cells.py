"""CRF++ templates expanded over all the tokens of a column file at once.

A feature is the expanded string, so templates that spell the same string share it. Its key is
that string's hash, put together from the parts: hash(a + b) = hash(a) + shift(a) · hash(b).
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Ints, Keys, ranges
from maxent_tag.classifiers.crf_templates import REACH, SPELLINGS, Macro, Template
from maxent_tag.corpus.batch import Labels
from maxent_tag.corpus.text import laid_out

_EDGES = [f"_B{offset:+}" for offset in range(-REACH, REACH + 1)]


class _Strings(NamedTuple):
    texts: Sequence[str]
    hashes: Keys
    shifts: Keys


def _hashed(texts: Sequence[str]) -> _Strings:
    # A NUL after a string adds exactly the string's shift to its hash.
    text, start, end = laid_out([f"{string}\0" for string in texts])
    hashes = text.hashes(start, end - 1)
    return _Strings(texts, hashes, text.hashes(start, end) - hashes)


@cache
def _literals(template: Template) -> _Strings:
    return _hashed(template.literals)


class Cells:
    """Strings are worked out once for each distinct cell, and then gathered."""

    def __init__(self, columns: Sequence[Sequence[str]], lengths: Ints) -> None:
        self._columns = list(map(Labels.from_strings, columns))
        self._spelt: dict[tuple[str, int], _Strings] = {}
        self.position = ranges(np.zeros_like(lengths), lengths)
        self._remaining = lengths.repeat(lengths) - 1 - self.position

    def keys(self, template: Template) -> Keys:
        """(tokens,)"""
        _, hashes, shifts = _literals(template)
        keys = np.full(len(self.position), hashes[-1])
        for place, macro in reversed(list(enumerate(template.macros))):
            strings, found = self._lookup(macro)
            keys = strings.hashes.take(found) + strings.shifts.take(found) * keys
            keys = hashes[place] + shifts[place] * keys
        return keys

    def expand(self, template: Template) -> list[str]:
        """The strings that `keys` stands for."""
        texts = np.full(len(self.position), template.literals[0], object)
        for macro, literal in zip(template.macros, template.literals[1:], strict=True):
            strings, found = self._lookup(macro)
            texts += np.array([text + literal for text in strings.texts], object).take(found)
        return texts.tolist()

    def _lookup(self, macro: Macro) -> tuple[_Strings, Ints]:
        """The strings that a macro can give, and which of them it gives at each token."""
        spelling, row, number = macro
        column = self._columns[number]
        if (spelling, number) not in self._spelt:
            self._spelt[spelling, number] = _hashed(
                [*_EDGES, *map(SPELLINGS[spelling], column.names)]
            )
        if row < 0:
            beyond = np.minimum(self.position + row, 0)
        else:
            beyond = np.maximum(row - self._remaining, 0)
        inside = np.roll(column.ids, -row) + len(_EDGES)
        return self._spelt[spelling, number], np.where(beyond, beyond + REACH, inside)
