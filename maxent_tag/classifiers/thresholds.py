"""Numbers as indicator features, value > t, so that a model can bend where the data does."""

from collections.abc import Sequence
from numbers import Integral
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from maxent_tag.arrays import Floats, Ints, ranges, run_starts
from maxent_tag.classifiers.event_files import Entries
from maxent_tag.errors import SettingError

MOST_THRESHOLDS = 1000


class Thresholds(NamedTuple):
    """Indicator i is `column owners[i] > cuts[i]`. They are sorted by owner, then by cut."""

    owners: Ints
    cuts: Floats

    @classmethod
    def at_quantiles(cls, entries: Entries, count: int) -> "Thresholds":
        """Cut each column at the quantiles 1 / (count + 1), ..., count / (count + 1).

        No value exceeds the largest, so a cut there moves down to the next largest. A cut that
        would divide the values as an earlier one does is left out.
        """
        check_count(count)
        ordered = np.sort(_pairs(entries.columns, entries.values))
        values = ordered.imag
        owners, sizes = np.unique(ordered.real.astype(np.int64), return_counts=True)
        first = run_starts(sizes)
        varies = values[first] < values[first + sizes - 1]
        owners, sizes, first = owners[varies], sizes[varies, None], first[varies, None]
        steps, rest = np.divmod((sizes - 1) * np.arange(1, count + 1), count + 1)
        low, high = values[first + steps], values[first + steps + 1]
        cuts = low + (high - low) * rest / (count + 1)
        runner_up = values[ordered.searchsorted(ordered[first + sizes - 1]) - 1]
        cuts = np.where(low > runner_up, runner_up, cuts)
        useful = np.diff(np.minimum(low, runner_up), prepend=-np.inf) > 0
        return cls(owners.repeat(useful.sum(axis=1)), cuts[useful])

    def indicators(self, entries: Entries, columns: int) -> Entries:
        """Each entry becomes 1 in its own column, and in `columns + i` for each i that holds.

        The first stands for the values below every cut, and tells them from a missing value.
        """
        first = self.owners.searchsorted(entries.columns)
        ends = _pairs(self.owners, self.cuts).searchsorted(_pairs(entries.columns, entries.values))
        counts = ends - first + 1
        fired = ranges(columns + first - 1, counts)
        fired[run_starts(counts)] = entries.columns
        sizes = np.bincount(entries.rows, counts, len(entries.sizes)).astype(np.int64)
        return Entries(sizes, fired, np.ones(len(fired)))

    def describe(self, cut: int, names: Sequence[str]) -> str:
        return f"{names[self.owners[cut]]} > {self.cuts[cut]:.10g}"


def check_count(count: int) -> None:
    if not isinstance(count, Integral) or not 1 <= count <= MOST_THRESHOLDS:
        cure = f"Give a whole number from 1 to {MOST_THRESHOLDS}."
        raise SettingError(f"thresholds is {count!r}. {cure}")


def _pairs(columns: Ints, values: Floats) -> NDArray:
    """Complex numbers sort by their real part and then by their imaginary one."""
    return columns + 1j * values
