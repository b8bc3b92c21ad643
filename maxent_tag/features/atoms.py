"""Attributes for cutting words. An item is an atom: a character, or a run that is never cut."""

from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Ints, lazy
from maxent_tag.features.frame import Column, attribute, flags, named
from maxent_tag.features.lexicon import HABITS, LONGEST_MATCH, NAME_SHARES, OFTEN, RANKS, STYLES
from maxent_tag.features.spans import SpanFrame

# Arrays by size have a row for one atom, two atoms and so on.
_EXTRA_ATOMS = np.arange(LONGEST_MATCH)[:, None]
_ATOMS_AT_ONCE = 4096
_SIZE_CODES = (8 * (_EXTRA_ATOMS[1:] + 1)).astype(np.uint8)


class _Matches(NamedTuple):
    """The longest match that starts at, ends at, or has inside it each atom: size · 8 + grade."""

    starting: Ints
    ending: Ints
    around: Ints


def _longest(grades: Ints, least: int) -> _Matches:
    codes, count = (grades[1:] + _SIZE_CODES) * (grades[1:] >= least), grades.shape[1]
    # `longer` is the best of the matches that go on past `offset` atoms from their first.
    ending, around, longer = np.zeros((3, count + LONGEST_MATCH), np.uint8)
    longer = longer[:count]
    for offset in range(LONGEST_MATCH - 1, 0, -1):
        for found, code in ((ending, codes[offset - 1]), (around, longer)):
            later = found[offset : offset + count]
            np.maximum(later, code, out=later)
        np.maximum(longer, codes[offset - 1], out=longer)
    return _Matches(longer, ending[:count], around[:count])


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
    def _entries(self) -> Ints:
        """By size, the lexicon's entry for so many atoms from each atom on."""
        batch, lexicon = self.batch, self.lexicon
        found = np.empty((LONGEST_MATCH, len(batch)), np.intp)
        for low in range(0, len(batch), _ATOMS_AT_ONCE):
            part = slice(low, low + _ATOMS_AT_ONCE)
            start = batch.start[part]
            end = batch.end[low:].take(np.arange(len(start)) + _EXTRA_ATOMS, mode="clip")
            found[:, part] = lexicon.entries(self.folded.text.hashes(start, end))
        found[batch.remaining < _EXTRA_ATOMS] = lexicon.index.size
        return found

    @lazy
    def _ranks(self) -> Ints:
        return self.lexicon.rank.take(self._entries)

    @lazy
    def _habits(self) -> Ints:
        return self._in_fold(self.lexicon.habit, self._entries)

    @lazy
    def _listed(self) -> _Matches:
        return _longest(self._ranks, 1)

    @lazy
    def _seen(self) -> _Matches:
        return _longest(self._habits, OFTEN)

    def _listed_tag(self, size: int) -> Column:
        return named(self.lexicon.tag.take(self._entries[size - 1]), self.lexicon.listed_tags)

    @attribute
    def listed2(self) -> Column:
        return named(self._ranks[1], RANKS)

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
        return named(self.lexicon.headword.take(self._entries[1]), self.lexicon.headword_tags)

    @attribute
    def headword3(self) -> Column:
        return named(self.lexicon.headword.take(self._entries[2]), self.lexicon.headword_tags)

    @attribute
    def seen1(self) -> Column:
        return named(self._habits[0], HABITS)

    @attribute
    def seen2(self) -> Column:
        return named(self._habits[1], HABITS)

    @attribute
    def seen3(self) -> Column:
        return named(self._habits[2], HABITS)

    @attribute
    def usual2(self) -> Column:
        lexicon = self.lexicon
        return named(self._in_fold(lexicon.usual, self._entries[1]), lexicon.corpus_tags)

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
