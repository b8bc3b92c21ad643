"""Iterative scaling. The plain update moves every weight by the δ that solves

    Σ p(y|x) · fᵢ(x, y) · exp(δ · sᵢ · f#(x, y)) + l2 · (λᵢ + δ − μᵢ) = observedᵢ

where sᵢ is the largest value of fᵢ, and f# sums fᵢ / sᵢ over a row, so that a feature's unit does
not matter. IIS uses each row's own f#; GIS puts the largest in every row. The left side is kept
as terms, one for each weight and distinct f#, and `sums` (weights, terms) adds up each weight's.
"""

from functools import partial, reduce

import numpy as np
from scipy.sparse import csr_array

from maxent_tag.arrays import Floats, Ints, ranges, run_numbers
from maxent_tag.core.anderson import accelerate
from maxent_tag.core.blocks import Block, ChainBlock, SpanBlock
from maxent_tag.core.objective import Objective
from maxent_tag.core.settings import Trace
from maxent_tag.errors import DataError, SettingError

# No expected count falls below this share of its feature's unit, so that each has a slope.
_FLOOR = 1e-12


def plain_update(terms: Floats, totals: Floats, sums: csr_array, goal: Floats, l2: float) -> Floats:
    """Each weight's δ in Σ terms · exp(δ · totals) + l2 · δ = goal, by Newton's method."""
    delta, grown = np.zeros_like(goal), terms
    for _ in range(20):
        expected, slope = sums @ grown, sums @ (grown * totals)
        move = (goal - l2 * delta - expected) / (slope + l2)
        growth = move * slope / expected
        delta += move / np.maximum(growth, 1)  # a long rise would overshoot
        if np.abs(growth).max(initial=0) < 0.02:
            break
        grown = terms * np.exp(np.clip(totals * (sums.T @ delta), -30, 30))
    return delta


def _largest_values(block: Block, _: None) -> Floats:
    if isinstance(block, ChainBlock | SpanBlock):
        raise SettingError("IIS and GIS cannot train a chain. Use lbfgs or adagrad.")
    matrix = block.contexts
    if (matrix.data < 0).any():
        raise DataError("IIS and GIS cannot fit negative feature values. Use lbfgs or adagrad.")
    largest = np.zeros(matrix.shape[1], matrix.dtype)
    np.maximum.at(largest, matrix.indices, matrix.data)
    return largest


def _group(block: Block, request: tuple[Floats, bool]) -> tuple[Ints, Floats]:
    """Split each context by the f# of its rows, and give each group's context and f#.

    The matrix (rows, groups) stays on the block, wherever that lives.
    """
    (units, by_total), matrix = request, block.contexts
    # Any larger f# is as safe, and whole numbers keep the groups few.
    totals = np.ceil(matrix @ (1 / units) - 1e-9).clip(1)
    if not by_total:
        totals[:] = totals.max()
    distinct, kind = np.unique(totals, return_inverse=True)
    pairs = matrix.indices.astype(np.int64) * len(distinct)
    pairs += kind[run_numbers(np.diff(matrix.indptr))]
    pairs, column = np.unique(pairs, return_inverse=True)
    parts = matrix.data, column.astype(matrix.indices.dtype), matrix.indptr
    vars(block)["_grouped"] = csr_array(parts, (matrix.shape[0], len(pairs)))
    return pairs // len(distinct), distinct[pairs % len(distinct)]


def _expect(block: Block, weights: Floats) -> tuple[float, Floats]:
    loss, (error,) = block.errors(weights)
    (observed,) = block.observed(weights.shape[1])
    return loss, vars(block)["_grouped"].T @ (error.mass + observed.mass)


def scale(objective: Objective, trace: Trace) -> Floats:
    """The x at which IIS or GIS stops."""
    equations = _Equations(objective, by_total=trace.settings.algorithm == "iis")
    return accelerate(partial(_Point, equations), objective.origin(), trace)


class _Equations:
    """What stays the same from one update to the next."""

    def __init__(self, objective: Objective, by_total: bool) -> None:
        self.objective, origin = objective, objective.origin()
        self._labels = labels = objective.weights(origin).shape[1]
        free_context, free_label = np.divmod(objective.free, labels)
        units = reduce(np.maximum, objective.shards.map(_largest_values, None)).astype(np.float64)
        units[units == 0] = 1
        owners, row_totals, self._cells = [], [], []
        for context, row_total in objective.shards.map(_group, (units, by_total)):
            low = free_context.searchsorted(context)
            count = free_context.searchsorted(context, "right") - low
            owners.append(ranges(low, count))
            self._cells.append(run_numbers(count) * labels + free_label[owners[-1]])
            row_totals.append(row_total.repeat(count))
        owner, totals = np.concatenate(owners), np.concatenate(row_totals).astype(origin.dtype)
        if not by_total:
            totals[:] = totals.max(initial=0)
        unit = units[free_context].astype(origin.dtype)
        self.safe_totals = totals * unit[owner]
        # f# allows for all of a row's weights moving the same way. Unrelated moves add up to √f#.
        self.bold_totals = np.sqrt(totals) * unit[owner]
        parts = np.ones_like(totals), (owner, np.arange(len(owner)))
        self.sums = csr_array(parts, (len(origin), len(owner)))
        self.observed = objective.observed.astype(origin.dtype)
        self.noise = unit * np.sqrt(1 + self.observed / unit)
        self._floor = _FLOOR * unit[owner]
        has_every_label = np.bincount(free_context)[free_context] == labels
        self._shiftable = np.flatnonzero(has_every_label & (labels > 1 and objective.l2 > 0))

    def loss_and_terms(self, x: Floats) -> tuple[float, Floats]:
        results = self.objective.shards.map(_expect, self.objective.weights(x))
        losses, terms = zip(
            *((loss, mass.take(at)) for (loss, mass), at in zip(results, self._cells, strict=True)),
            strict=True,
        )
        return sum(losses), np.maximum(np.concatenate(terms, dtype=x.dtype), self._floor)

    def centred(self, delta: Floats) -> Floats:
        """Shifting a context's weights together changes no probability, and only adds penalty.

        The updates would take hundreds of iterations to undo such a shift.
        """
        rows = delta.take(self._shiftable).reshape(-1, self._labels)
        delta[self._shiftable] = (rows - rows.mean(axis=1, keepdims=True)).ravel()
        return delta


class _Point:
    """The model at x. gaps: observed less expected counts, less the prior's pull."""

    def __init__(self, equations: _Equations, x: Floats) -> None:
        loss, self._terms = equations.loss_and_terms(x)
        self._equations, self._goal = equations, equations.observed - equations.objective.pull(x)
        self.x, self.value = x, loss + equations.objective.penalty(x)
        self.gaps = self._goal - equations.sums @ self._terms

    @property
    def gap(self) -> float:
        """The widest gap, in standard deviations of its count."""
        return float(np.abs(self.gaps / self._equations.noise).max(initial=0))

    def update(self, *, safe: bool) -> Floats:
        given = self._equations
        totals = given.safe_totals if safe else given.bold_totals
        delta = plain_update(self._terms, totals, given.sums, self._goal, given.objective.l2)
        return given.centred(delta)
