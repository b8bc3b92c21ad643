"""What the solver gives back. `lambdas` has a λ for each constraint, with p ∝ exp(Σ λ f)."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.polynomial import Polynomial
from numpy.typing import ArrayLike

from maxent_tag.arrays import Floats
from maxent_tag.information.continuous import Fit
from maxent_tag.information.measures import nats_per_unit

_TOLERANCE = 1e-5


@dataclass(frozen=True, eq=False)
class Distribution:
    """A probability for each outcome."""

    outcomes: list[Any]
    p: Floats
    lambdas: Floats
    entropy: float


@dataclass(frozen=True, eq=False)
class Density:
    """A density, with its differential entropy.

    family: such as "Gaussian", or None. parameters: those of the family, by name.
    """

    lambdas: Floats
    entropy: float
    family: str | None
    parameters: dict[str, float]
    _fit: Fit = field(repr=False)
    _origin: float = field(repr=False)

    def pdf(self, x: ArrayLike) -> Any:
        """The density at a point, or at each point of an array."""
        points = np.asarray(x, float) - self._origin
        inside = (self._fit.low <= points) & (points <= self._fit.high) & np.isfinite(points)
        density = np.zeros(points.shape)
        with np.errstate(all="ignore"):
            density[inside] = np.exp(self._fit.log_density(points[inside])).sum(axis=1)
        return density if density.ndim else float(density)


def density_of(fit: Fit, base: float, origin: float = 0.0) -> Density:
    """From a fit whose points are measured from `origin`."""
    entropy = fit.maximum.log_z / nats_per_unit(base)
    return Density(fit.maximum.lambdas, entropy, *_family(fit, origin), fit, origin)


def _family(fit: Fit, origin: float) -> tuple[str | None, dict[str, float]]:
    """The name and parameters of a density whose logarithm is a polynomial of degree 0, 1 or 2."""
    x, p = fit.masses
    log_density = np.logaddexp.reduce(fit.log_density(x), axis=1)
    possible = np.flatnonzero(log_density > -np.inf)
    if np.ptp(possible) >= len(possible):
        return None, {}
    low, high = fit.support
    ends = {"from": low + origin, "to": high + origin}
    likely = (log_density > log_density.max() - 50) | (p.sum(axis=1) > np.exp(-50))
    match _polynomial(x[likely], log_density[likely]):
        case None:
            return None, {}
        case line if line.degree() == 0:
            return "uniform", ends
        case line if line.degree() == 1:
            name = "truncated exponential" if np.isfinite(high - low) else "exponential"
            return name, {"rate": -float(line.deriv()(0)), **ends}
        case parabola:
            curvature = float(parabola.deriv(2)(0))
    if curvature > 0:
        return None, {}
    variance, peak = -1 / curvature, float(parabola.deriv().roots()[0])
    # Otherwise rounding would give a standard Gaussian a mean such as 2e-15.
    shape = {"mean": origin + (peak if peak**2 > 1e-20 * variance else 0), "variance": variance}
    if np.isinf([low, high]).all():
        return "Gaussian", shape
    return "truncated Gaussian", shape | ends


def _polynomial(x: Floats, y: Floats) -> Polynomial | None:
    for degree in range(3):
        polynomial, _ = Polynomial.fit(x, y, degree, full=True)
        if abs(polynomial(x) - y).max() < _TOLERANCE:
            return polynomial
    return None
