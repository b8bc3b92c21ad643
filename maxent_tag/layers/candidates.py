"""The heads that each word may still take, and the ways to choose among them."""

from dataclasses import dataclass

import numpy as np

from maxent_tag.arrays import (
    Bools,
    Floats,
    Ints,
    lazy,
    ranges,
    run_lengths,
    run_numbers,
    run_slices,
    run_starts,
)
from maxent_tag.core.eisner import are_trees, best_trees
from maxent_tag.corpus.batch import ROOT, Batch

# Saved models rely on these two. The first is under one over the longest sentence, so that every
# word keeps a head.
_PLAUSIBLE = 0.007
_MOST_HEADS = 6
# Scores for Eisner are int16: the sum over the longest sentence must fit.
_SURE, _NO_CANDIDATE = 250, -50
_CELLS_AT_ONCE = 1 << 19
# Sentences are decoded together when their lengths are within this ratio.
_LENGTH_RATIO = 1.25
_PEELINGS = 6
_SPARE = np.ones(1, bool)


class PossibleHeads:
    """For each word, the root and the words of its sentence that `may_head`.

    The root takes the word's own place among them, or if it has none, comes first.
    """

    def __init__(self, batch: Batch, may_head: Bools) -> None:
        self._may_head, self._before = may_head, run_starts(may_head)
        # One more, for the place that a root takes before the first.
        self._pool = np.concatenate((may_head, _SPARE)).nonzero()[0]
        first = self._before.take(batch.first)
        self._low = first.repeat(batch.lengths) - ~may_head
        self.sizes = run_lengths(first, len(self._pool) - 1).repeat(batch.lengths) + ~may_head
        self._roots = (self._before - self._low) * may_head

    def of(self, words: Ints) -> tuple[Ints, Ints, Ints]:
        """Every arc of some words, as (words, heads, arcs a word)."""
        sizes = self.sizes.take(words)
        heads = self._pool.take(ranges(self._low.take(words), sizes))
        heads[run_starts(sizes) + self._roots.take(words)] = ROOT
        return words.repeat(sizes), heads, sizes

    def places(self, heads: Ints) -> Ints:
        """Given a head for every word, its place among the word's own; -1 if it has none."""
        places = np.where(self._may_head[heads], self._before[heads] - self._low, -1)
        return np.where(heads == ROOT, self._roots, places)


@dataclass(frozen=True, eq=False)
class Candidates:
    """Runs of `sizes` heads, a run for each word of a batch, and p(head | word)."""

    sizes: Ints
    heads: Ints
    probabilities: Floats

    @lazy
    def words(self) -> Ints:
        return run_numbers(self.sizes)

    @lazy
    def starts(self) -> Ints:
        return run_starts(self.sizes)

    @classmethod
    def joined(cls, parts: list["Candidates"]) -> "Candidates":
        if len(parts) == 1:
            return parts[0]
        fields = ("sizes", "heads", "probabilities")
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in fields))

    def rows_of(self, words: Ints) -> Ints:
        return ranges(self.starts.take(words), self.sizes.take(words))

    def take(self, words: Ints) -> "Candidates":
        rows = self.rows_of(words)
        return Candidates(self.sizes.take(words), self.heads[rows], self.probabilities[rows])

    def plausible(self, least: float = 0.0) -> "Candidates":
        """Each word's few likeliest heads, less those that have no real chance.

        least: a higher threshold than the usual one, for all but a word's best head.
        """
        threshold: float | Floats = _PLAUSIBLE
        if least > _PLAUSIBLE:
            threshold = np.minimum(self._top, least).repeat(self.sizes)
        likely = self._only(self.probabilities >= threshold)
        (crowded,) = (likely.sizes > _MOST_HEADS).nonzero()
        if not len(crowded):
            return likely
        rows, sizes = likely.rows_of(crowded), likely.sizes.take(crowded)
        # Twice the word's number outweighs any probability, so one sort ranks within each word.
        order = (2 * run_numbers(sizes) - likely.probabilities[rows]).argsort(kind="stable")
        beyond = rows - likely.starts.take(crowded).repeat(sizes) >= _MOST_HEADS
        kept = np.ones(len(likely.heads), bool)
        kept[rows.take(order)[beyond]] = False
        return likely._only(kept)

    def _only(self, kept: Bools) -> "Candidates":
        (rows,) = kept.nonzero()
        sizes = run_lengths(rows.searchsorted(self.starts), len(rows))
        return Candidates(sizes, self.heads.take(rows), self.probabilities.take(rows))

    @lazy
    def _top(self) -> Floats:
        return np.maximum.reduceat(self.probabilities, self.starts)

    def undecided(self, sure: float) -> Bools:
        """The words that have a choice of heads, none of them more probable than `sure`."""
        return (self.sizes > 1) & (self._top <= sure)

    def likeliest(self) -> tuple[Ints, Floats]:
        """Each word's best head and its probability, whether or not the heads form a tree."""
        (best,) = (self.probabilities == self._top.repeat(self.sizes)).nonzero()
        return self.heads.take(best.take(best.searchsorted(self.starts))), self._top

    def best_tree(self, batch: Batch, slight: float = 0.0) -> tuple[Ints, Floats]:
        """The projective trees with the most heads expected to be right, and p of each head.

        slight: if not 0, leaves are settled first, with no regard to arcs less likely than this.
        """
        heads, top = self.likeliest()
        points = np.rint(self.probabilities * _SURE)
        # Where the best heads form a tree and have no equals, no other tree can win.
        best = points == np.rint(top * _SURE).repeat(self.sizes)
        tied = np.add.reduceat(best, self.starts.take(batch.first), dtype=np.intp) > batch.lengths
        searched = tied | ~are_trees(heads, batch.lengths)
        if not np.count_nonzero(searched):
            return heads, top
        left = searched.repeat(batch.lengths)
        if slight:
            self._peel(left, heads, best | (self.probabilities >= slight))
        self._search(batch, left, points, heads)
        chosen = self.heads == heads.repeat(self.sizes)
        return heads, np.add.reduceat(self.probabilities * chosen, self.starts)

    def _peel(self, left: Bools, heads: Ints, counted: Bools) -> None:
        """Take from `left` each word that heads no `counted` arc and stands beside its best head.

        Its arc can cross no other. Once it is gone, more words are of that kind.
        """
        (rows,) = (counted & (self.heads != ROOT)).nonzero()
        words, wanted, attached = self.words.take(rows), self.heads.take(rows), heads != ROOT
        for _ in range(_PEELINGS):
            place = np.add.accumulate(left, dtype=np.intp)
            leaf = (np.abs(place.take(heads) - place) == 1) & attached
            leaf[wanted[left.take(words)]] = False
            left &= ~leaf

    def _search(self, batch: Batch, left: Bools, points: Floats, heads: Ints) -> None:
        """Write into `heads` the best tree over the words that are `left` of each sentence."""
        (words,) = left.nonzero()
        first = words.searchsorted(batch.first)
        lengths = run_lengths(first, len(words))
        place = np.add.accumulate(left, dtype=np.intp) - (first + 1).repeat(batch.lengths)
        targets = np.where(self.heads == ROOT, self.words, self.heads)
        for sentences in _like_lengths(lengths):
            sizes, origin = lengths.take(sentences), first.take(sentences)
            some, column = words.take(ranges(origin, sizes)), run_numbers(sizes)
            rows, own, longest = self.rows_of(some), place.take(some), max(sizes.tolist())
            dependent, head = place.take(self.words.take(rows)), targets.take(rows)
            # Arcs to words that are gone fall in a spare row.
            head = np.where(left.take(head), place.take(head), longest)
            scores = np.full((longest, longest + 1, len(sizes)), _NO_CANDIDATE, np.int16)
            scores[dependent, head, column.repeat(self.sizes.take(some))] = points.take(rows)
            found = best_trees(scores[:, :-1], sizes)[own, column]
            heads[some] = np.where(found == own, ROOT, words.take(origin.take(column) + found))


def _like_lengths(lengths: Ints) -> list[Ints]:
    """The sentences that have any length, in groups."""
    (sentences,) = lengths.nonzero()
    if len(sentences) == 1:
        return [sentences]
    band = (np.log(np.maximum(lengths[sentences], 8)) / np.log(_LENGTH_RATIO)).astype(np.intp)
    order = np.argsort(band, kind="stable")
    bands = np.split(sentences[order], np.flatnonzero(np.diff(band.take(order))) + 1)
    return [one[part] for one in bands for part in run_slices(lengths[one] ** 2, _CELLS_AT_ONCE)]
