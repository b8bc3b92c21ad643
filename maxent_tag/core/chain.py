"""Linear chains, many at once: marginals by forward-backward, best paths by Viterbi.

A path scores Σ emit[t, y[t]] + Σ transition[t, y[t-1], y[t]].
emit: (rows, labels), the chains laid end to end.
transition: (1, labels, labels) if every step shares it, else (rows, labels, labels), where a
row holds the step into it. The previous label comes first.
"""

from functools import reduce
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import (
    Bools,
    Floats,
    Ints,
    lazy,
    ranges,
    run_lengths,
    run_numbers,
    run_starts,
)

_FEW_LABELS = 48


class Steps:
    """The rows of all chains in order of time, longest chain first.

    The chains alive at a step are then a prefix of those alive at the step before, so a
    recurrence reads and writes plain slices.
    """

    def __init__(self, lengths: Ints) -> None:
        alive = np.add.accumulate(np.bincount(lengths)[:0:-1])[::-1]
        first_rows = run_starts(lengths)[(-lengths).argsort(kind="stable")]
        self.rows = first_rows[ranges(0 * alive, alive)] + run_numbers(alive)
        self.chains = len(lengths)
        starts, sizes = run_starts(alive).tolist(), alive.tolist()
        self.links = [
            (slice(before, before + size), slice(now, now + size))
            for before, now, size in zip(starts, starts[1:], sizes[1:], strict=False)
        ]

    @lazy
    def previous(self) -> Ints:
        """For each place in order of time after the first step, that of the row before."""
        return self.restore(np.arange(len(self.rows))).take(self.rows[self.chains :] - 1)

    def restore(self, values: np.ndarray) -> np.ndarray:
        """Put values that are in order of time back in the order of the rows."""
        restored = np.empty_like(values)
        restored[self.rows] = values
        return restored


class Stretches(NamedTuple):
    """The chains that are left between rows whose labels are settled.

    borders: (rows, labels) the steps from, and those to, such neighbours. `emit` has them.
    """

    rows: Ints
    emit: Floats
    lengths: Ints
    borders: tuple[Floats, Floats]


def bordered(
    transition: Floats, opening: Floats | float = 0, closing: Floats | float = 0
) -> Floats:
    """(2, labels + 2, labels) the steps from, then to, each label, an edge, and an open row."""
    (shared,) = transition
    steps = np.zeros((2, len(shared) + 2, len(shared)), shared.dtype)
    steps[0, :-2], steps[0, -2], steps[1, :-2], steps[1, -2] = shared, opening, shared.T, closing
    return steps


def stretches(emit: Floats, settled: Ints, first: Ints, steps: Floats) -> Stretches:
    """settled: (rows,) labels, or -1. first: each chain's first row. steps: see `bordered`."""
    (rows,) = (settled < 0).nonzero()
    before, after = beside = np.empty((2, len(settled)), np.intp)
    before[1:], after[:-1] = settled[:-1], settled[1:]
    before[first] = after[first - 1] = -2
    before, after = beside.take(rows, axis=1)
    borders = steps[0].take(before, axis=0), steps[1].take(after, axis=0)
    lengths = run_lengths((before != -1).nonzero()[0], len(rows))
    return Stretches(rows, emit[rows] + borders[0] + borders[1], lengths, borders)


class Marginals(NamedTuple):
    """Σ log Z; p(y[t]) shaped like `emit`; and expected steps, shaped like `transition`."""

    log_z: float
    labels: Floats
    steps: Floats


class _Messages(NamedTuple):
    """Arrays (labels, rows) in order of time. `node` is already divided by `scale`."""

    log_z: float
    alpha: Floats
    beta: Floats
    node: Floats
    move: Floats


def _messages(emit: Floats, transition: Floats, steps: Steps) -> _Messages:
    """Forward-backward on exponentials, rescaled at each step so that alpha sums to one.

    alpha[t] = (alpha[t-1] @ move) * node[t] / scale[t]
    beta[t-1] = move @ (node[t] * beta[t] / scale[t])
    """
    shared = len(transition) == 1
    node = np.array(emit.take(steps.rows, axis=0).T, np.float64, order="C")
    top = node.max(axis=0)
    node -= top
    np.exp(node, out=node)
    lift = float(transition.max())
    move = np.exp((transition if shared else transition[steps.rows]).astype(np.float64) - lift)

    alpha, scale, opening = np.empty_like(node), np.empty(len(top)), slice(steps.chains)
    scale[opening] = node[:, opening].sum(axis=0)
    alpha[:, opening] = node[:, opening] / scale[opening]
    for before, now in steps.links:
        earlier = alpha[:, before]
        reached = move[0].T @ earlier if shared else np.einsum("ib,bij->jb", earlier, move[now])
        reached *= node[:, now]
        np.divide(reached, np.add.reduce(reached, out=scale[now]), out=alpha[:, now])

    beta = np.ones_like(node)
    node /= scale
    for before, now in reversed(steps.links):
        later = node[:, now] * beta[:, now]
        beta[:, before] = move[0] @ later if shared else np.einsum("bij,jb->ib", move[now], later)
    log_z = top.sum() + np.log(scale).sum() + lift * (len(top) - steps.chains)
    return _Messages(float(log_z), alpha, beta, node, move)


def marginals(emit: Floats, transition: Floats, steps: Steps) -> Marginals:
    """p(y[t]) = alpha[t] * beta[t]; p(y[t-1], y[t]) = alpha[t-1] ⊗ (node[t] * beta[t]) * move."""
    log_z, alpha, beta, node, move = _messages(emit, transition, steps)
    node *= beta
    earlier, later = alpha.take(steps.previous, axis=1), node[:, steps.chains :]
    if len(transition) == 1:
        flow = ((earlier @ later.T) * move).astype(emit.dtype)
    else:
        flow = np.zeros_like(move)
        flow[steps.chains :] = np.einsum("ib,jb->bij", earlier, later)
        flow = steps.restore((flow * move).astype(emit.dtype))
    alpha *= beta
    return Marginals(log_z, steps.restore(alpha.T.astype(emit.dtype, order="C")), flow)


def path_chances(
    emit: Floats, transition: Floats, steps: Steps, path: Ints
) -> tuple[Floats, Floats]:
    """p(y[t]) and p(y[t] | y[t-1]) along a path, for one shared transition.

    The posterior is a Markov chain, so their product over a stretch is its probability.
    """
    _, alpha, beta, node, move = _messages(emit, transition, steps)
    labels, later, earlier = path.take(steps.rows), slice(steps.chains, None), steps.previous
    taken = labels, np.arange(len(labels))
    beta = beta[taken]
    alone = alpha[taken] * beta
    after = alone.copy()
    moves = move[0, labels.take(earlier), labels[later]]
    after[later] = moves * (node[taken] * beta)[later] / beta.take(earlier)
    return steps.restore(alone), steps.restore(after)


def log_messages(lengths: Ints, emit: Floats, transition: Floats) -> Floats:
    """(2, tokens, labels): log Σ exp(score) over the paths up to each label, and on from it.

    With a token's own score they sum to its log marginal, but for a constant. Each is centred.
    """
    before, after = messages = np.zeros((2, *emit.shape))
    into = np.broadcast_to(transition, (len(emit), *transition.shape[1:]))
    later = ranges(run_starts(lengths) + 1, lengths - 1).tolist()
    for t in later:
        before[t] = np.logaddexp.reduce(into[t].T + before[t - 1] + emit[t - 1], axis=1)
    for t in reversed(later):
        after[t - 1] = np.logaddexp.reduce(into[t] + after[t] + emit[t], axis=1)
    return messages - messages.mean(axis=2, keepdims=True)


def possible_labels(emit: Floats, messages: Floats) -> Bools:
    """(rows, labels) which are on some path with no forbidding score, of -1e9 or so."""
    total = emit + messages.sum(axis=0)
    return total > total.max(axis=1, keepdims=True) - 1e6


def viterbi(emit: Floats, transition: Floats, steps: Steps) -> Ints:
    """The labels (rows,) of the best path through each chain.

    best[j, t] = emit[t, j] + max_i(best[i, t-1] + transition[i, j])
    Only maxima are kept; the way back finds each i again.
    """
    shared = len(transition) == 1
    best = np.array(emit.take(steps.rows, axis=0).T, order="C")
    move = (transition if shared else transition[steps.rows]).transpose(1, 2, 0)
    earlier, largest = best[:, None], np.maximum.reduce
    for before, now in steps.links:
        step = move if shared else move[:, :, now]
        reached = best[:, now]
        if len(best) <= _FEW_LABELS:
            reached += largest(earlier[..., before] + step)
        else:  # One label at a time, or memory would grow with their square for every chain.
            reached += reduce(np.maximum, map(np.add, best[:, before], step))

    path = best.argmax(axis=0)
    into, best = transition[0].T.copy(), best.T
    for before, now in reversed(steps.links):
        step = into.take(path[now], 0) if shared else transition[steps.rows[now], :, path[now]]
        (best[before] + step).argmax(1, path[before])
    return steps.restore(path)
