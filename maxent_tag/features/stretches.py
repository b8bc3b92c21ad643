"""Attributes of runs of words that may be phrases."""

import numpy as np

from maxent_tag.arrays import Floats, Ints, lazy, ranges, run_starts
from maxent_tag.features.edges import COST_STEPS, SHARE_STEPS, WORD_ROLES, EdgeFrame, GuessFrame
from maxent_tag.features.frame import (
    Bands,
    Column,
    Frame,
    Rows,
    attribute,
    capped,
    flags,
    link,
    named,
)
from maxent_tag.features.tags import sureness

_SIZES = Bands(0, 1, 2, 3, 4, 5, 7, 10, 15, 25)


class Stretch(Rows):
    """Runs of words. A row's own word is the first of its run."""

    def __init__(self, frame: Frame, edges: EdgeFrame, first: Ints, last: Ints) -> None:
        super().__init__(frame, first)
        self.edges, self.lasts, self.sizes = edges, last, last - first + 1

    def within(self, sums: Ints) -> Ints:
        return sums.take(self.lasts + 1, 0) - sums.take(self.items, 0)

    @link
    def last(self) -> Ints:
        return self.lasts

    @lazy
    def _tops(self) -> tuple[Ints, Ints]:
        edges, sizes = self.edges, self.sizes
        words, starts = ranges(self.items, sizes), run_starts(sizes)
        above = edges.tree.heads.take(words)
        outside = (above < self.items.repeat(sizes)) | (above > self.lasts.repeat(sizes))
        highest = np.maximum.reduceat(words - (edges.depth.take(words) << 32), starts)
        return highest & 0xFFFFFFFF, np.add.reduceat(outside, starts, dtype=np.intp)

    @link
    def top(self) -> Ints:
        """The word nearest the root, or the last of several."""
        return self._tops[0]

    @attribute
    def tops(self) -> Column:
        """Words whose heads are outside."""
        return capped(self._tops[1], 4)

    @attribute
    def cover(self) -> Column:
        """Where the top word's own phrase reaches beyond the run."""
        left, right = self.reach(("top", "left_edge")), self.reach(("top", "right_edge"))
        return flags((left < self.items) + 2 * (right > self.lasts), ("left", "right"))

    @attribute
    def size(self) -> Column:
        return _SIZES(self.sizes)

    @lazy
    def _marks(self) -> Ints:
        return self.within(self.edges.tags.marks_so_far)

    @attribute
    def verbs(self) -> Column:
        return capped(self._marks & 255, 3)

    @attribute
    def stops(self) -> Column:
        return capped(self._marks >> 8 & 255, 3)

    @attribute
    def des(self) -> Column:
        return capped(self._marks >> 16 & 255, 2)

    @attribute
    def unclosed(self) -> Column:
        """Brackets and quotation marks."""
        return named(np.sign(self.within(self.edges.brackets)) + 1, ("closes more", "none", "some"))


class SpanRows(Stretch):
    """Runs that may be phrases."""

    def __init__(self, frame: GuessFrame, first: Ints, last: Ints) -> None:
        super().__init__(frame, frame.edges, first, last)
        self._guesses = frame

    def part(self, rows: Ints | slice) -> "SpanRows":
        return SpanRows(self._guesses, self.items[rows], self.lasts[rows])

    @attribute
    def span_odds(self) -> Column:
        """The chance of these bounds, by the model of single words."""
        joining, cutting = self._guesses.joining_costs, self._guesses.cutting_costs
        inner = joining.take(self.lasts + 1) - joining.take(self.items + 1)
        total = inner + (cutting.take(self.items) + cutting.take(self.lasts + 1)) // 2
        steps = np.sqrt(total * 2).astype(np.uint32)
        return Column(steps, lambda row: f"{np.exp(-total[row] / COST_STEPS):.2g}")

    @lazy
    def _ranking(self) -> tuple[Ints, Floats, Ints]:
        shares, rows = self.within(self._guesses.role_shares), np.arange(len(self))
        best = shares.argmax(axis=1)
        most, shares[rows, best] = shares[rows, best] / (self.sizes * SHARE_STEPS), -1
        return best, most, np.where(most > 0.95, best, shares.argmax(axis=1))

    @attribute
    def span_guess(self) -> Column:
        """The role that its words have on average."""
        return named(self._ranking[0], WORD_ROLES)

    @attribute
    def guess_sure(self) -> Column:
        return sureness(self._ranking[1])

    @attribute
    def other_guess(self) -> Column:
        return named(self._ranking[2], WORD_ROLES)

    @lazy
    def _counts(self) -> Ints:
        return self.within(self._guesses.counts)

    @attribute
    def predicates(self) -> Column:
        return capped(self._counts & 255, 2)

    @attribute
    def tree_edges(self) -> Column:
        return capped(self._counts >> 8 & 255, 4)

    @attribute
    def items_listed(self) -> Column:
        return capped(self._counts >> 16 & 255, 2)

    @attribute
    def prepositions(self) -> Column:
        return capped(self._counts >> 24, 2)

    @attribute
    def bare_verb(self) -> Column:
        """Whether it has a verb with no 的 after it."""
        verb, de = self.reach(("last", "previous_verb")), self.reach(("last", "previous_de"))
        return named(((verb >= self.items) & (verb > de)).view(np.uint8), ("no", "yes"))

    @attribute
    def predicates_beside(self) -> Column:
        """The likely ones before and after it in its clause."""
        before = self.reach(("previous_predicate",)) >= 0
        return flags(
            before + 2 * (self.reach(("last", "next_predicate")) >= 0), ("before", "after")
        )
