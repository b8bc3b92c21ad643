"""Attributes that bear on where a phrase begins and ends: of words, of spans, and of clauses."""

from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints, lazy, ranges, run_starts
from maxent_tag.corpus.batch import ROOT, Labels
from maxent_tag.corpus.phrases import PHRASE_ROLES, Spans
from maxent_tag.features.frame import (
    NOTHING,
    Bands,
    Column,
    Frame,
    Rows,
    attribute,
    capped,
    flags,
    link,
    named,
    padded,
)
from maxent_tag.features.tags import labelled, sureness
from maxent_tag.features.trees import RelationFrame
from maxent_tag.grammar.masks import chain_ends, depths, label_masks

# The roles that a word's own model tells apart. A pivot is an object to it.
WORD_ROLES = PHRASE_ROLES[:-1]
# Probabilities become whole numbers before they are summed over a batch, so that the sum over a
# span does not depend on the sentences before it.
COST_STEPS, _SHARE_STEPS = 16, 256
_LEAST = 1e-4
_SIZES = Bands(0, 1, 2, 3, 4, 5, 7, 10, 15, 25)
_COUNTS = Bands(0, 1, 2, 3, 5, 8)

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
        far = _COUNTS((de - self.index) * (de >= 0))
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
        return so_far(np.rint(self.roles * _SHARE_STEPS).astype(np.int64))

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
        most, shares[rows, best] = shares[rows, best] / (self.sizes * _SHARE_STEPS), -1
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
        return _COUNTS(self.sizes.take(self.of_word))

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
        return _COUNTS(self._own & 255)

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
