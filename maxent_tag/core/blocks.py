"""Training examples in five layouts, each giving its loss and its expected counts.

Weights are one matrix, (contexts, labels). A feature is a context paired with a label, and
`contexts` is a sparse matrix (rows, contexts) of the values that each row gives them.
"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np
from scipy.sparse import csr_array

from maxent_tag.arrays import Floats, Ints, lazy, run_starts
from maxent_tag.core import spans
from maxent_tag.core.chain import Steps, marginals
from maxent_tag.core.softmax import grouped_softmax, softmax

Result = TypeVar("Result")


class Factors(NamedTuple):
    """Feature counts in factored form: they are `contexts.T @ mass`, with mass (rows, labels)."""

    contexts: csr_array
    mass: Floats


class Block(Protocol):
    contexts: csr_array

    def observed(self, labels: int) -> list[Factors]:
        """The counts of the right answers."""

    def errors(self, weights: Floats) -> tuple[float, list[Factors]]:
        """−Σ log p(y|x), and its gradient: expected counts less observed counts."""


def _one_hot(gold: Ints, labels: int) -> Floats:
    mass = np.zeros((len(gold), labels), np.float32)
    mass[np.arange(len(gold)), gold] = 1
    return mass


@dataclass
class LabelBlock:
    """Each row takes one of the same labels. A row counts `importance` times."""

    contexts: csr_array
    gold: Ints
    importance: Floats | None = None

    def _weighted(self, mass: Floats) -> Floats:
        return mass if self.importance is None else mass * self.importance[:, None]

    def observed(self, labels: int) -> list[Factors]:
        return [Factors(self.contexts, self._weighted(_one_hot(self.gold, labels)))]

    def errors(self, weights: Floats) -> tuple[float, list[Factors]]:
        scores = self.contexts @ weights
        error, log_z = softmax(scores)
        right = np.arange(len(scores)), self.gold
        error[right] -= 1
        loss = self._weighted((log_z - scores[right])[:, None]).sum(dtype=np.float64)
        return float(loss), [Factors(self.contexts, self._weighted(error))]


@dataclass
class ChoiceBlock:
    """Runs of `sizes` rows are candidate lists, and `gold` is the right place in each.

    The weights have one column.
    """

    contexts: csr_array
    gold: Ints
    sizes: Ints

    @lazy
    def _right(self) -> Ints:
        return run_starts(self.sizes) + self.gold

    def observed(self, labels: int) -> list[Factors]:
        mass = np.zeros((self.contexts.shape[0], labels), np.float32)
        mass[self._right] = 1
        return [Factors(self.contexts, mass)]

    def errors(self, weights: Floats) -> tuple[float, list[Factors]]:
        scores = self.contexts @ weights[:, 0]
        error, log_z = grouped_softmax(scores, self.sizes)
        error[self._right] -= 1
        loss = (log_z - scores[self._right]).sum(dtype=np.float64)
        return float(loss), [Factors(self.contexts, error[:, None])]


@dataclass
class ChainBlock:
    """Runs of `lengths` rows are chains, whose labels are chosen together.

    A previous label is a context like any other. `transitions` picks its weights: it has a row
    for each previous label if all steps share them, or else one for each row and previous label.
    """

    contexts: csr_array
    gold: Ints
    lengths: Ints
    transitions: csr_array

    @lazy
    def _steps(self) -> Steps:
        return Steps(self.lengths)

    def _steps_taken(self, labels: int) -> Floats:
        rows = np.delete(np.arange(len(self.gold)), run_starts(self.lengths))
        size = self.transitions.shape[0]
        previous = self.gold[rows - 1] + (0 if size == labels else rows * labels)
        taken = np.bincount(previous * labels + self.gold[rows], minlength=size * labels)
        return taken.reshape(size, labels).astype(np.float32)

    def observed(self, labels: int) -> list[Factors]:
        return [
            Factors(self.contexts, _one_hot(self.gold, labels)),
            Factors(self.transitions, self._steps_taken(labels)),
        ]

    def errors(self, weights: Floats) -> tuple[float, list[Factors]]:
        labels = weights.shape[1]
        emit, transition = self.contexts @ weights, self.transitions @ weights
        log_z, error, steps = marginals(emit, transition.reshape(-1, labels, labels), self._steps)
        right, taken = (np.arange(len(emit)), self.gold), self._steps_taken(labels)
        error[right] -= 1
        gold_score = emit[right].sum(dtype=np.float64) + (transition * taken).sum(dtype=np.float64)
        return log_z - float(gold_score), [
            Factors(self.contexts, error),
            Factors(self.transitions, steps.reshape(-1, labels) - taken),
        ]


@dataclass
class SpanBlock:
    """The rows are the spans of a lattice. `gold` is each one's label, or -1 if it is not taken.

    A span's score is a label's sum less that of the last label, which no span has.
    """

    contexts: csr_array
    gold: Ints
    lattice: spans.Lattice

    def observed(self, labels: int) -> list[Factors]:
        return [Factors(self.contexts, _one_hot(self.gold, labels))]

    def errors(self, weights: Floats) -> tuple[float, list[Factors]]:
        sums = self.contexts @ weights
        scores = sums[:, :-1] - sums[:, -1:]
        return self._errors(scores, *spans.marginals(scores, self.lattice))

    def _errors(self, scores: Floats, p: Floats, log_z: Floats) -> tuple[float, list[Factors]]:
        (taken,) = (self.gold >= 0).nonzero()
        right = taken, self.gold[taken]
        p[right] -= 1
        error = np.hstack((p, -p.sum(axis=1, keepdims=True))).astype(scores.dtype)
        loss = log_z.sum() - scores[right].sum(dtype=np.float64)
        return float(loss), [Factors(self.contexts, error)]


@dataclass
class AutomatonBlock(SpanBlock):
    """Spans that drive an automaton.

    kinds, states: each span's kind, and for those taken, the state that they are taken from.
    transitions: picks the weights of the moves. It has a row for each kind and state.
    """

    automaton: spans.Automaton
    kinds: Ints
    states: Ints
    transitions: csr_array

    def _moves_taken(self, labels: int) -> Floats:
        moves = (self.kinds * self.automaton.states + self.states) * labels + self.gold
        counts = np.bincount(moves[self.gold >= 0], minlength=self.transitions.shape[0] * labels)
        return counts.reshape(-1, labels).astype(np.float32)

    def observed(self, labels: int) -> list[Factors]:
        return [*super().observed(labels), Factors(self.transitions, self._moves_taken(labels))]

    def errors(self, weights: Floats) -> tuple[float, list[Factors]]:
        sums, moves = self.contexts @ weights, self.transitions @ weights
        scores, taken = sums[:, :-1] - sums[:, -1:], self._moves_taken(weights.shape[1])
        by_kind = moves.reshape(-1, self.automaton.states, moves.shape[1]).transpose(0, 2, 1)
        p, log_z = self.automaton.marginals(scores, self.kinds, by_kind[:, :-1], self.lattice)
        expected = np.zeros_like(by_kind)
        for kind, own in enumerate(expected):
            own[:-1] = p[self.kinds == kind].sum(axis=0)
        loss, errors = self._errors(scores, p.sum(axis=2), log_z)
        errors.append(Factors(self.transitions, np.vstack(expected.transpose(0, 2, 1)) - taken))
        return loss - float((moves * taken).sum(dtype=np.float64)), errors


class Shards(Protocol):
    def map(self, function: Callable[[Block, Any], Result], argument: Any) -> Iterable[Result]:
        """function(block, argument) for each block, always in the same order."""


class LocalShards:
    """Blocks in this process. Sparse products release the GIL, so threads use several cores."""

    def __init__(self, blocks: Iterable[Block], jobs: int = 1) -> None:
        self._blocks = list(blocks)
        self._jobs = min(jobs, len(self._blocks))

    def map(self, function: Callable[[Block, Any], Result], argument: Any) -> Iterator[Result]:
        if self._jobs <= 1:
            yield from (function(block, argument) for block in self._blocks)
            return
        with ThreadPoolExecutor(self._jobs) as pool:
            yield from pool.map(lambda block: function(block, argument), self._blocks)
