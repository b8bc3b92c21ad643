"""Fitting the cutter: weights for strings, for their classes, and for conjunctions of those."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from maxent_tag.arrays import Bools, Floats, Ints, ranges
from maxent_tag.core.blocks import Block, LabelBlock
from maxent_tag.core.trainer import Dataset, Trainer, Tuning
from maxent_tag.corpus.batch import Batch
from maxent_tag.features import defaults
from maxent_tag.features.alphabet import LONGEST, REACH, Alphabet, padded_places
from maxent_tag.features.gaps import OFFSETS, Class, Conjunctions, Reader
from maxent_tag.features.string_table import LOAD, ROW_BYTES, StringTable
from maxent_tag.layers.cutter import STEPS_A_NAT, Cutter
from maxent_tag.learning.gold import Gold
from maxent_tag.learning.string_classes import Evidence, sortings
from maxent_tag.learning.strings import Corpus, Sources, Strings, alphabet_of, listed_words
from maxent_tag.pretokenizer.atoms import atoms

# AdaGrad shuffles runs of so many gaps.
_RUN = 16
_TUNING = Tuning(l2=1.0, cutoff=3, iterations=80, tolerance=5e-4, passes=3, rate=0.2, dropout=0.15)
_MOST_STRINGS = int(LOAD * 2**20) - 1


def free_gaps(words: Batch, rules: Sequence[str]) -> tuple[Ints, Bools]:
    """The offsets in these words where the rules leave a choice, and which of those are cuts."""
    text = words.text
    found = atoms(text.string.split("\n"), rules, split_sentences=False)
    start, closed = found.batch.start, found.closed
    is_free = (start[1:] == found.batch.end[:-1]) & ~closed[1:] & ~closed[:-1]
    marks = np.zeros(len(text.codes), np.uint8)
    marks[ranges(words.start, words.end - words.start)] = 1
    marks[words.start] = 2
    gaps = start[1:][is_free]
    gaps = gaps[marks[gaps] > 0]
    return gaps, marks[gaps] == 2


def in_runs(count: int, block: Callable[[Ints], Block]) -> Dataset:
    """So many gaps as examples. block: that of some of them."""
    first = np.arange(0, count, _RUN)
    sizes = np.minimum(count - first, _RUN)
    return Dataset(
        np.arange(len(first)), sizes, lambda runs: block(ranges(first[runs], sizes[runs]))
    )


def quantised(weights: Floats) -> Ints:
    return np.rint(weights * STEPS_A_NAT).clip(-127, 127).astype(np.int8)


@dataclass
class _Family:
    """A way of sorting the strings of one length, with a weight for each value and offset.

    of_string: (strings,) each one's value in the whole corpus. Value 0 has no weights.
    at: (places,) the value of the string from each place, without its own fold.
    """

    length: int
    of_string: Ints
    at: Ints
    size: int


class _Features:
    """The contexts of a corpus's gaps. Those of the families come first, then the conjunctions'."""

    def __init__(self, corpus: Corpus, sources: Sources, alphabet: Alphabet, cutoff: int) -> None:
        self.families: list[_Family] = []
        self.classes: dict[str, Class] = {}
        # By length: the strings' hashes, how often each is expected, and their classes as rows.
        self.strings: dict[int, tuple[Ints, Ints, Ints]] = {}
        self._rows = np.zeros(corpus.hashes.shape, np.int64)
        lists = [listed_words(one, alphabet) for one in (sources.lexicon, sources.headwords)]
        frequencies = np.array(sources.lexicon.frequencies)
        for length in OFFSETS:
            # Every character is kept, and of the longest strings only words and their pieces.
            strings = Strings(corpus, lists, length, {1: 1, LONGEST: np.inf}.get(length, cutoff))
            self._add(Evidence(strings, corpus, lists, frequencies), alphabet, cutoff)
        self.conjunctions = Conjunctions(self.classes, defaults.GAPS)
        self._reader = Reader(self.conjunctions.bytes)
        sizes = [one.size * len(OFFSETS[one.length]) for one in self.families]
        self.starts = np.cumsum([0, *sizes])
        self.size = int(self.starts[-1]) + self.conjunctions.size

    def _add(self, evidence: Evidence, alphabet: Alphabet, cutoff: int) -> None:
        strings, length = evidence.strings, evidence.strings.length
        in_fold = evidence.corpus.fold * np.intp(len(strings)) + strings.at

        def at_places(values: Ints) -> Ints:
            return values.take(in_fold if len(values) > 1 else strings.at)

        is_common = strings.counts >= cutoff
        own = (is_common.cumsum() * is_common).astype(np.int32)[None]
        for values in (own, *(evidence.summed() if length > 1 else ())):
            size = int(values.max()) + 1
            self.families.append(_Family(length, values[0].copy(), at_places(values), size))
        rows = np.zeros((len(strings), ROW_BYTES), np.int8)
        found = sortings(evidence, alphabet).items()
        for column, (name, (values, names)) in enumerate(found, len(OFFSETS[length])):
            self.classes[name] = Class(length, names)
            rows[:, column] = values[0]
            self._rows[length - 1].view(np.int8)[column::ROW_BYTES] = at_places(
                values.astype(np.int8)
            )
        # A word of the lists is likely in other text, even if this corpus lacks it.
        expected = strings.counts + 2 * evidence.rank[0] + 4 * (evidence.headword[0] > 0)
        self.strings[length] = strings.hashes, expected, rows

    def matrix(self, gaps: Ints) -> csr_array:
        """(gaps, contexts). gaps: the place of the first symbol in the reach of each."""
        joined, count = self.conjunctions, sum(len(OFFSETS[one.length]) for one in self.families)
        columns = np.empty((count + len(joined.templates), len(gaps)), np.int32)
        is_on, row = np.ones(columns.shape, bool), 0
        near = {length: gaps + (REACH - np.array(OFFSETS[length]))[:, None] for length in OFFSETS}
        for family, start in zip(self.families, self.starts, strict=False):
            values, width = family.at.take(near[family.length]), len(OFFSETS[family.length])
            own = columns[row : row + width]
            np.multiply(values, np.int32(width), out=own)
            own += np.arange(start, start + width, dtype=np.int32)[:, None]
            np.not_equal(values, 0, out=is_on[row : row + width])
            row += width
        columns[row:] = joined.numbers(self._reader.at(self._rows, gaps)) + self.starts[-1]
        pointers = np.append(0, is_on.sum(axis=0).cumsum()).astype(np.int32)
        found = np.ascontiguousarray(columns.T).ravel().compress(is_on.T.ravel())
        return csr_array((np.ones(len(found), np.float32), found, pointers), (len(gaps), self.size))

    def table(self, weights: Floats) -> tuple[StringTable, int]:
        """Each string with its classes, and with the sum of all the weights that it brings.

        If there are too many, the rare ones with the least effect are left out.
        Also gives how many weights are not zero.
        """
        parts = []
        for length, (hashes, counts, rows) in self.strings.items():
            width = len(OFFSETS[length])
            summed = np.zeros((len(rows), width), np.float32)
            for family, start in zip(self.families, self.starts, strict=False):
                if family.length == length:
                    own = weights[start : start + family.size * width].reshape(-1, width)
                    (strings,) = family.of_string.nonzero()
                    summed[strings] += own.take(family.of_string[strings], axis=0)
            rows = rows.copy()
            rows[:, :width] = quantised(summed)
            effect = np.abs(summed).sum(axis=1) + rows[:, width:].any(axis=1)
            worth = effect * np.sqrt(counts + 1) * rows.any(axis=1)
            sizes = np.count_nonzero(rows[:, :width], axis=1)
            parts.append((hashes[1:], rows[1:], worth[1:], sizes[1:]))
        hashes, rows, worth, sizes = map(np.concatenate, zip(*parts, strict=True))
        kept = (-worth).argsort(kind="stable")[: min(np.count_nonzero(worth), _MOST_STRINGS)]
        table = StringTable.build(hashes[kept], rows[kept], exact=len(kept) < _MOST_STRINGS // 8)
        return table, int(sizes[kept].sum())


def fit_cutter(gold: Gold, rules: Sequence[str], sources: Sources, trainer: Trainer) -> Cutter:
    offsets, is_cut = free_gaps(gold.batch, rules)
    gaps = padded_places(gold.batch.text)[offsets]
    alphabet = alphabet_of(gold, sources.pairs)
    features = _Features(
        Corpus(gold, alphabet), sources, alphabet, trainer.cutoff or _TUNING.cutoff
    )

    def block(own: Ints) -> Block:
        return LabelBlock(features.matrix(gaps[own]), is_cut[own].astype(np.intp))

    mean = np.zeros((features.size, 2), np.float32)
    both, training = trainer.fit("words", in_runs(len(gaps), block), mean, _TUNING)
    weights = both[:, 1] - both[:, 0]
    joined = quantised(weights[features.starts[-1] :])
    strings, count = features.table(weights)
    return Cutter(alphabet, strings, features.conjunctions, joined, training, count)
