"""Names for array types, and helpers for runs of items laid end to end in one flat array."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# The names tell the reader what an array holds; widths vary, so the checker is not told.
Bools: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[Any]
Ints: TypeAlias = NDArray[Any]
Keys: TypeAlias = NDArray[Any]


def run_starts(lengths: Ints) -> Ints:
    """Where each run begins: lengths [2, 3, 1] give [0, 2, 5]."""
    return lengths.cumsum() - lengths


def run_numbers(lengths: Ints) -> Ints:
    """The run of each item: lengths [2, 3] give [0, 0, 1, 1, 1]."""
    return np.arange(len(lengths)).repeat(lengths)


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """Ranges laid end to end: starts [7, 2] and lengths [2, 3] give [7, 8, 2, 3, 4]."""
    return np.arange(lengths.sum()) + (starts - run_starts(lengths)).repeat(lengths)


def run_slices(lengths: Ints, size: int) -> Iterator[slice]:
    """Cover the runs in order with slices that hold about `size` items each."""
    edges = np.flatnonzero(np.diff(run_starts(lengths) // size, prepend=-1)).tolist()
    return (slice(low, high) for low, high in pairwise([*edges, len(lengths)]))


def numbered(items: Sequence[Any]) -> tuple[list[Any], Ints]:
    """The distinct items in order of appearance, and each item's place among them."""
    number = {item: index for index, item in enumerate(dict.fromkeys(items))}
    return list(number), np.fromiter(map(number.__getitem__, items), np.int64, len(items))
