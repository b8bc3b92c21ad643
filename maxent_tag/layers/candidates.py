"""The heads that each word may still take, and the ways to choose among them."""

from dataclasses import dataclass

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints, lazy, ranges, run_numbers, run_slices, run_starts
from maxent_tag.core.eisner import best_trees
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


def all_heads(batch: Batch, words: Ints) -> tuple[Ints, Ints, Ints]:
    """Every arc of some words, as (words, heads, arcs a word). The root takes the word's place."""
    sentences = batch.sentence.take(words)
    sizes = batch.lengths.take(sentences)
    heads = ranges(batch.first.take(sentences), sizes)
    heads[run_starts(sizes) + batch.position.take(words)] = ROOT
    return words.repeat(sizes), heads, sizes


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
        fields = ("sizes", "heads", "probabilities")
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in fields))

    def rows_of(self, words: Ints) -> Ints:
        return ranges(self.starts.take(words), self.sizes.take(words))

    def take(self, words: Ints) -> "Candidates":
        rows = self.rows_of(words)
        return Candidates(self.sizes.take(words), self.heads[rows], self.probabilities[rows])

    def plausible(self) -> "Candidates":
        """Each word's few likeliest heads, less those that have no real chance."""
        likely = self._only(self.probabilities >= _PLAUSIBLE)
        (crowded,) = (likely.sizes > _MOST_HEADS).nonzero()
        rows, sizes = likely.rows_of(crowded), likely.sizes.take(crowded)
        # Twice the word's number outweighs any probability, so one sort ranks within each word.
        ranked = rows.take(
            np.argsort(2 * run_numbers(sizes) - likely.probabilities[rows], kind="stable")
        )
        kept = np.ones(len(likely.heads), bool)
        kept[ranked[rows - likely.starts.take(crowded).repeat(sizes) >= _MOST_HEADS]] = False
        return likely._only(kept) if len(crowded) else likely

    def _only(self, kept: Bools) -> "Candidates":
        (rows,) = kept.nonzero()
        sizes = np.diff(rows.searchsorted(self.starts), append=len(rows))
        return Candidates(sizes, self.heads.take(rows), self.probabilities.take(rows))

    def likeliest(self) -> tuple[Ints, Floats]:
        """Each word's best head and its probability, whether or not the heads form a tree."""
        top = np.maximum.reduceat(self.probabilities, self.starts)
        (best,) = (self.probabilities == top.repeat(self.sizes)).nonzero()
        return self.heads.take(best.take(best.searchsorted(self.starts))), top

    def best_tree(self, batch: Batch) -> tuple[Ints, Floats]:
        """The projective trees with the most heads expected to be right, and p of each head."""
        heads = np.empty(len(batch), np.intp)
        for sentences in _like_lengths(batch.lengths):
            lengths, words = batch.lengths.take(sentences), batch.words_of(sentences)
            place, column = batch.position.take(words), run_numbers(lengths)
            part = self.take(words)
            offset = np.where(part.heads == ROOT, 0, part.heads - words.take(part.words))
            dependent = place.take(part.words)
            scores = np.full((lengths.max(), lengths.max(), len(lengths)), _NO_CANDIDATE, np.int16)
            cells = dependent, dependent + offset, column.take(part.words)
            scores[cells] = np.rint(part.probabilities * _SURE)
            found = best_trees(scores, lengths)[place, column]
            heads[words] = np.where(found == place, ROOT, words - place + found)
        chosen = self.heads == heads.repeat(self.sizes)
        return heads, np.add.reduceat(self.probabilities * chosen, self.starts)


def _like_lengths(lengths: Ints) -> list[Ints]:
    band = (np.log(np.maximum(lengths, 8)) / np.log(_LENGTH_RATIO)).astype(np.intp)
    order = np.argsort(band, kind="stable")
    bands = np.split(order, np.flatnonzero(np.diff(band.take(order))) + 1)
    return [one[part] for one in bands for part in run_slices(lengths[one] ** 2, _CELLS_AT_ONCE)]
