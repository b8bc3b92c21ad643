"""The classes of the cutter's strings: what the word lists and the corpus say of each.

A class that rests on the corpus has a row for each fold, counted without that fold. So in training
a sentence's own words look as new as they will in other text.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Ints, ranges
from maxent_tag.features.alphabet import EDGE, LONGEST, STRANGE, Alphabet
from maxent_tag.features.folding import DIGIT, HAN, LOWER, NUMERAL, SYMBOL, UPPER
from maxent_tag.learning.strings import PERSON, Corpus, Strings, Words

_RANK_STARTS = 1, 4, 10, 40, 200, 1500
_HABITS = "unseen", "never", "rarely", "sometimes", "often", "once", "twice", "mostly", "always"
_UNSEEN, _NEVER, _RARELY, _SOMETIMES, _OFTEN, _ONCE, _TWICE, _MOSTLY, _ALWAYS = range(len(_HABITS))
_GRADES = "none", "doubtful", "rare", "listed", "mixed", "met", "usual", "common", "piece"
_NONE, _DOUBTFUL, _RARE, _LISTED, _MIXED, _MET, _USUAL, _, _PIECE = np.arange(9, dtype=np.uint8)
_GRADE_BY_HABIT = np.array([_NONE, *[_DOUBTFUL] * 2, *[_MIXED] * 2, *[_MET] * 2, *[_USUAL] * 2])
_BONDS = "new", "apart", "mostly apart", "often apart", "often joined", "joined"
_ALONE = "rare", "never", "seldom", "sometimes", "often", "mostly"
_OTHER_KINDS = {NUMERAL: "numeral", DIGIT: "digit", LOWER: "letter", SYMBOL: "mark"}
_LEVELS = "no", "maybe", "likely", "typical"
# A share is told from this many uses.
_ENOUGH = 3
_LISTED_TAGS, _CORPUS_TAGS, _FINE_TAGS, _OWN_CHARACTERS = 8, 10, 40, 100
# Where the levels of a surname, a given name and a foreign name begin.
_NAME_ODDS, _USES_OF_ANY = ((0.7, 3, 12), (0.25, 1, 4), (1, 4)), 30
_PEOPLE, _FOREIGN = (PERSON, "nr", "NR"), ("nrt",)


class Sorting(NamedTuple):
    """values: (folds + 1, strings), or one row for all folds. names: one for each value."""

    values: Ints
    names: Sequence[str]


class Evidence:
    """What is known of the strings of one length."""

    def __init__(
        self, strings: Strings, corpus: Corpus, lists: list[Words], frequencies: Ints
    ) -> None:
        self.strings, self.corpus, self.lists = strings, corpus, lists
        size, words, length = len(strings), corpus.words, strings.length
        self.uses = corpus.by_fold(strings.at, slice(None), size)
        self.uses[:, 0] = 0
        places, own = words.places(length)
        whole = words.size[own] == length
        self.as_word = corpus.by_fold(strings.at[places[whole]], places[whole], size)
        self.as_piece = corpus.by_fold(strings.at[places[~whole]], places[~whole], size)
        self.usual = self._usual_tags(places[whole], words.tags.ids[own[whole]])
        ranks = np.searchsorted(_RANK_STARTS, frequencies, "right")
        self.rank = self._from_list(0, ranks)
        self.tag, self.headword = (
            self._from_list(number, np.minimum(one.tags.ids + 2, _FINE_TAGS))
            for number, one in enumerate(lists)
        )
        self.habit = self._habits()

    def _from_list(self, number: int, values: Ints) -> Ints:
        """(1, strings) the highest value among each string's entries, or 0."""
        listed, length = self.lists[number], self.strings.length
        words = listed.places(length)[1]
        whole, found = listed.size[words] == length, np.zeros((1, len(self.strings)), np.uint8)
        np.maximum.at(found[0], self.strings.of_lists[number][whole], values[words[whole]])
        return found

    def _usual_tags(self, places: Ints, tags: Ints) -> Ints:
        """(folds + 1, strings) 1 + the commonest tag, or 0."""
        places, tags = places[tags >= 0], np.minimum(tags[tags >= 0] + 1, _FINE_TAGS)
        pairs, pair = np.unique(self.strings.at[places] * np.int64(64) + tags, return_inverse=True)
        usual = np.zeros(self.uses.shape, np.uint8)
        if len(pairs):
            strings, first = np.unique(pairs >> 6, return_index=True)
            counts = self.corpus.by_fold(pair, places, len(pairs)).astype(np.int64)
            ranked = (counts << 6 | pairs & 63) * (counts > 0)
            usual[:, strings] = np.maximum.reduceat(ranked, first, axis=1) & 63
        return usual

    def _habits(self) -> Ints:
        """How often a string is a word, out of the times that the corpus has it."""
        is_listed = (self.rank > 0) | (self.headword > 0)
        (words,) = (is_listed[0] | (self.as_word[0] > 0)).nonzero()
        as_word, uses = self.as_word[:, words], self.uses[:, words]
        share = as_word / np.maximum(uses, 1, dtype=np.float32)
        cases = {
            _UNSEEN: (as_word == 0) & ((uses < 2) | ~is_listed[:, words]),
            _NEVER: as_word == 0,
            _ONCE: uses == 1,
            _RARELY: share < 0.15,
            _SOMETIMES: share < 0.45,
            _OFTEN: share < 0.75,
            _TWICE: uses < 5,
            _MOSTLY: share < 0.97,
        }
        habit = np.zeros(self.uses.shape, np.uint8)
        habit[:, words] = np.select(list(cases.values()), list(map(np.uint8, cases)), _ALWAYS)
        return habit

    def pieces(self) -> Ints:
        """Whether a string opens, is inside or ends a long headword, and a long corpus word."""
        listed = self.lists[1]
        places, words = listed.places(LONGEST)
        before, size = places - listed.start[words], listed.size[words]
        part = (1 + (before > 0) + (before == size - LONGEST)) * (size > LONGEST)
        found = np.zeros((1, len(self.strings)), np.uint8)
        np.maximum.at(found[0], self.strings.of_lists[1], part)
        seen = (self.as_piece > 0) * (1 + (2 * self.as_piece > self.uses).view(np.uint8))
        return found * np.uint8(3) + seen

    def summed(self) -> list[Ints]:
        """The classes that have weights by offset, which end up in each string's own."""
        habit, wide = self.habit, np.uint16(len(_HABITS))
        is_headword = (self.headword > 0).view(np.uint8)
        return [
            (self.rank * np.uint16(2) + is_headword) * wide + habit,
            (self.tag * np.uint16(_FINE_TAGS + 1) + self.headword) * np.uint16(2)
            + (habit > _NEVER),
            self.usual * wide + habit,
            *([self.pieces()] if self.strings.length == LONGEST else []),
        ]

    def grades(self) -> Sorting:
        """How surely a string is a word."""
        habit = self.habit
        by_habit = _GRADE_BY_HABIT.take(habit)
        by_habit += (habit == _ALWAYS) & (self.as_word >= 30)
        is_sure = (self.headword > 0) | (self.rank > 2)
        by_list = np.where(is_sure, _LISTED, (self.rank > 0) * _RARE)
        found = np.where(habit == _UNSEEN, by_list, by_habit)
        if self.strings.length < LONGEST:
            return Sorting(found, _GRADES[:-1])
        return Sorting(np.where((found < _LISTED) & (self.pieces() > 0), _PIECE, found), _GRADES)

    def tags(self) -> Sorting:
        """A word's usual tag, or else the one that it is listed with."""
        own, listed = self.corpus.words.tags.names[:_FINE_TAGS], self.lists[0].tags.names
        types = np.bincount(self.usual[0], minlength=len(own) + 1)[1:]
        chosen = (-types).argsort(kind="stable")[:_CORPUS_TAGS]
        names = ["none", "other", *(f"listed {tag}" for tag in listed[:_LISTED_TAGS])]
        by_corpus = np.ones(_FINE_TAGS + 1, np.uint8)
        by_corpus[chosen + 1] = len(names) + np.arange(len(chosen))
        by_list = np.where(self.tag < len(names), self.tag, np.uint8(1))
        found = np.where(self.usual > 0, by_corpus.take(self.usual), by_list)
        return Sorting(found, [*names, *(own[tag] for tag in chosen)])

    def bonds(self) -> Sorting:
        """How often a string is within one word."""
        strings, corpus = self.strings, self.corpus
        within = corpus.room >= strings.length
        joined = corpus.by_fold(strings.at[within], within, len(strings))
        share = joined / np.maximum(self.uses, 1, dtype=np.float32)
        found = np.ones(share.shape, np.uint8)
        for least in (0, 0.1, 0.5, 0.9):
            found += share > least
        return Sorting(found * (self.uses >= _ENOUGH), _BONDS)


class Characters:
    """The classes of strings of one character."""

    def __init__(self, evidence: Evidence, alphabet: Alphabet) -> None:
        self._evidence, self._alphabet = evidence, alphabet
        strings = evidence.strings
        self._symbols = np.zeros(len(strings), np.intp)
        for numbers, words in zip(strings.of_lists, evidence.lists, strict=True):
            self._symbols[numbers] = words.symbols[words.places(1)[0]]
        self._symbols[strings.at] = evidence.corpus.words.symbols[: len(strings.at)]
        self._number = np.zeros(STRANGE + SYMBOL + 1, np.intp)
        self._number[self._symbols] = np.arange(len(strings))
        self._kinds = np.array([alphabet.kind(symbol) for symbol in self._symbols.tolist()])
        self._kinds[0] = HAN

    def alone(self) -> Sorting:
        """How often a Chinese character is a word by itself; for any other, its kind."""
        uses, as_word = self._evidence.uses, self._evidence.as_word
        found = 1 + np.digitize(as_word / np.maximum(uses, 1), [0.03, 0.12, 0.3, 0.6])
        kinds = np.where(self._kinds == UPPER, LOWER, self._kinds)
        others = np.select([kinds == kind for kind in _OTHER_KINDS], range(4), 3) + len(_ALONE)
        found = np.where(kinds == HAN, found * (uses >= _ENOUGH), others)
        return Sorting(found, [*_ALONE, *_OTHER_KINDS.values()])

    def identities(self) -> Sorting:
        """The commonest words of one character are themselves. The others are their tags."""
        evidence, tags = self._evidence, self._evidence.tags()
        counts = np.where(self._symbols == EDGE, np.inf, evidence.as_word[0])
        counts[self._kinds == DIGIT] = np.inf
        common = 1 + (-counts[1:]).argsort(kind="stable")[:_OWN_CHARACTERS]
        tags.values[:, common] = len(tags.names) + np.arange(len(common))
        own = (self._alphabet.spelt(self._symbols[[one]]) for one in common)
        return Sorting(tags.values, [*tags.names, *own])

    def in_names(self) -> tuple[Sorting, Sorting]:
        """How well a character serves as a surname; and in a given name, and a foreign one."""
        evidence = self._evidence
        corpus, size = evidence.corpus, len(evidence.strings)
        counts = np.zeros((3, *evidence.uses.shape))
        for words in (corpus.words, *evidence.lists):
            for total, places in zip(counts, self._parts_of_names(words), strict=True):
                numbers = self._number[words.symbols[places].astype(np.intp)]
                if words is corpus.words:
                    total += corpus.by_fold(numbers, places, size)
                else:
                    total += np.bincount(numbers, minlength=size)
        # How many times likelier a character is in such a place than in running text.
        usual = (evidence.uses + _USES_OF_ANY) / evidence.uses[0].sum()
        odds = counts / (counts[:, :1].sum(axis=2, keepdims=True) + 1) / usual
        odds *= (self._kinds == HAN) | (self._kinds == NUMERAL)
        odds[:, :, 0] = 0
        surname, given, foreign = map(np.digitize, odds, _NAME_ODDS)
        styles = [f"given {one}, foreign {other}" for one in _LEVELS for other in _LEVELS[:3]]
        return Sorting(surname, _LEVELS), Sorting(given * 3 + foreign, styles)

    def _parts_of_names(self, words: Words) -> tuple[Ints, Ints, Ints]:
        """The places of surnames, of given names' characters, and of foreign names'."""
        corpus, people = self._evidence.corpus, words.tags.ids_in(_PEOPLE + _FOREIGN)
        names = np.flatnonzero((people >= 0) & (words.size > 1))
        if words is corpus.words:  # A name counts once, however famous it is.
            keys = corpus.hashes[np.minimum(words.size[names], LONGEST) - 1, words.start[names]]
            names = names[np.unique(keys, return_index=True)[1]]
        start, size = words.start[names], words.size[names]
        foreign = (size > 3) | (people[names] >= len(_PEOPLE))
        return (
            start[~foreign & (size == 3)],
            ranges(start[~foreign] + 1, size[~foreign] - 1),
            ranges(start[foreign], size[foreign]),
        )


def sortings(evidence: Evidence, alphabet: Alphabet) -> dict[str, Sorting]:
    """The classes that templates may name, for strings of this length."""
    length = evidence.strings.length
    if length == 1:
        characters = Characters(evidence, alphabet)
        surname, name = characters.in_names()
        own = {"alone": characters.alone(), "char": characters.identities()}
        return own | {"surname": surname, "name": name}
    found = {f"word{length}": evidence.grades(), f"tag{length}": evidence.tags()}
    return found | ({"bond2": evidence.bonds()} if length == 2 else {})
