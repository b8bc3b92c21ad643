"""Entropy and its relatives.

A distribution is an array of probabilities or counts, or a mapping from outcomes to them; it is
scaled to sum to 1. A joint distribution has a row for each x and a column for each y, or maps
pairs (x, y).
"""

import math
from collections.abc import Iterable, Iterator, Mapping, ValuesView
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from maxent_tag.arrays import Floats, Ints, numbered
from maxent_tag.errors import DataError, SettingError

Weights: TypeAlias = ArrayLike | Iterable[float] | Mapping[Any, float]


def nats_per_unit(base: float) -> float:
    if not 1 < base < math.inf:
        raise SettingError(f"the base must be a number above 1, not {base:g}. Use 2 for bits.")
    return math.log(base)


def self_information(p: ArrayLike, base: float = 2) -> Any:
    """−log p, of one probability or of each in an array. It is infinite where p is 0."""
    values = _numbers(p)
    if (values > 1).any():
        raise DataError("a probability cannot be above 1.")
    with np.errstate(divide="ignore"):
        information = 0.0 - np.log(values) / nats_per_unit(base)
    return information if information.ndim else float(information)


def entropy(p: Weights, base: float = 2) -> float:
    """H(X) = −Σ p log p, where 0 log 0 = 0."""
    shares = _shares(p)
    shares = shares[shares > 0]
    return _in_base(-shares @ np.log(shares), base)


def joint_entropy(joint: Weights, base: float = 2) -> float:
    """H(X, Y) = −Σ p(x, y) log p(x, y)."""
    return entropy(_cells(joint)[0], base)


def conditional_entropy(joint: Weights, base: float = 2) -> float:
    """H(Y | X) = −Σ p(x, y) log p(y | x)."""
    p, x, _ = _cells(joint)
    return _in_base(-p @ np.log(p / np.bincount(x, p)[x]), base)


def mutual_information(joint: Weights, base: float = 2) -> float:
    """I(X; Y) = Σ p(x, y) log(p(y | x) / p(y))."""
    p, x, y = _cells(joint)
    return _in_base(p @ (np.log(p / np.bincount(x, p)[x]) - np.log(np.bincount(y, p)[y])), base)


def relative_entropy(p: Weights, q: Weights, base: float = 2) -> float:
    """D(p ‖ q) = Σ p log(p / q), where 0 log(0 / q) = 0 and p log(p / 0) = ∞."""
    return _divergence(*_side_by_side(p, q), base)


def jensen_shannon(p: Weights, q: Weights, base: float = 2) -> float:
    """½ D(p ‖ m) + ½ D(q ‖ m), where m = (p + q) / 2. It is symmetric, and at most one bit."""
    first, second = _side_by_side(p, q)
    mean = (first + second) / 2
    return (_divergence(first, mean, base) + _divergence(second, mean, base)) / 2


def _side_by_side(p: Weights, q: Weights) -> tuple[Floats, Floats]:
    if isinstance(p, Mapping) != isinstance(q, Mapping):
        raise DataError("p and q must both be mappings, or both be arrays.")
    if isinstance(p, Mapping) and isinstance(q, Mapping):
        outcomes = {**p, **q}
        p, q = [p.get(key, 0) for key in outcomes], [q.get(key, 0) for key in outcomes]
    first, second = _shares(p), _shares(q)
    if first.shape != second.shape:
        raise DataError(f"p has shape {first.shape} and q {second.shape}. They must be the same.")
    return first, second


def _divergence(first: Floats, second: Floats, base: float) -> float:
    first, second = first[first > 0], second[first > 0]
    with np.errstate(divide="ignore"):
        return _in_base(first @ (np.log(first) - np.log(second)), base)


def _in_base(nats: float | Floats, base: float) -> float:
    # Rounding can leave a true zero just below it.
    return max(0.0, float(nats)) / nats_per_unit(base)


def _numbers(values: object) -> Floats:
    try:
        array = np.asarray(values, float)
    except (TypeError, ValueError):
        raise DataError("probabilities and counts must be numbers, in rows of one size.") from None
    if not (np.isfinite(array) & (array >= 0)).all():
        raise DataError("probabilities and counts must be finite, and not negative.")
    return array


def _shares(weights: Weights) -> Floats:
    given = weights.values() if isinstance(weights, Mapping) else weights
    array = _numbers(list(given) if isinstance(given, Iterator | ValuesView) else given)
    if not array.ndim or not array.any():
        raise DataError("a distribution needs a weight for each outcome, and one above 0.")
    array = array / array.max()  # The sum could overflow.
    return array / array.sum()


def _cells(joint: Weights) -> tuple[Floats, Ints, Ints]:
    """The probability, row and column of each pair that can occur."""
    p = _shares(joint)
    if isinstance(joint, Mapping):
        if all(isinstance(pair, tuple) and len(pair) == 2 for pair in joint):
            x, y = (numbered(side)[1][p > 0] for side in zip(*joint, strict=True))
            return p[p > 0], x, y
    elif p.ndim == 2:
        x, y = p.nonzero()
        return p[x, y], x, y
    raise DataError("a joint distribution is a table of rows and columns, or maps pairs (x, y).")
