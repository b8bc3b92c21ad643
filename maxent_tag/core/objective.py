"""The penalised likelihood as a function of one flat vector, x = λ − μ over the free weights."""

from collections.abc import Iterable
from functools import reduce
from operator import iadd
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from maxent_tag.arrays import Floats, Ints
from maxent_tag.core.blocks import Block, Factors, Shards
from maxent_tag.core.settings import DENSE_LIMIT

# A context in this many rows keeps a weight for every label, however large the model.
_FREQUENT = 20
# A common context soon foretells its labels, so its curvature grows more slowly than its count.
_SURENESS = 0.2


class Census(NamedTuple):
    """seen: (contexts,) rows that have each context. observed: (contexts, labels) Σ f(x, y).

    squares: (contexts,) a rough Σ f² · p(1 − p), the curvature along each context's weights.
    One figure serves all labels, so that steps keep clear of the shift that a softmax ignores.
    """

    seen: Floats
    observed: Floats
    squares: Floats


def total(parts: Iterable[Factors]) -> Floats:
    return reduce(iadd, (contexts.T @ mass for contexts, mass in parts))


def _census(block: Block, labels: int) -> Census:
    parts = block.observed(labels)
    # One row of shared transitions stands for all the steps from a label.
    seen = total(
        Factors(_with_values(matrix, matrix.data != 0), np.maximum(mass.sum(axis=1), 1))
        for matrix, mass in parts
    )
    squares = total(
        Factors(_with_values(matrix, matrix.data**2), 0.1 * mass.mean(axis=1) + 0.01 * mass.mean())
        for matrix, mass in parts
    )
    return Census(seen, total(parts), squares)


def _with_values(matrix: csr_array, values: Floats) -> csr_array:
    """SciPy's own elementwise operations would first sort every row."""
    return csr_array((values, matrix.indices, matrix.indptr), matrix.shape)


def _loss_and_gradient(block: Block, weights: Floats) -> tuple[float, Floats]:
    loss, errors = block.errors(weights)
    return loss, total(errors)


class Objective:
    """−Σ log p(y|x) + l2/2 · |x|², where the weights are `mean` with x added at `free`.

    A context that is in no row stays at its mean. The rest is as in `Settings`.
    """

    def __init__(
        self,
        shards: Shards,
        mean: Floats,
        l2: float,
        dense_limit: int = DENSE_LIMIT,
        intercept: bool = False,
    ) -> None:
        self.shards, self.l2 = shards, l2
        censuses = shards.map(_census, mean.shape[1])
        seen, observed, squares = reduce(lambda a, b: Census(*map(iadd, a, b)), censuses)
        kept = seen >= 1
        free = np.broadcast_to(kept[:, None], mean.shape)
        if mean.shape[1] > 1 and kept.sum() * mean.shape[1] > dense_limit:
            free = free & ((observed != 0) | (seen >= _FREQUENT)[:, None])
        self.free: Ints = np.flatnonzero(free)
        self.observed = observed.take(self.free)
        if mean.shape[1] > 1:
            squares = squares / np.maximum(seen, 1) ** _SURENESS
        self.curvature = squares.take(self.free // mean.shape[1]).astype(mean.dtype) + max(l2, 1e-6)
        self._weights = mean.copy()
        self._mean = mean.take(self.free)
        self._penalised = int(self.free.searchsorted(mean.size - intercept * mean.shape[1]))

    def origin(self) -> Floats:
        return np.zeros_like(self._mean)

    def weights(self, x: Floats) -> Floats:
        """λ as a matrix, valid until the next call."""
        self._weights.ravel()[self.free] = self._mean + x
        return self._weights

    def penalty(self, x: Floats) -> float:
        return self.l2 / 2 * float(np.square(x[: self._penalised]).sum(dtype=np.float64))

    def pull(self, x: Floats) -> Floats:
        """The gradient of the penalty."""
        slope = self.l2 * x
        slope[self._penalised :] = 0
        return slope

    def __call__(self, x: Floats) -> tuple[float, Floats]:
        value, gradient = self.penalty(x), self.pull(x)
        for loss, counts in self.shards.map(_loss_and_gradient, self.weights(x)):
            value += loss
            gradient += counts.take(self.free)
        return value, gradient
