"""Attributes for cutting words. An item is an atom: a character, or a run that is never cut."""

from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Ints, lazy
from maxent_tag.features.frame import Column, attribute, flags, named
from maxent_tag.features.lexicon import HABITS, LONGEST_MATCH, NAME_SHARES, OFTEN, RANKS, STYLES
from maxent_tag.features.spans import SpanFrame

_SIZES = range(2, LONGEST_MATCH + 1)


class _Matches(NamedTuple):
    """The longest match that starts at, ends at, or has inside it each atom: size · 8 + grade."""

    starting: Ints
    ending: Ints
    around: Ints


def _longest(grades: dict[int, Ints], least: int) -> _Matches:
    starting, ending, around = np.zeros((3, len(grades[1])), np.uint8)
    for size in _SIZES:
        code = (grades[size] + 8 * size) * (grades[size] >= least)
        np.maximum(starting, code, out=starting)
        for offset in range(1, size):
            later = (ending if offset == size - 1 else around)[offset:]
            np.maximum(later, code[:-offset], out=later)
    return _Matches(starting, ending, around)


def _graded(codes: Ints, grades: tuple[str, ...]) -> Column:
    return Column(codes, lambda i: f"{codes[i] >> 3}:{grades[codes[i] & 7]}" if codes[i] else "0")


class AtomFrame(SpanFrame):
    """`listed` is about the word list and `seen` about the corpus. Matches have 2 to 5 atoms."""

    @attribute
    def char(self) -> Column:
        return self._spelling(self.batch.start, self.batch.end)

    @attribute
    def style(self) -> Column:
        codes = self.folded.text.codes.take(self.batch.start)
        return named(self.lexicon.style.take(codes, mode="clip"), STYLES)

    @attribute
    def names(self) -> Column:
        return named(self.style.values & 3, NAME_SHARES)

    @attribute
    def repeats(self) -> Column:
        chars = self.char.values
        same = np.zeros(len(chars), np.uint8)
        for back in (1, 2):
            equal = (chars[back:] == chars[:-back]) & (self.batch.position[back:] >= back)
            same[back:] |= equal * np.uint8(back)
        return flags(same, ("-1", "-2"))

    @lazy
    def _entries(self) -> dict[int, Ints]:
        """For each size, the lexicon's entry for so many atoms from each atom on."""
        batch, lexicon, found = self.batch, self.lexicon, {}
        for size in range(1, LONGEST_MATCH + 1):
            end = np.concatenate((batch.end[size - 1 :], batch.end[: size - 1]))
            found[size] = lexicon.entries(self.folded.text.hashes(batch.start, end))
            found[size][batch.remaining < size - 1] = lexicon.index.size
        return found

    @lazy
    def _ranks(self) -> dict[int, Ints]:
        return {size: self.lexicon.rank.take(found) for size, found in self._entries.items()}

    @lazy
    def _habits(self) -> dict[int, Ints]:
        habit = self.lexicon.habit
        return {size: self._in_view(habit, found) for size, found in self._entries.items()}

    @lazy
    def _listed(self) -> _Matches:
        return _longest(self._ranks, 1)

    @lazy
    def _seen(self) -> _Matches:
        return _longest(self._habits, OFTEN)

    def _listed_tag(self, size: int) -> Column:
        return named(self.lexicon.tag.take(self._entries[size]), self.lexicon.listed_tags)

    @attribute
    def listed2(self) -> Column:
        return named(self._ranks[2], RANKS)

    @attribute
    def listed_tag1(self) -> Column:
        return self._listed_tag(1)

    @attribute
    def listed_tag2(self) -> Column:
        return self._listed_tag(2)

    @attribute
    def listed_tag3(self) -> Column:
        return self._listed_tag(3)

    @attribute
    def listed_tag4(self) -> Column:
        return self._listed_tag(4)

    @attribute
    def headword2(self) -> Column:
        return named(self.lexicon.headword.take(self._entries[2]), self.lexicon.headword_tags)

    @attribute
    def headword3(self) -> Column:
        return named(self.lexicon.headword.take(self._entries[3]), self.lexicon.headword_tags)

    @attribute
    def seen1(self) -> Column:
        return named(self._habits[1], HABITS)

    @attribute
    def seen2(self) -> Column:
        return named(self._habits[2], HABITS)

    @attribute
    def seen3(self) -> Column:
        return named(self._habits[3], HABITS)

    @attribute
    def usual2(self) -> Column:
        lexicon = self.lexicon
        return named(self._in_view(lexicon.usual, self._entries[2]), lexicon.corpus_tags)

    @attribute
    def listed_from(self) -> Column:
        return _graded(self._listed.starting, RANKS)

    @attribute
    def listed_to(self) -> Column:
        return _graded(self._listed.ending, RANKS)

    @attribute
    def listed_around(self) -> Column:
        return _graded(self._listed.around, RANKS)

    @attribute
    def seen_from(self) -> Column:
        return _graded(self._seen.starting, HABITS)

    @attribute
    def seen_to(self) -> Column:
        return _graded(self._seen.ending, HABITS)

    @attribute
    def seen_around(self) -> Column:
        return _graded(self._seen.around, HABITS)

    @attribute
    def listed_sizes(self) -> Column:
        return _sizes(self._listed)

    @attribute
    def seen_sizes(self) -> Column:
        return _sizes(self._seen)


def _sizes(matches: _Matches) -> Column:
    starting, ending, around = (codes >> 3 for codes in matches)
    values = (starting * 6 + ending) * 6 + around
    return Column(values, lambda i: f"from {starting[i]}, to {ending[i]}, around {around[i]}")
