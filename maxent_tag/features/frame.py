"""Named attributes of the items in a batch, and named links between items, made when first used.

Saved models refer to these by name. A released name never changes its meaning: add a new one.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from maxent_tag.arrays import Ints, Keys, lazy
from maxent_tag.corpus.batch import ROOT, Batch

# Where a link leads when it finds no item. Arrays have four more places, which these index.
NOTHING, BEFORE, AFTER = -4, -3, -2
_OUTSIDE = np.array([NOTHING, BEFORE, AFTER, ROOT])
_OUTSIDE_VALUES = _OUTSIDE.astype(np.uint32)
_OUTSIDE_NAMES = ("<none>", "<start>", "<end>", "<root>")

Path: TypeAlias = tuple[str, ...]
# Attributes, grouped by where they are read.
Places: TypeAlias = Sequence[tuple[Path | None, Sequence[str]]]


class Column:
    """A number for each item, and how to put an item's value in words."""

    __slots__ = ("show", "values")

    def __init__(self, values: Ints, show: Callable[[int], str]) -> None:
        self.values, self.show = values, show


def named(values: Ints, names: Sequence[str]) -> Column:
    return Column(values, lambda item: names[int(values[item])])


def capped(counts: Ints, most: int) -> Column:
    values = np.minimum(counts, most)
    return Column(values, lambda item: f"{values[item]}{'+' if values[item] == most else ''}")


class Bands:
    """Whole numbers from zero in ranges: Bands(0, 1, 3) has 0, 1-2 and 3+."""

    def __init__(self, *starts: int) -> None:
        self._band = np.arange(len(starts), dtype=np.uint32).repeat([*np.diff(starts), 1])
        self.names = [
            str(low) if high == low + 1 else f"{low}-{high - 1}" for low, high in pairwise(starts)
        ] + [f"{starts[-1]}+"]

    def __call__(self, counts: Ints) -> Column:
        return named(self._band.take(counts, mode="clip"), self.names)


def flags(values: Ints, names: Sequence[str]) -> Column:
    """Sets as bits: bit i stands for names[i]."""

    def show(item: int) -> str:
        return "+".join(n for i, n in enumerate(names) if int(values[item]) >> i & 1) or "none"

    return Column(values, show)


def padded(links: Ints) -> Ints:
    """Links that can be followed from outside too, and then stay there."""
    return np.concatenate((links, _OUTSIDE))


class attribute(lazy[Column]):
    """Declares a `Column` that templates may name."""


class link(lazy[Ints]):
    """Declares, for each item, another item that templates may go to. A frame's are `padded`."""


_names: Callable[[type], frozenset[str]] = cache(lambda kind: frozenset(dir(kind)))


class Frame:
    """The items of a batch at one stage of analysis. What it lacks, `base` has."""

    def __init__(self, batch: Batch, base: "Frame | None" = None) -> None:
        self.batch, self.base, self._names = batch, base, _names(type(self))
        # A later frame starts with all that was made before it.
        self.known: dict[str, Keys] = dict(base.known) if base else {}

    def values(self, name: str) -> Keys:
        """An attribute or a link of every item, then of the four places outside."""
        owner = self
        while name not in owner._names and owner.base:
            owner = owner.base
        if (found := owner.known.get(name)) is None:
            found = getattr(owner, name)
            if isinstance(found, Column):
                own, found = found.values, np.empty(len(found.values) + 4, np.uint32)
                found[:NOTHING], found[NOTHING:] = own, _OUTSIDE_VALUES
        self.known[name] = owner.known[name] = found
        return found

    def joined(self, names: Sequence[str]) -> Keys:
        """Several attributes, or several links, end to end."""
        known = self.known
        found = [known[name] if name in known else self.values(name) for name in names]
        return np.concatenate(found)

    def show(self, name: str, item: int) -> str:
        if self.base and name not in self._names:
            return self.base.show(name, item)
        return _OUTSIDE_NAMES[item] if item < 0 else getattr(self, name).show(item)

    def rows(self) -> "Rows":
        """A decision about each item."""
        return Rows(self, np.arange(len(self.batch)))


class Rows:
    """Decisions, each about one item of a frame. Subclasses add attributes and links of a row."""

    def __init__(self, frame: Frame, items: Ints) -> None:
        self.frame, self.items, self._names = frame, items, _names(type(self))
        self._reached: dict[Path, Ints] = {(): items}

    def __len__(self) -> int:
        return len(self.items)

    def part(self, rows: Ints | slice) -> "Rows":
        return Rows(self.frame, self.items[rows])

    def reach(self, path: Path) -> Ints:
        """The item that a path of links leads to from each row."""
        if (items := self._reached.get(path)) is None:
            step, before, known = path[-1], path[:-1], self.frame.known
            if not before and step in self._names:
                items = getattr(self, step)
            else:
                links = known[step] if step in known else self.frame.values(step)
                reached = self._reached
                items = links.take(reached[before] if before in reached else self.reach(before))
            self._reached[path] = items
        return items

    def gather(self, places: Places, out: Keys) -> None:
        """Fill a row of `out` for each attribute: of the item at the end of a path, or with no
        path, of the row itself."""
        frame, known, rows = self.frame, self.frame.known, iter(out)
        for path, names in places:
            if path is None:
                for name in names:
                    next(rows)[:] = getattr(self, name).values
                continue
            items = self.reach(path)
            for name in names:
                values = known[name] if name in known else frame.values(name)
                values.take(items, None, next(rows), "wrap")

    def show(self, name: str, path: Path | None, row: int) -> str:
        if path is None:
            return getattr(self, name).show(row)
        return self.frame.show(name, int(self.reach(path)[row]))
