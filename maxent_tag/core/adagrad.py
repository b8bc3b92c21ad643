"""AdaGrad over minibatches that are made afresh on each pass and never kept."""

from collections.abc import Callable, Iterable

import numpy as np
from scipy.sparse import csc_array

from maxent_tag.arrays import Floats, Ints
from maxent_tag.core.blocks import Block, Factors
from maxent_tag.core.settings import Trace

# Most rows are soon predicted almost exactly. Those with a smaller error than this are sampled
# in proportion to it, and scaled up to match.
_SMALL_ERROR = 0.04
_FIRST_SQUARES = 0.1
_LAST_RATE = 0.1


def descend(minibatches: Callable[[], Iterable[Block]], mean: Floats, trace: Trace) -> Floats:
    """The weights after `trace.settings.limit` passes, starting from the prior's mean.

    A context's weights share one step size, rate / √Σ|gradient|². The rate falls steadily after
    the first pass. The prior is one more term of the sum, taken as a proximal step once a pass.
    """
    settings = trace.settings
    weights = mean.copy()
    # NumPy scatters whole rows faster when each is one opaque item.
    rows = weights.view(f"V{weights[0].nbytes}").ravel()
    squares = np.full(len(mean), _FIRST_SQUARES, mean.dtype)
    random, room = np.random.default_rng(0), np.empty(len(mean), np.int32)
    rate, decay = settings.rate, 0.0
    while not trace.reason:
        value, count = 0.0, 0
        for block in minibatches():
            loss, errors = block.errors(weights)
            for part in errors:
                contexts, gradient = _sparse_gradient(part, random, room)
                total = squares.take(contexts) + np.einsum("ij,ij->i", gradient, gradient)
                squares[contexts] = total
                gradient *= (rate / np.sqrt(total))[:, None]
                moved = weights.take(contexts, axis=0) - gradient
                rows[contexts] = moved.view(rows.dtype).ravel()
            value, count, rate = value + loss, count + 1, rate - decay
        decay = settings.rate * (1 - _LAST_RATE) / max(count * (settings.limit - 1), 1)
        size = (rate / np.sqrt(squares))[:, None]
        weights -= mean
        if settings.l1:
            weights -= weights.clip(-settings.l1 * size, settings.l1 * size)
            value += settings.l1 * float(np.abs(weights).sum(dtype=np.float64))
        weights /= 1 + settings.l2 * size
        value += settings.l2 / 2 * float(np.square(weights).sum(dtype=np.float64))
        weights += mean
        trace.record(value)
    return weights


def _sparse_gradient(
    errors: Factors, random: np.random.Generator, room: Ints
) -> tuple[Ints, Floats]:
    """The contexts of the rows in error, and the gradient (those contexts, labels).

    room: (contexts,) to number them in, which is several times quicker than sorting them.
    """
    chance = np.abs(np.ascontiguousarray(errors.mass.T)).max(axis=0) / _SMALL_ERROR
    (rows,) = (random.random(len(chance), np.float32) < chance).nonzero()
    mass = errors.mass[rows] / np.minimum(chance[rows, None], 1)
    matrix = errors.contexts[rows]
    columns, entries = matrix.indices.astype(np.intp), np.arange(matrix.nnz, dtype=np.int32)
    room[columns] = entries
    owners = room.take(columns)
    (distinct,) = (owners == entries).nonzero()
    entries[distinct] = np.arange(len(distinct))
    parts = matrix.data, entries.take(owners), matrix.indptr
    return columns.take(distinct), csc_array(parts, (len(distinct), len(rows))) @ mass
