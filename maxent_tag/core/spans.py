"""A semi-Markov model: maxent over all the ways to cut a sequence into labelled spans.

p(cutting) = exp(Σ score of its spans) / Z. Only some spans are on offer, so the sums run over a
lattice of their edges. A node that no span crosses parts the lattice into independent stretches,
and all of those are walked at once. The spans may also drive an automaton, whose moves have
weights: that is how a label depends on those before it.
"""

from itertools import pairwise

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints, ranges, run_lengths, run_starts

_TINY = 1e-300


class Lattice:
    """Spans from `start` to `end`, in order of start. Each must lie on a path through its stretch.

    gaps: a path may also skip from any edge to the next, with a score of 0.
    sequence: that of each span, if the stretches are to be those and no shorter.
    """

    def __init__(
        self, start: Ints, end: Ints, *, gaps: bool = False, sequence: Ints | None = None
    ) -> None:
        self.size = len(start)
        if sequence is None:
            opens = np.ones(self.size, bool)
            opens[1:] = start[1:] >= np.maximum.accumulate(end)[:-1]
        else:
            opens = _changes(sequence)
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
        self._source, self._order = source.take(order), order
        self._target = target.take(self._groups)
        (steps,) = _changes(step.take(order.take(self._groups))).nonzero()
        self._steps = list(pairwise([*steps.tolist(), len(self._groups)]))
        self._bounds = [*self._groups.take(steps).tolist(), len(order)]

    def _walk(self, scores: Floats, reduce: np.ufunc) -> tuple[Floats, Floats, Floats]:
        """α[j] = reduce(α[i] + score(i, j)) over the spans that end at node j, and β likewise.

        Gives the scores with those of the gaps, then α and β.
        """
        scores = np.concatenate((scores, np.zeros(len(self._low) - self.size)))
        totals, ordered = np.zeros(2 * self._nodes), scores.take(self._order, mode="wrap")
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

    def potentials(self, scores: Floats) -> Floats:
        """Each span's share of a sum that all paths have, and that no path's score is above."""
        steps = self._high - self._low
        highest = np.full(self._nodes, -np.inf)
        np.maximum.at(highest, nodes := ranges(self._low, steps), (scores / steps).repeat(steps))
        return np.add.reduceat(highest.take(nodes), run_starts(steps))

    def through_states(self, moves: Floats) -> tuple[Floats, Floats, Floats]:
        """α[j] = Σ α[i] · moves(i, j), where `moves` is (spans, state, next state), and β likewise.

        A path begins in state 0. Gives α before and β after each span, and Z of each stretch.
        """
        totals = np.zeros((2 * self._nodes, moves.shape[1]))
        totals[self._first, 0] = totals[self._last + self._nodes] = 1
        both = np.concatenate((moves, moves.transpose(0, 2, 1))).take(self._order, 0)
        for (low, high), (start, end) in zip(self._steps, pairwise(self._bounds), strict=True):
            reached = totals.take(self._source[start:end], 0)[:, None] @ both[start:end]
            groups = self._groups[low:high] - start
            totals[self._target[low:high]] = np.add.reduceat(reached[:, 0], groups)
        z = totals[self._first + self._nodes, 0]
        return totals.take(self._low, 0), totals.take(self._high + self._nodes, 0), z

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


class Automaton:
    """following: (kinds of span, labels, states) the state that a span leads to from each."""

    def __init__(self, following: Ints) -> None:
        self.following, self.states = following, following.shape[2]
        self._leads = following[..., None] == np.arange(self.states)

    def marginals(
        self, scores: Floats, kinds: Ints, weights: Floats, lattice: Lattice
    ) -> tuple[Floats, Floats]:
        """p(span with label, from state), as (spans, labels, states); and log Z of each sequence.

        weights: of each move, shaped as `following`. The lattice's stretches are whole sequences.
        """
        scores, factors = scores.astype(np.float64, order="C"), np.exp(weights, dtype=np.float64)
        shift = lattice.potentials(np.maximum.reduce(scores.T))
        shares, size = np.exp(scores - shift[:, None]), len(scores)
        by_kind = np.zeros((size, *self.following.shape[:2]))
        by_kind[np.arange(size), kinds] = shares
        moves = by_kind.reshape(size, -1) @ (self._leads * factors[..., None]).reshape(
            -1, self.states**2
        )
        before, after, z = lattice.through_states(moves.reshape(size, self.states, -1))
        before /= np.maximum(z, _TINY).take(lattice.stretch)[:, None]
        p = after.take(
            self.following.take(kinds, 0) + (np.arange(size) * self.states)[:, None, None]
        )
        p *= factors.take(kinds, 0)
        p *= before[:, None]
        p *= shares[..., None]
        shifts = np.bincount(lattice.stretch, np.einsum("sln,s->s", p, shift))
        return p, np.log(np.maximum(z, _TINY)) + shifts

    def states_before(self, labels: Ints, kinds: Ints, place: Ints) -> Ints:
        """For the spans of some paths, each of which has `place` others before it."""
        states = np.zeros(len(labels), np.intp)
        for step in range(1, place.max(initial=0) + 1):
            last = (place == step).nonzero()[0] - 1
            states[last + 1] = self.following[kinds[last], labels[last], states[last]]
        return states


def _changes(values: Ints) -> Bools:
    """Which values differ from the one before."""
    found = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=found[1:])
    return found
