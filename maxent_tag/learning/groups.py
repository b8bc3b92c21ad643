"""Sorting a corpus's words into groups that are used alike, by k-means over their contexts."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array, hstack

from maxent_tag.arrays import Floats, Ints
from maxent_tag.corpus.batch import ROOT, Batch
from maxent_tag.features.lexicon import COMMON_WORDS

# The group of a word with fewer uses, or in fewer folds, would give away its answers in training.
_FAMILIAR, _FOLDS = 6, 3
_MOST_GROUPS, _WORDS_A_GROUP = 200, 25
_DIMENSIONS, _POWERS, _ROUNDS = 64, 3, 12
_RARE_CONTEXT = 20


def word_groups(batch: Batch, entries: Ints, counts: Ints) -> Ints:
    """A group from 1 for each entry up to the last familiar one, and 0 for the others and after.

    entries: each word's, commonest first. counts: (folds + 1, entries) as in `Lexicon`.
    """
    (familiar,) = ((counts[0] >= _FAMILIAR) & ((counts < counts[0]).sum(0) >= _FOLDS)).nonzero()
    count, size = min(len(familiar) // _WORDS_A_GROUP, _MOST_GROUPS), counts.shape[1]
    if not (count and batch.pos):
        return np.zeros(1, np.uint8)
    blocks = [
        csr_array((np.ones(len(own), np.float32), (own, seen)), (size, seen.max(initial=0) + 1))
        for own, seen in _contexts(batch, entries)
    ]
    random = np.random.default_rng(0)
    vectors = _reduced(csr_array(hstack(blocks, "csr"))[familiar], random)
    seeds = vectors[random.choice(len(vectors) // 2, count, replace=False)]
    groups = np.zeros(familiar[-1] + 2, np.uint8)
    groups[familiar] = _nearest_means(vectors, seeds) + 1
    return groups


def _contexts(batch: Batch, entries: Ints) -> Iterator[tuple[Ints, Ints]]:
    """Words, and what each was seen with: its tag, its neighbours, its head and its dependents."""
    assert batch.pos
    tags, kinds = batch.pos.ids + 1, len(batch.pos.names) + 1
    neighbour = np.where(entries < COMMON_WORDS, entries + kinds, tags)
    yield entries, tags
    yield entries[1:], neighbour[:-1]
    yield entries[:-1], neighbour[1:]
    if batch.relation and batch.head is not None:
        (words,) = (batch.relation.ids >= 0).nonzero()
        heads = batch.head[words]
        arcs, attached = (2 * batch.relation.ids[words] + (heads > words)) * kinds, heads != ROOT
        yield entries[words], arcs + tags[heads] * attached
        yield entries[heads[attached]], (arcs + tags[words])[attached]


def _reduced(counts: csr_array, random: np.random.Generator) -> Floats:
    """Unit vectors along the main axes of the damped counts, found by subspace iteration."""
    counts.data = np.sqrt(counts.data) / (counts.sum(0)[counts.indices] + _RARE_CONTEXT) ** 0.25
    counts.data /= np.sqrt(counts.power(2).sum(1)).repeat(np.diff(counts.indptr))
    axes = random.standard_normal((counts.shape[1], _DIMENSIONS), np.float32)
    for _ in range(_POWERS):
        axes = np.linalg.qr(counts.T @ (counts @ axes))[0]
    return _unit(counts @ axes)


def _nearest_means(vectors: Floats, means: Floats) -> Ints:
    for _ in range(_ROUNDS):
        nearest = (vectors @ means.T).argmax(axis=1)
        means = np.zeros_like(means)
        np.add.at(means, nearest, vectors)
        means = _unit(means)
    return np.unique(nearest, return_inverse=True)[1]


def _unit(vectors: Floats) -> Floats:
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
