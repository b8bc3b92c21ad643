"""Fitting a `Table`: from rows to keys, to sparse matrices, to small integers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.sparse import csr_array

from maxent_tag.arrays import Bools, Floats, Ints, Keys, run_slices
from maxent_tag.core.blocks import Block, ChainBlock, LabelBlock
from maxent_tag.core.trainer import Dataset, Trainer
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.features.frame import Rows
from maxent_tag.features.index import HashedIndex, KeyIndex
from maxent_tag.features.templates import Templates
from maxent_tag.layers.table import ROWS_AT_ONCE, Gate, Table, row_width
from maxent_tag.learning.priors import leeway
from maxent_tag.learning.settings import Plan
from maxent_tag.learning.tallies import Tally, merged, tallied

_ROWS_COUNTED_AT_ONCE = 300_000
_LARGEST = 127
# Adapting keeps a table's scale, so even one of small weights must leave room for large ones,
# though not so much that its own round to nothing.
_SMALLEST_RANGE, _MOST_ROOM = 2.0, 40
_SAMPLE_DECISIONS = 20_000
_SPARE_BITS = 4
_MOST_VARIED = 9
_COMMON = 30

# Turns keys (templates, rows) into a matrix (rows, contexts).
Matrix: TypeAlias = Callable[[Keys], csr_array]


class Examples(NamedTuple):
    """What a table is to learn from the sentences of a corpus.

    sizes: (sentences,) the decisions in each, 0 for those that teach nothing.
    rows: the rows of some sentences.
    block: those sentences' answers, joined to the matrix of their rows.
    """

    sizes: Ints
    rows: Callable[[Ints], Rows]
    block: Callable[[Ints, csr_array, Matrix], Block]


def label_examples(batch: Batch, rows: Rows, gold: Ints) -> Examples:
    """One row for each word, but for those whose `gold` is -1."""

    def words_of(sentences: Ints) -> Ints:
        words = batch.words_of(sentences)
        return words[gold.take(words) >= 0]

    return Examples(
        np.add.reduceat(gold >= 0, batch.first, dtype=np.int64),
        lambda sentences: rows.part(words_of(sentences)),
        lambda sentences, contexts, _: LabelBlock(contexts, gold.take(words_of(sentences))),
    )


def chain_examples(batch: Batch, rows: Rows, gold: Ints, steps: Keys, trainer: Trainer) -> Examples:
    """A chain for each sentence, if the optimiser fits those. steps: a key for each label."""

    def chains(sentences: Ints, contexts: csr_array, matrix: Matrix) -> Block:
        right, lengths = gold.take(batch.words_of(sentences)), batch.lengths.take(sentences)
        return ChainBlock(contexts, right, lengths, matrix(steps[None]))

    examples = label_examples(batch, rows, gold)
    return examples._replace(block=chains) if trainer.fits_chains else examples


def extended(start: Table | None, gold: Labels) -> tuple[tuple[str, ...], Ints]:
    """The labels of `start` and then any new ones, and the answers as indices into them."""
    names = tuple(dict.fromkeys((*(start.labels if start else ()), *gold.names)))
    return names, gold.ids_in(names)


@dataclass(eq=False)
class Learner:
    """Fits one table. A `start` table centres the prior, and its templates replace these.

    labels: none for a table that scores candidates.
    gate: what the finished table is to have.
    extra_keys: contexts that no template gives.
    """

    trainer: Trainer
    name: str
    examples: Examples
    texts: Sequence[str]
    plan: Plan
    start: Table | None
    labels: tuple[str, ...] = ()
    gate: Gate | None = None
    extra_keys: Keys = field(default_factory=lambda: np.zeros(0, np.uint32))

    def __post_init__(self) -> None:
        self._templates = self.start.templates if self.start else Templates(self.texts)
        if self.start and (own := self.plan.own_templates):
            self._templates = Templates([*dict.fromkeys((*self._templates.texts, *own))])
        self._common = 0
        self._index = self._build_index()
        self._leeway = leeway(self.start, self._index.size)
        if own := self.plan.own_templates:
            keys = Templates(own).keys(self.examples.rows(self.examples.sizes.nonzero()[0]))
            self._leeway[self._index.rows(keys)] = self.plan.own_leeway
        self._moving = self._moving_contexts()
        self._column = self._moving.cumsum(dtype=np.int32) - 1

    def _moving_contexts(self) -> Bools:
        """(contexts + 1,) those to fit. In adapting, only l1 moves a context that no row has."""
        size = self._index.size
        if not self.start or self.trainer.l1:
            return np.ones(size + 1, bool)
        moving = np.arange(size + 1) == size
        extra = [self.extra_keys[None]] if len(self.extra_keys) else []
        for keys in chain(self._keys(self.examples.sizes.nonzero()[0]), extra):
            moving[np.minimum(self._index.rows(keys), size)] = True
        return moving

    def _build_index(self) -> KeyIndex | HashedIndex:
        old = self.start.index if self.start else KeyIndex(self.extra_keys)
        if isinstance(old, HashedIndex):
            return old
        if self.plan.bits and not self.start:
            return HashedIndex(self._template_bits())
        if len(lacking := self.extra_keys[old.rows(self.extra_keys) >= old.size]):
            old = KeyIndex(np.append(old.keys, lacking))  # The steps from new labels.
        keys, first, counts = self._count_keys()
        new = (counts >= (self.trainer.cutoff or self.plan.cutoff)) & (old.rows(keys) >= old.size)
        self._common = old.size + int((counts[new] >= _COMMON).sum())
        # Equally rare keys lie in the corpus's order, so that a pass reads their weights in order.
        order = np.lexsort((first[new], -counts[new]))
        return KeyIndex(np.append(old.keys, keys[new][order]))

    def _template_bits(self) -> list[int]:
        """Room for several times the keys that each template has in a sample of the corpus."""
        sizes = self.examples.sizes
        sample = sizes.nonzero()[0][:: 1 + int(sizes.sum()) // _SAMPLE_DECISIONS]
        keys = np.sort(
            np.hstack([np.zeros((len(self._templates), 1), np.uint32), *self._keys(sample)])
        )
        counts = np.count_nonzero(np.diff(keys), axis=1).tolist()
        bits = np.minimum([count.bit_length() + _SPARE_BITS for count in counts], self.plan.bits)
        # The keys that repeat least, as pairs of words do, keep growing with the corpus.
        bits[np.argsort(counts, kind="stable")[-_MOST_VARIED:]] += self.plan.more_bits
        return bits.tolist()

    def _keys(self, sentences: Ints) -> Iterator[Keys]:
        rows = self.examples.rows(sentences)
        for low in range(0, len(rows), ROWS_AT_ONCE):
            yield self._templates.keys(rows.part(slice(low, low + ROWS_AT_ONCE)))

    def _count_keys(self) -> Tally:
        (sentences,) = self.examples.sizes.nonzero()
        parts, done = [], 0
        for part in run_slices(self.examples.sizes[sentences], _ROWS_COUNTED_AT_ONCE):
            keys = np.hstack(list(self._keys(sentences[part])))
            rows, ones = np.arange(done, done + keys.shape[1]), np.ones(keys.shape[1])
            done += len(rows)
            parts.append([tallied(own, rows, ones) for own in keys])
        # A template at a time, its keys stay near the cache. Two may still share a key.
        return merged([merged(own) for own in zip(*parts, strict=True)])

    def _matrix(self, *keys: Keys) -> csr_array:
        """An unknown key has the last column and the value 0, so that rows are equally long."""
        size = self._index.size
        columns = np.concatenate([self._index.rows(part).T for part in keys])
        pointers = np.arange(0, columns.size + 1, columns.shape[1], dtype=np.int32)
        columns = np.minimum(columns.ravel(), size).view(np.int32)
        values = self._leeway.take(columns) if self.start else (columns < size).astype(np.float32)
        columns = self._column.take(columns) if self.start else columns
        return csr_array((values, columns, pointers), (len(pointers) - 1, self._column[-1] + 1))

    def _block(self, sentences: Ints) -> Block:
        return self.examples.block(sentences, self._matrix(*self._keys(sentences)), self._matrix)

    def fit(self, left_out: Ints | None = None) -> Table:
        """From all sentences, or without some of them, for held-out predictions."""
        sizes = self.examples.sizes.copy()
        if left_out is not None:
            sizes[left_out] = 0
        (sentences,) = sizes.nonzero()
        mean = np.zeros((self._index.size + 1, max(len(self.labels), 1)), np.float32)
        if start := self.start:
            mean[: start.index.size, : start.width] = start.weights[:-1, : start.width]
            mean[:-1] *= start.scale / self._leeway[:-1, None]
        name, plan = self.name, self.plan
        if left_out is not None:
            name, plan = f"{name}, held out", replace(plan, passes=plan.fold_passes or plan.passes)
        dataset = Dataset(sentences, sizes[sentences], self._block)
        centre = mean[self._moving] if start else mean
        weights, training = self.trainer.fit(name, dataset, centre, plan, kept=left_out is None)
        if start:
            mean[self._moving], weights = weights, mean
        weights *= self._leeway[:, None]
        return self._table(weights, training)

    def fit_with_folds(self, fold: Ints | None) -> tuple[Table, list[tuple[Ints, Table]]]:
        """The table, and the sentences of each fold with a table that has not seen them.

        The next layer then trains on errors like those that it will meet. With no `fold`, or in
        adapting a model, all sentences go with the table itself.
        """
        fold = np.zeros_like(self.examples.sizes) if fold is None else fold % self.plan.folds
        folds = [np.flatnonzero(fold == number) for number in np.unique(fold)]
        if self.start or len(folds) < 2:
            table = self.fit()
            return table, [(np.arange(len(fold)), table)]
        table, *others = self.trainer.side_by_side(self.fit, [None, *folds])
        return table, list(zip(folds, others, strict=True))

    def _table(self, weights: Floats, training: dict) -> Table:
        index = self._index
        # Adapting keeps the scale, so that weights which did not move stay exactly as they were.
        largest = float(np.abs(weights).max()) or _SMALLEST_RANGE
        largest = max(largest, min(_SMALLEST_RANGE, _MOST_ROOM * largest))
        scale = self.start.scale if self.start else largest / _LARGEST
        small = np.zeros((len(weights), row_width(len(self.labels))), np.int8)
        weights /= scale
        small[:, : weights.shape[1]] = np.rint(weights, out=weights).clip(-_LARGEST, _LARGEST)
        if isinstance(index, KeyIndex):
            labels = small[:, : weights.shape[1]]
            spread = labels.max(axis=1).astype(np.int16) - labels.min(axis=1)
            kept = small.any(axis=1) & (spread >= self.plan.least / scale)
            # Common contexts stay, if only as zeros: adapting takes an unknown one to be rare.
            small[~kept], kept[: self._common] = 0, True
            index, kept[-1] = KeyIndex(index.keys[kept[:-1]]), True
            small = small[kept]
        return Table(self._templates, index, self.labels, small, scale, training, self.gate)


def held_out_probabilities(batch: Batch, rows: Rows, folds: list[tuple[Ints, Table]]) -> Floats:
    """(words, labels), each word's from the table of its fold."""
    result = np.empty((len(batch), folds[0][1].width), np.float32)
    for sentences, table in folds:
        for part in run_slices(batch.lengths[sentences], _ROWS_COUNTED_AT_ONCE):
            words = batch.words_of(sentences[part])
            result[words] = table.probabilities(rows.part(words))
    return result
