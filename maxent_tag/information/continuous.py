"""The density of greatest entropy on a range, as a finite problem over quadrature points.

The range is solved in a window around the landmarks, which is widened until nothing that matters
lies outside it. If that never happens, probability is escaping to infinity: there is no maximum.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from maxent_tag.arrays import Floats, lazy
from maxent_tag.errors import DataError
from maxent_tag.information import geometry, quadrature
from maxent_tag.information.maximum import (
    ContradictionError,
    Maximum,
    PrecisionError,
    check_size,
    maximise,
)

# Points in, (points, cells, constraints) out. A cell is a joint value of any discrete variables.
Gaps: TypeAlias = Callable[[Floats], Floats]

_REACHES = 2.0 ** np.array([3, 6, 9, 12, 18, 24, 48, 96, 192])
# How far an endless range is searched for probability that the widest window misses.
_HORIZON = 2.0**200
_REFINEMENTS = 10
_NEGLIGIBLE = 1e-9


@dataclass(frozen=True, eq=False)
class Fit:
    """A maximum, and the panels that integrate it, which may cover only part of the range."""

    gaps: Gaps
    low: float
    high: float
    edges: Floats
    maximum: Maximum

    def log_density(self, x: Floats) -> Floats:
        """(points, cells)"""
        return self.maximum.log_p(self.gaps(x))

    @lazy
    def masses(self) -> tuple[Floats, Floats]:
        """The quadrature points, and the (points, cells) probabilities that they stand for."""
        x, weights = quadrature.nodes(self.edges[:-1], self.edges[1:])
        return x, np.exp(self.log_density(x) + np.log(weights)[:, None])

    @property
    def support(self) -> tuple[float, float]:
        """The range, less any stretch at either end where the density is 0."""
        possible = (self.log_density(self.masses[0]) > -np.inf).reshape(len(self.edges) - 1, -1)
        panels = np.flatnonzero(possible.any(axis=1))
        edges = [self.low, *self.edges[1:-1].tolist(), self.high]
        return edges[panels[0]], edges[panels[-1] + 1]

    @lazy
    def _typical_gaps(self) -> Floats:
        x, p = self.masses
        return np.maximum(np.tensordot(p, abs(self.gaps(x))), 1e-300)

    def integrand(self, x: Floats) -> Floats:
        """What must be integrated well: the density, and each constraint in its own units."""
        gaps = self.gaps(x)
        density = np.exp(self.maximum.log_p(gaps))[..., None]
        return np.dstack([density, density * gaps / self._typical_gaps]).sum(axis=1)

    def noise(self, magnitudes: Floats) -> float:
        """The relative rounding error of the integrand, given the size of each feature."""
        weights = abs(self.maximum.finite) + 1 / self._typical_gaps
        return 1e-15 * float(weights @ (magnitudes + self._typical_gaps))


def maximise_density(
    gaps: Gaps, low: float, high: float, breaks: Sequence[float], magnitudes: Floats
) -> Fit:
    """breaks: where features are known to jump. magnitudes: what `gaps` subtracts from each."""
    with np.errstate(all="ignore"):  # Far out, features and densities overflow.
        landmarks, scale = _landmarks(gaps, low, high, breaks)
        windows = list(_windows(landmarks, scale, low, high))
        horizon = _widened(landmarks, scale * _HORIZON, low, high)
        is_feasible = False
        for window in windows:
            edges = quadrature.graded_edges(np.union1d(landmarks, window), scale)
            if window != windows[0] and not np.isfinite(gaps(edges[1:-1])).all():
                break
            try:
                fit = _fit(gaps, low, high, edges, magnitudes)
                if _outside(fit, horizon, scale) < _NEGLIGIBLE:
                    return fit
            except ContradictionError:
                continue
            except PrecisionError:
                is_last = not is_feasible and window == windows[-1]
                if is_last and _may_be_feasible(gaps, edges, windows[0]):
                    raise
                continue
            is_feasible = True
    if not is_feasible:
        raise ContradictionError(
            "the constraints contradict each other or the range, or leave only single points, "
            "so no density meets them. Change or drop one."
        )
    if np.isfinite(high - low):
        raise PrecisionError
    raise DataError(
        "no maximum exists: any density that meets the constraints can gain entropy by spreading "
        "further out. Give the range finite ends, or hold the tails in, as with a mean and a "
        "variance. On a half-line the standard deviation cannot exceed the mean's distance from "
        "the end."
    )


def _landmarks(
    gaps: Gaps, low: float, high: float, breaks: Sequence[float]
) -> tuple[Floats, float]:
    """The points around which the probability lies, and a first guess at how far it spreads."""
    ends = [end for end in (low, high) if np.isfinite(end)]
    inside = [point for point in breaks if low < point < high]
    roots = quadrature.roots(lambda x: gaps(x).reshape(len(x), -1), low, high, inside)
    points = np.union1d(roots, inside) if len(roots) or inside else np.array(ends or [0.0])
    points = points[np.diff(points, prepend=-np.inf) > 256 * np.spacing(abs(points))]
    to_end = min((abs(points[0] - end) for end in ends), default=0)
    return points, float(np.ptp(points) or to_end or abs(points[0]) or 1)


def _windows(
    landmarks: Floats, scale: float, low: float, high: float
) -> Iterator[tuple[float, float]]:
    for reach in scale * _REACHES[:-1]:
        window = max(low, landmarks[0] - reach), min(high, landmarks[-1] + reach)
        yield window
        if window == (low, high):
            return
    yield _widened(landmarks, scale * _REACHES[-1], low, high)


def _widened(landmarks: Floats, reach: float, low: float, high: float) -> tuple[float, float]:
    """The range, with each infinite end brought in to this far from the landmarks."""
    return (
        low if np.isfinite(low) else landmarks[0] - reach,
        high if np.isfinite(high) else landmarks[-1] + reach,
    )


def _may_be_feasible(gaps: Gaps, edges: Floats, core: tuple[float, float]) -> bool:
    """In the units of a vast window, a contradiction in its core looks like rounding."""
    x, _ = quadrature.nodes(edges[:-1], edges[1:])
    values = gaps(x)
    inner = values[(core[0] < x) & (x < core[1])]
    return geometry.is_feasible(np.concatenate(values), np.concatenate(inner))


def _fit(gaps: Gaps, low: float, high: float, edges: Floats, magnitudes: Floats) -> Fit:
    for _ in range(_REFINEMENTS):
        x, weights = quadrature.nodes(edges[:-1], edges[1:])
        _, cells, constraints = gaps(x[:1]).shape
        check_size(len(x) * cells, constraints)
        values = gaps(x)
        if len(bad := np.argwhere(~np.isfinite(values))):
            point, _, column = bad[0]
            cure = "Narrow the range to where it is defined."
            raise DataError(f"feature {column + 1} has no finite value at {x[point]:g}. {cure}")
        rows = values.reshape(len(x) * cells, constraints)
        fit = Fit(gaps, low, high, edges, maximise(rows, np.log(weights).repeat(cells)))
        edges = quadrature.refined_edges(edges, fit.integrand, fit.noise(magnitudes))
        if len(edges) == len(fit.edges):
            return fit
    raise PrecisionError


def _outside(fit: Fit, horizon: tuple[float, float], scale: float) -> float:
    """What the formula of the density would add to the integrals beyond the fit's window."""
    total = 0.0
    for tail in (horizon[0], fit.edges[0]), (fit.edges[-1], horizon[1]):
        if tail[0] < tail[1]:
            edges = quadrature.graded_edges(np.array(tail), scale)
            x, weights = quadrature.nodes(edges[:-1], edges[1:])
            total += np.nansum(abs(fit.integrand(x)) * weights[:, None])
    return total
