"""A problem's constraints as features, over the cells of its table and the points of its range.

p(A | B) = c is E[1(A and B) − c · 1(B)] = 0. Numbers are measured from their variable's mean, in
exact fractions, so that a variance of 1 at a mean of 10⁹ loses nothing to rounding.
"""

import math
from fractions import Fraction

import numpy as np

from maxent_tag.arrays import Bools, Floats, lazy
from maxent_tag.information.constraints import Choice, Moment, Probability, Term, Threshold
from maxent_tag.information.problem import Problem
from maxent_tag.information.variables import Discrete, Variable


class Features:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._cells = math.prod(problem.shape)
        # The first E[x] of each variable, by its place among the constraints.
        self._means = {
            constraint.variable: place
            for place, constraint in reversed(list(enumerate(problem.constraints)))
            if isinstance(constraint, Moment) and constraint.kind == "mean"
        }

    @lazy
    def _thresholds(self) -> list[Fraction]:
        return [
            term.point
            for constraint in self._problem.constraints
            if isinstance(constraint, Probability)
            for term in constraint.event + constraint.condition
            if isinstance(term, Threshold)
        ]

    @lazy
    def origin(self) -> Fraction:
        """The place from which the continuous variable is measured."""
        variable = self._problem.continuous
        assert variable is not None
        if variable in self._means:
            return self._mean(variable)
        ends = [end for end in (variable.low, variable.high) if isinstance(end, Fraction)]
        marks = self._thresholds + ends
        return min(marks, key=abs) if ends and not variable.low < 0 < variable.high else Fraction()

    @property
    def breaks(self) -> list[float]:
        return [float(point - self.origin) for point in self._thresholds]

    def gaps(self, x: Floats) -> Floats:
        """(points, cells, constraints). With no continuous variable, any one point will do."""
        gaps = np.empty((len(x), self._cells, len(self._problem.constraints)))
        for column, constraint in enumerate(self._problem.constraints):
            if isinstance(constraint, Moment):
                gaps[..., column] = self._moment_gaps(constraint, x)
            else:
                value = constraint.value
                gap = np.where(self.holds(constraint.event, x), float(1 - value), float(-value))
                gaps[..., column] = gap * self.holds(constraint.condition, x)
        return gaps

    def holds(self, terms: list[Term], x: Floats) -> Bools:
        """(points, cells)"""
        holds = np.ones((len(x), self._cells), bool)
        for term in terms:
            if isinstance(term, Choice):
                holds &= self._by_cell(term.variable, term.allowed)
            else:
                point = float(term.point - self.origin)
                holds &= (x > point if term.above else x <= point)[:, None]
        return holds

    def stated_lambdas(self, lambdas: Floats) -> Floats:
        """λ for the features as written. Beside a mean m, x² was solved as x² − 2mx."""
        stated = lambdas.copy()
        for weight, constraint in zip(lambdas, self._problem.constraints, strict=True):
            if isinstance(constraint, Moment) and constraint.kind == "square":
                place = self._means.get(constraint.variable)
                if place is not None and np.isfinite(stated[place]):
                    mean = float(self._mean(constraint.variable))
                    stated[place] -= 2 * mean * weight if mean else 0
        return stated

    def _mean(self, variable: Variable) -> Fraction:
        return self._problem.constraints[self._means[variable]].value

    def _moment_gaps(self, moment: Moment, x: Floats) -> Floats:
        variable = moment.variable
        centre = self._mean(variable) if variable in self._means else Fraction()
        target = moment.value - (centre**2 if moment.kind == "square" else 0)
        if isinstance(variable, Discrete):
            values = np.array(variable.numbers())
            exact = values - target if moment.kind == "mean" else (values - centre) ** 2 - target
            return self._by_cell(variable, exact.astype(float))
        if moment.kind == "mean":
            return x[:, None] + float(self.origin - target)
        shift = self.origin - centre
        return (x * (x + float(2 * shift)) + float(shift**2 - target))[:, None]

    def _by_cell(self, variable: Discrete, by_value: Floats) -> Floats:
        shape = [-1 if other is variable else 1 for other in self._problem.discrete]
        return np.broadcast_to(by_value.reshape(shape), self._problem.shape).ravel()
