"""Attributes of words once each has a head. Until the last pass the heads may form cycles."""

import numpy as np

from maxent_tag.arrays import Floats, Ints, lazy
from maxent_tag.corpus.batch import ROOT, Labels
from maxent_tag.features.frame import (
    NOTHING,
    Bands,
    Column,
    Frame,
    attribute,
    capped,
    link,
    named,
    padded,
)
from maxent_tag.features.tags import TagFrame, labelled, runner_up, sureness

SIDES = ("left", "right", "root")
_DOUBLINGS = 4
_NO_ARCS = np.array([NOTHING << 32, 1 << 62])
_WIDTHS = Bands(0, 1, 2, 3, 5, 8, 14)


class TreeFrame(Frame):
    """`left` and `right` are a word's outermost children on each side."""

    def __init__(self, tags: TagFrame, heads: Ints, confidence: Floats) -> None:
        super().__init__(tags.batch, tags)
        self.tags, self.heads, self.confidence = tags, heads, confidence
        self._words = np.arange(len(heads))
        (self._on_left,) = (self._words < heads).nonzero()
        (self._on_right,) = ((self._words > heads) & (heads != ROOT)).nonzero()

    @lazy
    def _childless(self) -> Ints:
        return padded(np.full(len(self.heads), NOTHING))

    def _child(self, children: Ints) -> Ints:
        """For each word, the last of `children` that is its own."""
        links = self._childless.copy()
        links[self.heads.take(children)] = children
        return links

    def _edge(self, outermost: Ints) -> Ints:
        links = padded(np.where(outermost[:NOTHING] < 0, self._words, outermost[:NOTHING]))
        for _ in range(_DOUBLINGS):
            links = links.take(links)
        return links

    def _tag_sum(self, children: Ints) -> Column:
        """The tags of some of each word's children, in any order."""
        pos, heads = self.tags.pos, self.heads.take(children)
        total = np.zeros(len(self.heads), np.uint32)
        np.add.at(total, heads, pos.values.take(children))
        return Column(total, lambda w: "+".join(map(pos.show, children[heads == w])) or "none")

    @link
    def parent(self) -> Ints:
        return padded(self.heads)

    @link
    def left(self) -> Ints:
        return self._child(self._on_left[::-1])

    @link
    def right(self) -> Ints:
        return self._child(self._on_right)

    @link
    def left_edge(self) -> Ints:
        """The first word of the phrase that each word heads."""
        return self._edge(self.left)

    @link
    def right_edge(self) -> Ints:
        return self._edge(self.right)

    @lazy
    def arcs_in_order(self) -> Ints:
        """head << 32 | child for all arcs, sorted, between two that belong to no word."""
        arcs = np.concatenate((self.heads << 32 | self._words, _NO_ARCS))
        arcs.sort(kind="stable")  # They are nearly in order, which this kind of sort makes use of.
        return arcs

    @attribute
    def parent_side(self) -> Column:
        return named(np.where(self.heads == ROOT, 2, self.heads > self._words), SIDES)

    @attribute
    def parent_sure(self) -> Column:
        return sureness(self.confidence)

    @attribute
    def parent_clause(self) -> Column:
        clause = self.tags.words.clause
        where = np.where(self.heads == ROOT, 3, np.sign(clause.take(self.heads) - clause) + 1)
        return named(where, ("earlier", "same", "later", "root"))

    @attribute
    def lefts(self) -> Column:
        return capped(np.bincount(self.heads.take(self._on_left), minlength=len(self.heads)), 3)

    @attribute
    def rights(self) -> Column:
        return capped(np.bincount(self.heads.take(self._on_right), minlength=len(self.heads)), 3)

    @attribute
    def left_tags(self) -> Column:
        return self._tag_sum(self._on_left)

    @attribute
    def right_tags(self) -> Column:
        return self._tag_sum(self._on_right)

    @attribute
    def width(self) -> Column:
        return _WIDTHS((self.right_edge - self.left_edge)[:NOTHING])


class RelationFrame(Frame):
    """others: (words, labels) the probabilities of the relations that were not given.

    implied: the role that the tree gives each word.
    """

    def __init__(self, tree: TreeFrame, relations: Labels, others: Floats, implied: Labels) -> None:
        super().__init__(tree.batch, tree)
        self.tree, self.relations, self.implied = tree, relations, implied
        self.rivals = runner_up(relations, others)

    @attribute
    def relation(self) -> Column:
        return labelled(self.relations)

    @attribute
    def other_relation(self) -> Column:
        return labelled(self.rivals)

    @attribute
    def relation_sure(self) -> Column:
        return sureness(self.relations.confidence)

    @attribute
    def tree_role(self) -> Column:
        return labelled(self.implied)
