"""Names for array types, and helpers for runs of items laid end to end in one flat array."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

# The names tell the reader what an array holds; widths vary, so the checker is not told.
Bools: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[Any]
Ints: TypeAlias = NDArray[Any]
Keys: TypeAlias = NDArray[Any]

Value = TypeVar("Value")


class lazy(Generic[Value]):
    """`cached_property` without its lock, which is slow, and which a forked child may find held."""

    def __init__(self, make: Callable[[Any], Value]) -> None:
        self._make, self._name, self.__doc__ = make, make.__name__, make.__doc__

    def __get__(self, owner: object, kind: type | None = None) -> Value:
        if owner is None:
            return self  # type: ignore[return-value]
        value = owner.__dict__[self._name] = self._make(owner)
        return value


def run_starts(lengths: Ints) -> Ints:
    """Where each run begins: lengths [2, 3, 1] give [0, 2, 5]."""
    return np.add.accumulate(lengths) - lengths


def run_lengths(starts: Ints, total: int) -> Ints:
    """The inverse of `run_starts`: starts [0, 2, 5] and a total of 6 give [2, 3, 1]."""
    lengths = -starts
    lengths[:-1] += starts[1:]
    lengths[-1:] += total
    return lengths


def run_numbers(lengths: Ints) -> Ints:
    """The run of each item: lengths [2, 3] give [0, 0, 1, 1, 1]."""
    return np.arange(len(lengths)).repeat(lengths)


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """Ranges laid end to end: starts [7, 2] and lengths [2, 3] give [7, 8, 2, 3, 4]."""
    shifts = (starts - run_starts(lengths)).repeat(lengths)
    return np.arange(len(shifts)) + shifts


def run_slices(lengths: Ints, size: int) -> Iterator[slice]:
    """Cover the runs in order with slices that hold about `size` items each."""
    starts = run_starts(lengths)
    if len(starts) and starts[-1] < size:
        return iter([slice(0, len(starts))])
    edges = np.flatnonzero(np.diff(starts // size, prepend=-1)).tolist()
    return (slice(low, high) for low, high in pairwise([*edges, len(lengths)]))


def numbered(items: Sequence[Any]) -> tuple[list[Any], Ints]:
    """The distinct items in order of appearance, and each item's place among them."""
    number = {item: index for index, item in enumerate(dict.fromkeys(items))}
    return list(number), np.fromiter(map(number.__getitem__, items), np.int64, len(items))
