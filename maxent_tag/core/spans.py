"""A semi-Markov model: maxent over all the ways to cut a sequence into labelled spans.

p(cutting) = exp(Σ score of its spans) / Z. Only some spans are on offer, so the sums run over a
lattice of their edges. A node that no span crosses parts the lattice into independent stretches,
and all of those are walked at once.
"""

from itertools import pairwise

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints, run_lengths


class Lattice:
    """Spans from `start` to `end`, in order of start. Each must lie on a path through its stretch.

    gaps: a path may also skip from any edge to the next, with a score of 0.
    """

    def __init__(self, start: Ints, end: Ints, *, gaps: bool = False) -> None:
        self.size = len(start)
        opens = np.ones(self.size, bool)
        opens[1:] = start[1:] >= np.maximum.accumulate(end)[:-1]
        self.stretch = np.add.accumulate(opens, dtype=np.intp) - 1
        # Shifted apart, so that two stretches share no node.
        low, high = start + self.stretch, end + self.stretch
        nodes = np.concatenate((low, high))
        nodes.sort()
        nodes = nodes[_changes(nodes)]
        low, high, count = nodes.searchsorted(low), nodes.searchsorted(high), len(nodes)
        self._first = low[opens]
        sizes = run_lengths(self._first, count)
        self._last = self._first + sizes - 1
        ahead = np.arange(count) - self._first.repeat(sizes)
        behind = sizes.repeat(sizes) - 1 - ahead
        if gaps:
            (inner,) = behind.nonzero()
            low, high = np.concatenate((low, inner)), np.concatenate((high, inner + 1))
        self._low, self._high, self._nodes = low, high, count
        # The backward walk is the forward walk of a mirrored copy, whose nodes follow these.
        source, target = np.concatenate((low, high + count)), np.concatenate((high, low + count))
        step = np.concatenate((ahead, behind)).take(target)
        order = (step * (2 * count) + target).argsort(kind="stable")
        target = target.take(order)
        (self._groups,) = _changes(target).nonzero()
        self._source, self._span = source.take(order), order % len(low)
        self._target = target.take(self._groups)
        (steps,) = _changes(step.take(order.take(self._groups))).nonzero()
        self._steps = list(pairwise([*steps.tolist(), len(self._groups)]))
        self._bounds = [*self._groups.take(steps).tolist(), len(order)]

    def _walk(self, scores: Floats, reduce: np.ufunc) -> tuple[Floats, Floats, Floats]:
        """α[j] = reduce(α[i] + score(i, j)) over the spans that end at node j, and β likewise.

        Gives the scores with those of the gaps, then α and β.
        """
        scores = np.concatenate((scores, np.zeros(len(self._low) - self.size)))
        totals, ordered = np.zeros(2 * self._nodes), scores.take(self._span)
        for (low, high), (start, end) in zip(self._steps, pairwise(self._bounds), strict=True):
            reached = totals.take(self._source[start:end]) + ordered[start:end]
            totals[self._target[low:high]] = reduce.reduceat(
                reached, self._groups[low:high] - start
            )
        return scores, totals[: self._nodes], totals[self._nodes :]

    def around(self, scores: Floats) -> tuple[Floats, Floats]:
        """log p(span) − its score, for each span; and log Z of each stretch."""
        _, forward, backward = self._walk(scores, np.logaddexp)
        log_z, own = forward.take(self._last), slice(self.size)
        paths = forward.take(self._low[own]) + backward.take(self._high[own])
        return paths - log_z.take(self.stretch), log_z

    def best(self, gains: Floats) -> Bools:
        """The spans of the path with the greatest sum."""
        gains, forward, _ = self._walk(gains, np.maximum)
        (leading,) = (forward.take(self._low) + gains == forward.take(self._high)).nonzero()
        arrives, chosen = np.full(self._nodes, -1), np.zeros(len(gains), bool)
        arrives[self._high.take(leading)] = leading
        spans = arrives.take(self._last)
        while len(spans):
            chosen[spans] = True
            spans = arrives.take(self._low.take(spans))
            spans = spans[spans >= 0]
        return chosen[: self.size]


def marginals(scores: Floats, lattice: Lattice) -> tuple[Floats, Floats]:
    """p(span with label), as (spans, labels), from their scores; and log Z of each stretch."""
    by_label = np.ascontiguousarray(scores.T, np.float64)
    top = np.maximum.reduce(by_label)
    shares = np.exp(by_label - top)
    around, log_z = lattice.around(top + np.log(np.add.accumulate(shares)[-1]))
    return (shares * np.exp(top + around)).T, log_z


def _changes(values: Ints) -> Bools:
    """Which values differ from the one before."""
    found = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=found[1:])
    return found
