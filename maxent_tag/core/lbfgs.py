"""Limited-memory BFGS in the precision of its input, with OWL-QN for an L1 penalty."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import get_blas_funcs

from maxent_tag.arrays import Floats
from maxent_tag.core.settings import AT_PRECISION, Trace

_MEMORY = 8
_SUFFICIENT_DECREASE = 1e-4
_BACKTRACKS = 25


class _Pair(NamedTuple):
    """A step, the change in the gradient over it, and their dot product."""

    step: Floats
    change: Floats
    curvature: float


def minimise(
    function: Callable[[Floats], tuple[float, Floats]], x: Floats, curvature: Floats, trace: Trace
) -> Floats:
    """The minimum of function(x) + l1 · |x|₁. `curvature` guesses the Hessian's diagonal."""
    l1, inverse = trace.settings.l1, 1 / curvature

    def penalised(point: Floats) -> tuple[float, Floats]:
        smooth, slope = function(point)
        return smooth + (l1 and l1 * float(np.abs(point).sum(dtype=np.float64))), slope

    value, gradient = penalised(x)
    pairs: deque[_Pair] = deque(maxlen=_MEMORY)
    while not trace.reason:
        steepest = _pseudo_gradient(x, gradient, l1) if l1 else gradient
        if not steepest.any():
            trace.reason = "converged"
            break
        direction = _direction(steepest, pairs, inverse)
        if l1:
            direction[direction * steepest >= 0] = 0
            orthant = np.where(x != 0, np.sign(x), -np.sign(steepest))
        # With no history, expect the objective to fall by no more than its own size.
        size = 1.0 if pairs else min(1.0, (abs(value) + 1) / -float(direction @ steepest))
        for _ in range(_BACKTRACKS):
            moved = x + size * direction
            if l1:
                moved[moved * orthant < 0] = 0
            step = moved - x
            new_value, new_gradient = penalised(moved)
            if new_value < value + _SUFFICIENT_DECREASE * min(float(step @ steepest), 0):
                break
            size *= 0.4
        else:
            trace.reason = AT_PRECISION
            break
        change = new_gradient - gradient
        if (bend := float(step @ change)) > 0:
            pairs.append(_Pair(step, change, bend))
        x, value, gradient = moved, new_value, new_gradient
        trace.record(value)
    return x


def _pseudo_gradient(x: Floats, gradient: Floats, l1: float) -> Floats:
    """The slope of the penalised objective; at zero, the one-sided slope that descends, if any."""
    return np.where(x != 0, gradient + l1 * np.sign(x), gradient - gradient.clip(-l1, l1))


def _direction(gradient: Floats, pairs: Sequence[_Pair], inverse: Floats) -> Floats:
    """−H · gradient by the two-loop recursion, starting from a scaled diagonal for H."""
    add_scaled = get_blas_funcs("axpy", (gradient,))
    direction, shares = -gradient, []
    for step, change, curvature in reversed(pairs):
        shares.append(float(step @ direction) / curvature)
        direction = add_scaled(change, direction, a=-shares[-1])
    direction *= inverse
    if pairs:
        _, change, curvature = pairs[-1]
        direction *= curvature / float((change * inverse) @ change)
    for (step, change, curvature), share in zip(pairs, reversed(shares), strict=True):
        direction = add_scaled(step, direction, a=share - float(change @ direction) / curvature)
    return direction
