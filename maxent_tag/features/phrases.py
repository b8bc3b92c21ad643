"""Attributes of a sentence's phrases, and of runs of them that may be clauses."""

from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints, lazy, run_starts
from maxent_tag.corpus.batch import ROOT, Labels
from maxent_tag.corpus.phrases import PHRASE_ROLES, Spans
from maxent_tag.features.edges import (
    COUNTS,
    EdgeFrame,
    so_far,
)
from maxent_tag.features.frame import (
    NOTHING,
    Column,
    Frame,
    attribute,
    capped,
    flags,
    link,
    named,
    padded,
)
from maxent_tag.features.stretches import Stretch
from maxent_tag.features.tags import labelled
from maxent_tag.grammar.masks import label_masks


class PhraseFrame(Frame):
    """Attributes of words once the sentence is cut into phrases that hold no others."""

    def __init__(self, edges: EdgeFrame, phrases: Spans) -> None:
        super().__init__(edges.batch, edges)
        self.edges, self.phrases = edges, phrases
        self.sizes = phrases.last - phrases.first + 1
        self.number = np.arange(len(self.sizes))
        self.of_word = self.number.repeat(self.sizes)
        self.sentence = self.batch.sentence.take(phrases.first)
        self.has_role = label_masks(phrases.role)

    def nearest(self, marked: Bools, *, forward: bool) -> Ints:
        """For each phrase, the nearest marked one after or before it in its sentence, or -1."""
        places, passed = np.concatenate(([-1], marked.nonzero()[0], [-1])), run_starts(marked)
        found = places.take(passed + marked + 1 if forward else passed)
        return np.where(self.sentence.take(found) == self.sentence, found, -1)

    def _link(self, phrases: Ints, words: Ints) -> Ints:
        return padded(np.append(words, NOTHING).take(phrases).take(self.of_word))

    @lazy
    def tops(self) -> Ints:
        """(phrases,) the word nearest the root."""
        rank = self.edges.index - (self.edges.depth << 32)
        return np.maximum.reduceat(rank, self.phrases.first) & 0xFFFFFFFF

    @lazy
    def verb_before(self) -> Ints:
        return self.nearest(self.has_role("predicate"), forward=False)

    @lazy
    def verb_after(self) -> Ints:
        return self.nearest(self.has_role("predicate"), forward=True)

    @lazy
    def core_before(self) -> Ints:
        return self.nearest(~self.has_role("none adverbial"), forward=False)

    @lazy
    def core_after(self) -> Ints:
        return self.nearest(~self.has_role("none adverbial"), forward=True)

    @lazy
    def role_counts(self) -> Ints:
        """(phrases + 1,) predicates + 2⁸ subjects + 2¹⁶ objects."""
        role = self.has_role
        return so_far(role("predicate") + (role("subject") << 8) + (role("object pivot") << 16))

    @attribute
    def phrase_role(self) -> Column:
        return labelled(self.phrases.role.take(self.of_word))

    @attribute
    def phrase_size(self) -> Column:
        return COUNTS(self.sizes.take(self.of_word))

    @attribute
    def phrase_place(self) -> Column:
        place = np.zeros(len(self.of_word), np.uint8)
        for bit, words in enumerate((self.phrases.first, self.phrases.last, self.tops)):
            place[words] += 1 << bit
        inside = self.of_word.take(self.edges.up) == self.of_word
        return flags(place + 8 * inside, ("first", "last", "top", "head inside"))

    @link
    def phrase_start(self) -> Ints:
        return padded(self.phrases.first.take(self.of_word))

    @link
    def phrase_end(self) -> Ints:
        return padded(self.phrases.last.take(self.of_word))

    @link
    def phrase_top(self) -> Ints:
        return padded(self.tops.take(self.of_word))

    @link
    def predicate_before(self) -> Ints:
        """In the sentence."""
        return self._link(self.verb_before, self.phrases.first)

    @link
    def predicate_after(self) -> Ints:
        return self._link(self.verb_after, self.phrases.first)

    @link
    def previous_core(self) -> Ints:
        """The top of the nearest phrase that has a role, and is no adverbial."""
        return self._link(self.core_before, self.tops)

    @link
    def next_core(self) -> Ints:
        return self._link(self.core_after, self.tops)


class Runs(NamedTuple):
    """Runs of phrases, each within a sentence or a clause: its `host`, which lies `depth` deep."""

    first: Ints
    last: Ints
    host_first: Ints
    host_last: Ints
    depth: Ints

    def take(self, rows: Bools | Ints | slice) -> "Runs":
        return Runs(*(column[rows] for column in self))


class ClauseRows(Stretch):
    """Runs of phrases that may be clauses."""

    def __init__(self, frame: PhraseFrame, runs: Runs) -> None:
        first, last = frame.phrases.first.take(runs.first), frame.phrases.last.take(runs.last)
        super().__init__(frame, frame.edges, first, last)
        self._frame, self.runs = frame, runs

    def part(self, rows: Ints | slice) -> "ClauseRows":
        return ClauseRows(self._frame, self.runs.take(rows))

    def _counts(self, first: Ints, last: Ints) -> Ints:
        return self._frame.role_counts.take(last + 1) - self._frame.role_counts.take(first)

    @lazy
    def _own(self) -> Ints:
        return self._counts(self.runs.first, self.runs.last)

    @link
    def first_verb(self) -> Ints:
        is_verb = self._frame.has_role("predicate").take(self.runs.first)
        return np.where(is_verb, self.items, self.reach(("predicate_after",)))

    @link
    def last_verb(self) -> Ints:
        is_verb = self._frame.has_role("predicate").take(self.runs.last)
        return np.where(is_verb, self.lasts, self.reach(("last", "predicate_before")))

    @attribute
    def depth(self) -> Column:
        return capped(self.runs.depth, 1)

    @attribute
    def nesting(self) -> Column:
        return capped(self.runs.depth, 9)

    @attribute
    def predicates(self) -> Column:
        return COUNTS(self._own & 255)

    @attribute
    def subjects(self) -> Column:
        return capped(self._own >> 8 & 255, 2)

    @attribute
    def objects(self) -> Column:
        return capped(self._own >> 16, 2)

    @attribute
    def predicates_before(self) -> Column:
        """In its host."""
        return capped(self._counts(self.runs.host_first, self.runs.first - 1) & 255, 2)

    @attribute
    def predicates_after(self) -> Column:
        return capped(self._counts(self.runs.last + 1, self.runs.host_last) & 255, 3)

    @attribute
    def governed(self) -> Column:
        """What the predicate before it is to its top word and to its first verb in the tree."""
        verb, parent = self.reach(("predicate_before",)), self.reach(("first_verb", "parent"))
        ties = (self.reach(("top", "parent")) == verb) + 2 * (parent == verb)
        under = self.reach(("predicate_before", "parent"))
        ties += 4 * ((under >= self.items) & (under <= self.lasts))
        return flags(ties, ("heads its top", "heads its verb", "hangs from it"))

    @attribute
    def next_tie(self) -> Column:
        """Where the head of the predicate after it is."""
        verb, above = (self.reach(("last", "predicate_after", *more)) for more in ((), ("parent",)))
        where = (above >= self.items).view(np.uint8) + (above > self.lasts) + 3 * (above == ROOT)
        where = np.where(above == self.reach(("predicate_before",)), 4, where)
        names = ("before", "inside", "after", "root", "the verb before", "none")
        return named(np.where(verb < 0, 5, where), names)


def as_roles(ids: Ints, confidence: Floats | None = None) -> Labels:
    return Labels(PHRASE_ROLES, ids, confidence)
