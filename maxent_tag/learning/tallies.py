"""Counting keys. They meet in the slots of a table, which is several times quicker than a sort."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Floats, Ints, Keys

_MIX = 0x9E3779B1


class Tally(NamedTuple):
    """Each distinct key, the row where it comes first, and how often it comes."""

    keys: Keys
    rows: Ints
    counts: Floats


def tallied(keys: Keys, rows: Ints, counts: Floats) -> Tally:
    parts: list[Tally] = []
    factor = _MIX
    while len(keys) or not parts:
        bits, places = len(keys).bit_length() + 1, np.arange(len(keys), dtype=np.int32)
        slots, table = (keys * factor >> 32 - bits).astype(np.intp), np.empty(1 << bits, np.int32)
        table[slots[::-1]] = places[::-1]
        owners = table.take(slots)
        same, (own,) = keys.take(owners) == keys, (owners == places).nonzero()
        parts.append(Tally(keys[own], rows[own], np.bincount(owners, counts * same)[own]))
        # A key that found another in its slot tries again.
        keys, rows, counts, factor = keys[~same], rows[~same], counts[~same], factor * _MIX % 2**32
    return _joined(parts)


def merged(tallies: Sequence[Tally]) -> Tally:
    return tallied(*_joined(tallies))


def _joined(tallies: Sequence[Tally]) -> Tally:
    return Tally(*map(np.concatenate, zip(*tallies, strict=True)))
