"""A row of bytes for each of a fixed set of strings, found by a perfect hash."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from maxent_tag.archive import Dump, Section
from maxent_tag.arrays import Ints, Keys, lazy, run_starts

ROW_BYTES = 8
# At most this share of the slots is filled. Past it, the last buckets take long to place.
LOAD = 0.93

_SLOTS_A_BUCKET = 4
_FEWEST_BITS = 6
_SPREAD = 0xD1342543DE82EF95


def _factors(pilots: Ints) -> Keys:
    return (2 * pilots.astype(np.uint64) + np.uint64(1)) * np.uint64(_SPREAD)


def _shift(size: int) -> Keys:
    """What leaves a hash's top bits as a number below `size`, a power of two."""
    return np.array(65 - size.bit_length(), np.uint64)


@dataclass(frozen=True, eq=False)
class StringTable:
    """A hash's top bits pick a bucket, whose pilot sends each of its strings to a slot of its own.

    It is stored as it is used, so loading builds nothing.
    checks: (slots,) the hash of each slot's string, or its last 16 bits. With those, one unknown
    string in 65,536 is taken for a known one.
    rows: (slots, ROW_BYTES) zeros in an empty slot. Slot 0 is always empty.
    """

    pilots: Ints
    checks: Keys
    rows: Ints

    @classmethod
    def build(cls, hashes: Keys, rows: Ints, *, exact: bool) -> Self:
        """hashes: all different. exact: keep the whole of each."""
        bits = max(int(len(hashes) / LOAD).bit_length(), _FEWEST_BITS)
        while not (placed := _placed(hashes, 1 << bits)):
            bits += 1
        pilots, slots = placed
        checks = np.zeros(1 << bits, np.uint64 if exact else np.uint16)
        table = np.zeros((1 << bits, ROW_BYTES), np.int8)
        checks[slots], table[slots] = hashes.astype(checks.dtype), rows
        return cls(pilots, checks, table)

    @lazy
    def _parts(self) -> tuple[Keys, Keys, Keys, Keys]:
        whole_rows = self.rows.view(np.int64).ravel()
        return _shift(len(self.pilots)), _factors(self.pilots), _shift(len(self.rows)), whole_rows

    def __call__(self, hashes: Keys) -> Ints:
        """The row of each string as one int64; 0 for an unknown string."""
        bucket_shift, factors, slot_shift, rows = self._parts
        mixed = factors.take((hashes >> bucket_shift).view(np.int64))
        mixed *= hashes
        mixed >>= slot_shift
        slots = mixed.view(np.int64)
        slots *= self.checks.take(slots) == hashes.astype(self.checks.dtype)
        return rows.take(slots)

    def entries(self) -> tuple[Keys, Ints]:
        """The checks and rows of the strings that it has."""
        slots = np.flatnonzero(self.rows.any(axis=1))
        return self.checks[slots], self.rows[slots]

    def dump(self) -> Dump:
        arrays = {"pilots": self.pilots, "checks": self.checks, "rows": self.rows}
        return Dump({"exact": self.checks.dtype == np.uint64}, arrays)

    @classmethod
    def restore(cls, section: Section) -> Self:
        checks = section.array("checks", np.uint64 if section.field("exact", bool) else "u2", None)
        size = len(checks)
        section.require(size.bit_count() == 1 and size >> _FEWEST_BITS, "checks")
        pilots = section.array("pilots", np.uint16, size // _SLOTS_A_BUCKET)
        return cls(pilots, checks, section.array("rows", np.int8, size, ROW_BYTES))


def _placed(hashes: Keys, size: int) -> tuple[Ints, Ints] | None:
    """Each bucket's pilot and each string's slot, or None if some bucket finds no room.

    The fullest buckets go first. All those of one size try a pilot together.
    """
    pilots, slots = np.zeros(size // _SLOTS_A_BUCKET, np.uint16), np.zeros(len(hashes), np.intp)
    order = hashes.argsort()
    sizes = np.bincount((hashes >> _shift(len(pilots))).view(np.int64), minlength=len(pilots))
    first, factors, shift = run_starts(sizes), _factors(np.arange(1 << 16)), _shift(size)
    is_free, claims = np.arange(size) > 0, np.empty(size, np.int32)
    for members in range(sizes.max(), 0, -1):
        (waiting,) = (sizes == members).nonzero()
        strings = order[first[waiting] + np.arange(members)[:, None]]
        own = hashes[strings]
        for pilot, factor in enumerate(factors):
            if not len(waiting):
                break
            wanted = (own * factor >> shift).view(np.int64)
            (fitting,) = is_free.take(wanted).all(axis=0).nonzero()
            if not len(fitting):
                continue
            wanted, claimants = wanted[:, fitting], strings[:, fitting]
            claims[wanted] = claimants
            won = (claims.take(wanted) == claimants).all(axis=0)
            is_free[wanted[:, won]], slots[claimants[:, won]] = False, wanted[:, won]
            pilots[waiting[fitting[won]]] = pilot
            left = np.delete(np.arange(len(waiting)), fitting[won])
            waiting, strings, own = waiting[left], strings.take(left, 1), own.take(left, 1)
        if len(waiting):
            return None
    return pilots, slots
