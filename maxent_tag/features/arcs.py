"""Attributes of an arc: a word together with a head that it might take."""

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints, lazy
from maxent_tag.corpus.batch import ROOT
from maxent_tag.features.frame import NOTHING, Bands, Column, Rows, attribute, capped, link, named
from maxent_tag.features.pairs import Pairs
from maxent_tag.features.tags import TagFrame
from maxent_tag.features.trees import SIDES, TreeFrame

_DISTANCES = Bands(0, 1, 2, 3, 4, 5, 6, 8, 11, 16, 26)
_GAPS = Bands(0, 1, 2, 3, 5, 8)
_KINSHIPS = ("none", "parent", "child", "grandparent", "sibling", "great-grandparent")
# The odds against an arc are counted in steps of this many nats.
_ODDS_STEP = 0.35
_GRADES = np.array([0.03, 0.2, 0.5, 0.85], np.float32)


class Arcs(Rows):
    """Counts between the two words run from the start of the sentence if the head is the root."""

    def __init__(self, frame: TagFrame | TreeFrame, words: Ints, heads: Ints) -> None:
        super().__init__(frame, words)
        self._tags = frame.tags if isinstance(frame, TreeFrame) else frame
        self.heads = heads

    def part(self, rows: Ints | slice) -> "Arcs":
        return Arcs(self._tags, self.items[rows], self.heads[rows])

    @link
    def head(self) -> Ints:
        return self.heads

    @lazy
    def _to_root(self) -> Bools:
        return self.heads == ROOT

    @lazy
    def _rightward(self) -> Bools:
        return self.heads > self.items

    @lazy
    def _between(self) -> tuple[Ints, Ints]:
        """The words strictly between the two, as the ends of a range."""
        other, (rooted,) = self.heads.copy(), self._to_root.nonzero()
        words = self.items.take(rooted)
        other[rooted] = words - self.frame.batch.position.take(words) - 1
        return np.minimum(self.items, other) + 1, np.maximum(self.items, other)

    @lazy
    def _counts(self) -> Ints:
        """Verbs, stops and 的 between the two, a byte each."""
        low, high = self._between
        return self._tags.marks_so_far.take(high) - self._tags.marks_so_far.take(low)

    @attribute
    def side(self) -> Column:
        """Where the head is."""
        return named(self._rightward + self._to_root * np.uint32(2), SIDES)

    @attribute
    def distance(self) -> Column:
        """With the side."""
        low, high = self._between
        side, far = self.side, _DISTANCES(high - low + 1)
        return Column(side.values << 4 | far.values, lambda i: f"{far.show(i)} {side.show(i)}")

    @attribute
    def verbs_between(self) -> Column:
        return capped(self._counts & 255, 3)

    @attribute
    def stops_between(self) -> Column:
        return capped(self._counts >> 8 & 255, 3)

    @attribute
    def de_between(self) -> Column:
        return capped(self._counts >> 16, 2)


class TreeArcs(Arcs):
    """Arcs seen against a tree, which need not hold them."""

    def __init__(self, tree: TreeFrame, words: Ints, heads: Ints) -> None:
        super().__init__(tree, words, heads)
        self._tree = tree

    def part(self, rows: Ints | slice) -> "TreeArcs":
        return TreeArcs(self._tree, self.items[rows], self.heads[rows])

    @lazy
    def _siblings(self) -> Ints:
        """The head's other children next to the word, on its side of the head."""
        arcs, own = self._tree.arcs_in_order, self.heads << 32 | self.items
        place = arcs.searchsorted(own)
        before, after = place - 1, place + (arcs.take(place) == own)
        found = arcs.take(self._by_side(before, after))
        words = found & 0xFFFFFFFF
        shared = (found >> 32 == self.heads) & ((words < self.heads) == self._rightward)
        return np.where(shared & ~self._to_root, words, NOTHING)

    def _by_side(self, before: Ints, after: Ints) -> Ints:
        """(2, arcs) the one that lies towards the head, then the other."""
        pair = np.concatenate((before, after)).reshape(2, -1)
        return np.where(self._rightward, pair[::-1], pair)

    @link
    def inner_sibling(self) -> Ints:
        """The head's next child on the way from the word to the head."""
        return self._siblings[0]

    @link
    def outer_sibling(self) -> Ints:
        return self._siblings[1]

    @link
    def inside(self) -> Ints:
        """The word next to this word's phrase, towards the head."""
        return self._beside_phrase[0]

    @link
    def outside(self) -> Ints:
        return self._beside_phrase[1]

    @lazy
    def _beside_phrase(self) -> Ints:
        before, after = self.reach(("left_edge", "previous")), self.reach(("right_edge", "next"))
        return self._by_side(before, after)

    @attribute
    def gap(self) -> Column:
        """Words between this word's phrase and the head."""
        ahead = self.heads - self.reach(("right_edge",))
        words = np.where(self._rightward, ahead, self.reach(("left_edge",)) - self.heads)
        return _GAPS(words * ~self._to_root)

    @attribute
    def kinship(self) -> Column:
        """What the head is to the word in the tree."""
        heads, heads_parent = self.heads, self.reach(("head", "parent"))
        parent, grandparent = self.reach(("parent",)), self.reach(("parent", "parent"))
        values = (self.reach(("parent",) * 3) == heads) * np.uint32(5)
        values[parent == heads_parent] = 4
        values[grandparent == heads] = 3
        values[heads_parent == self.items] = 2
        values[parent == heads] = 1
        return named(values, _KINSHIPS)

    @attribute
    def fit(self) -> Column:
        """Where this word's phrase lies against the head's."""
        low, high = self.reach(("left_edge",)), self.reach(("right_edge",))
        head_low, head_high = self.reach(("head", "left_edge")), self.reach(("head", "right_edge"))
        beyond = np.where(self._rightward, head_low - high, low - head_high)
        at_edge = np.where(self._rightward, low == head_low, high == head_high)
        values = np.where(beyond > 0, np.minimum(beyond, 3) + 1, at_edge) * ~self._to_root
        return named(values, ("within", "at its edge", "touching", "one off", "apart"))


class RankedArcs(TreeArcs):
    """Arcs with the probability that the pass before gave them."""

    def __init__(
        self, tree: TreeFrame, words: Ints, heads: Ints, probabilities: Floats, pairs: Pairs
    ) -> None:
        super().__init__(tree, words, heads)
        self._probabilities, self._pairs = probabilities, pairs

    def part(self, rows: Ints | slice) -> "RankedArcs":
        own = self.items[rows], self.heads[rows], self._probabilities[rows]
        return RankedArcs(self._tree, *own, self._pairs)

    @attribute
    def pair(self) -> Column:
        """What the corpus made of these two words."""
        return self._pairs.column(self._tags, self.items, self.heads)

    @attribute
    def odds(self) -> Column:
        p = np.minimum(np.maximum(self._probabilities, 1e-4), 1 - 1e-4)
        steps = (np.log((1 - p) / p) / _ODDS_STEP + 32).astype(np.uint32)
        return Column(steps, lambda row: f"{p[row]:.2g}")

    @attribute
    def likely(self) -> Column:
        grade = _GRADES.searchsorted(self._probabilities)
        return named(grade, ("hardly", "maybe", "fairly", "very", "surely"))
