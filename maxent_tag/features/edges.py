"""Attributes of words that bear on where a phrase begins."""

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints, lazy
from maxent_tag.corpus.batch import ROOT
from maxent_tag.corpus.phrases import PHRASE_ROLES
from maxent_tag.features.frame import (
    NOTHING,
    Bands,
    Column,
    Frame,
    attribute,
    capped,
    flags,
    link,
    named,
    padded,
)
from maxent_tag.features.trees import RelationFrame
from maxent_tag.grammar.masks import chain_ends, depths, label_masks

# The roles that a word's own model tells apart. A pivot is an object to it.
WORD_ROLES = PHRASE_ROLES[:-1]
# Probabilities become whole numbers before they are summed over a batch, so that the sum over a
# span does not depend on the sentences before it.
COST_STEPS, SHARE_STEPS = 16, 256
_LEAST = 1e-4
COUNTS = Bands(0, 1, 2, 3, 5, 8)

_OPENING, _CLOSING, _LISTING, _JOINING, _ENDING, _PAUSE = (1 << bit for bit in range(6))
_MARKS = np.zeros(1 << 16, np.uint8)
for _kind, _characters in (
    (_OPENING, "(《“‘「『[【〈<"),
    (_CLOSING, ")》”’」』]】〉>"),
    (_LISTING, "、"),
    (_JOINING, "和与及或"),
    (_ENDING, "时后前中上下里内外来间候"),
):
    _MARKS[[*map(ord, _characters)]] = _kind


def so_far(values: Ints) -> Ints:
    """(items + 1, ...) the sum of those before each item."""
    sums = np.zeros((len(values) + 1, *values.shape[1:]), np.int64)
    np.add.accumulate(values, dtype=np.int64, out=sums[1:])
    return sums


def cost(p: Floats) -> Ints:
    """−log p, in steps."""
    return np.rint(np.log(np.maximum(p, _LEAST)) * -COST_STEPS).astype(np.int64)


class EdgeFrame(Frame):
    """What the marks and the tree say of the gap before each word.

    The spine is the root and the verbs joined to it. A word's owner is its highest ancestor that is
    not above the spine's dependents: the head of its phrase, if the tree is right.
    """

    def __init__(self, parse: RelationFrame) -> None:
        super().__init__(parse.batch, parse)
        self.parse, self.tree, self.tags = parse, parse.tree, parse.tree.tags
        self.words, self.index = self.tags.words, np.arange(len(parse.batch))
        self.up = np.where(self.tree.heads == ROOT, self.index, self.tree.heads)
        self.tagged = label_masks(self.tags.plain)
        marks = _MARKS.take(self.words.folded.text.codes.take(self.batch.end - 1), mode="clip")
        is_short = self.batch.end - self.batch.start <= 1 + 2 * (marks == _ENDING)
        self.marks = marks * is_short

    @lazy
    def depth(self) -> Ints:
        return depths(self.tree.heads)

    @lazy
    def _owners(self) -> Ints:
        related, above = label_masks(self.parse.relations), self.up
        closed = np.zeros(len(above), bool)
        closed[above[(self.marks == _ENDING) & (above < self.index)]] = True
        closed[above[related("case") & (above > self.index)]] = True
        copular = np.zeros(len(above), bool)
        copular[above[related("cop")]] = True
        joined = related("advcl parataxis ccomp xcomp csubj conj dep") & ~closed
        joined &= self.tagged("VERB ADJ AUX") | copular
        spine = (above == self.index).take(chain_ends(np.where(joined, above, self.index)))
        nominal = copular.take(above) & related("nmod amod acl det nummod compound appos clf case")
        top = spine | (spine.take(above) & ~nominal)
        return chain_ends(np.where(top, self.index, above))

    @link
    def owner(self) -> Ints:
        return padded(self._owners)

    @lazy
    def tree_edges(self) -> Bools:
        edges = np.ones(len(self.index), bool)
        np.not_equal(self._owners[1:], self._owners[:-1], out=edges[1:])
        return edges

    @attribute
    def tree_edge(self) -> Column:
        """Whether the word has another owner than the one before, and whether it is its own."""
        return flags(self.tree_edges + 2 * (self._owners == self.index), ("opens", "owner"))

    @lazy
    def _lowest_first(self) -> Ints:
        return (-self.depth).argsort(kind="stable")

    def _highest(self, edge: Ints) -> Ints:
        links = self.index.copy()
        links[edge.take(self._lowest_first)] = self._lowest_first
        return padded(links)

    @link
    def opener(self) -> Ints:
        """The highest word whose phrase begins here."""
        return self._highest(self.tree.left_edge)

    @link
    def closer(self) -> Ints:
        return self._highest(self.tree.right_edge)

    @link
    def preposition(self) -> Ints:
        """The nearest before the word in its clause, as are the links below, or after it."""
        return self.words.nearest(self.tagged("ADP"), forward=False)

    @link
    def postposition(self) -> Ints:
        return self.words.nearest(self.marks == _ENDING, forward=True)

    @link
    def previous_de(self) -> Ints:
        return self.words.nearest(self.words.is_de, forward=False)

    @link
    def next_joiner(self) -> Ints:
        return self.words.nearest(self.marks & (_LISTING | _JOINING) > 0, forward=True)

    @link
    def previous_joiner(self) -> Ints:
        return self.words.nearest(self.marks & (_LISTING | _JOINING) > 0, forward=False)

    @link
    def next_adverb(self) -> Ints:
        return self.words.nearest(self.tagged("ADV AUX"), forward=True)

    @lazy
    def brackets(self) -> Ints:
        """(words + 1,) those opened less those closed."""
        return so_far((self.marks == _OPENING).view(np.int8) - (self.marks == _CLOSING))

    @link
    def bracket(self) -> Ints:
        """The last bracket or quotation mark before the word in its sentence."""
        marked = np.where(self.marks & (_OPENING | _CLOSING) > 0, self.index, NOTHING)
        found = np.maximum.accumulate(np.concatenate(([NOTHING], marked[:-1])))
        return padded(np.where(found < self.index - self.batch.position, NOTHING, found))

    @attribute
    def to_de(self) -> Column:
        """How far the next 的 of the clause is, and whether a verb comes first."""
        de, verb = self.words.next_de[:NOTHING], self.tags.next_verb[:NOTHING]
        far = COUNTS((de - self.index) * (de >= 0))
        first = (verb >= 0) & (verb < de)
        return Column(
            2 * far.values + first, lambda w: far.show(w) + ", past a verb" * int(first[w])
        )

    @attribute
    def clauses_before(self) -> Column:
        clause = self.words.clause
        return capped(clause - clause.take(self.index - self.batch.position), 2)

    @link
    def sentence_end(self) -> Ints:
        return padded(self.index + self.batch.remaining)


class GuessFrame(Frame):
    """What the model of single words made of each. p: (words, begins or not, WORD_ROLES)."""

    def __init__(self, edges: EdgeFrame, p: Floats) -> None:
        super().__init__(edges.batch, edges)
        self.edges, self.p = edges, p
        self.begins = np.add.accumulate(p[:, 0].T)[-1]
        self.begins[self.batch.first] = 1
        self.roles = p[:, 0] + p[:, 1]
        self.role = self.roles.argmax(axis=1)
        self.is_predicate = self.role == WORD_ROLES.index("predicate")

    @lazy
    def joining_costs(self) -> Ints:
        """(words + 1,) of joining each word so far to the one before."""
        return so_far(cost(1 - self.begins))

    @lazy
    def cutting_costs(self) -> Ints:
        return cost(np.append(self.begins, 1))

    @lazy
    def role_shares(self) -> Ints:
        return so_far(np.rint(self.roles * SHARE_STEPS).astype(np.int64))

    @lazy
    def counts(self) -> Ints:
        """(words + 1,) likely predicates + 2⁸ edges in the tree + 2¹⁶ 、 + 2²⁴ prepositions."""
        edges = self.edges
        lists = edges.marks == _LISTING
        return so_far(
            self.is_predicate
            + (edges.tree_edges << 8)
            + (lists << 16)
            + (edges.tagged("ADP") << 24)
        )

    @attribute
    def guess(self) -> Column:
        return named(self.role, WORD_ROLES)

    @attribute
    def begins_sure(self) -> Column:
        return _chance(self.begins)

    @link
    def next_predicate(self) -> Ints:
        return self.edges.words.nearest(self.is_predicate, forward=True)

    @link
    def previous_predicate(self) -> Ints:
        return self.edges.words.nearest(self.is_predicate, forward=False)

    @link
    def next_subject(self) -> Ints:
        return self.edges.words.nearest(self.role == WORD_ROLES.index("subject"), forward=True)

    @link
    def previous_subject(self) -> Ints:
        return self.edges.words.nearest(self.role == WORD_ROLES.index("subject"), forward=False)


_CHANCES = np.array([0.03, 0.1, 0.25, 0.5, 0.75, 0.9, 0.97])
_CHANCE_NAMES = ["under 0.03", *(f"{edge}+" for edge in _CHANCES)]


def _chance(p: Floats) -> Column:
    return named(_CHANCES.searchsorted(p), _CHANCE_NAMES)
