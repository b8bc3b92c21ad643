"""From 32-bit feature keys to rows of weights."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from maxent_tag.archive import Dump, Section
from maxent_tag.arrays import Ints, Keys, run_starts

_SPREAD = np.uint64(0xD6E8FEB86659FD93)
_FEWEST_BITS = 8
_MOST_BITS = 28
_MOST_TEMPLATE_BITS = 23


def short_keys(hashes: Keys) -> Keys:
    """32-bit keys from the 64-bit hashes of strings."""
    return ((hashes ^ hashes >> 29) * _SPREAD >> 32).astype(np.uint32)


class KeyIndex:
    """Row i belongs to keys[i]. Any other key gets a row past the last: gather with mode="clip".

    A key's top bits pick a slot, which holds [the key's other bits | row | contested]. One gather
    and one XOR thus both check the key and give the row. Where keys share a slot the earliest
    keeps it, so list the commonest first; the rest are found by binary search.
    """

    def __init__(self, keys: Keys) -> None:
        self.keys, self.size = keys, len(keys)
        # Under half of the slots are used, which leaves the entry a bit for `contested`.
        self._bits = bits = max((2 * self.size + 1).bit_length(), _FEWEST_BITS)
        slots = (keys >> (32 - bits)).astype(np.intp)
        entries = keys << bits | np.arange(0, 2 * self.size, 2, dtype=np.uint32)
        self._table = np.full(1 << bits, 2 * self.size, np.uint32)
        self._table[slots[::-1]] = entries[::-1]
        (displaced,) = (self._table.take(slots) != entries).nonzero()
        self._table[slots[displaced]] |= 1
        # The last pair ends every search, and stands for no key.
        pairs = np.sort(keys[displaced].astype(np.uint64) << 32 | displaced.astype(np.uint64))
        pairs = np.append(pairs, np.uint64(0xFFFFFFFF << 32 | self.size))
        self._displaced_keys = (pairs >> 32).astype(np.uint32)
        self._displaced_rows = pairs.astype(np.uint32)

    def __reduce__(self) -> tuple[type, tuple[Keys]]:
        return KeyIndex, (self.keys,)

    def rows(self, keys: Keys, templates: slice = slice(None)) -> Ints:
        """A key has the same row whatever template it comes from."""
        flat = keys.ravel()
        found = self._table.take(flat >> (32 - self._bits))
        found ^= flat << self._bits
        (retry,) = ((found >> self._bits > 0) & (found & 1 > 0)).nonzero()
        found >>= 1
        if len(retry):
            wanted = flat.take(retry)
            place = self._displaced_keys.searchsorted(wanted)
            there = self._displaced_keys.take(place) == wanted
            found[retry[there]] = self._displaced_rows.take(place[there])
        return found.reshape(keys.shape)

    def dump(self) -> Dump:
        return Dump({}, {"keys": self.keys})

    @classmethod
    def restore(cls, section: Section) -> Self:
        keys = section.array("keys", np.uint32, None)
        section.require(len(keys) < 1 << _MOST_BITS, "keys")
        return cls(keys)


class HashedIndex:
    """Each template has 2^bits rows of its own, and a key's top bits pick one.

    Arcs have too many features to list, so some share a weight. A template's rows lie together,
    and so stay in the cache while a batch looks them up.
    """

    def __init__(self, bits: Sequence[int]) -> None:
        self.bits = np.array(bits, np.uint8)
        sizes = 1 << self.bits.astype(np.intp)
        self.size = int(sizes.sum())
        self._shifts = (32 - self.bits).astype(np.uint32)[:, None]
        self._starts = run_starts(sizes).astype(np.uint32)[:, None]

    def rows(self, keys: Keys, templates: slice = slice(None)) -> Ints:
        """keys: (templates, rows)"""
        found = keys >> self._shifts[templates]
        found += self._starts[templates]
        return found

    def rows_of(self, template: int) -> slice:
        start = int(self._starts[template, 0])
        return slice(start, start + (1 << int(self.bits[template])))

    def dump(self) -> Dump:
        return Dump({}, {"bits": self.bits})

    @classmethod
    def restore(cls, section: Section, templates: int) -> Self:
        bits = section.array("bits", np.uint8, templates)
        section.require(((bits > 0) & (bits <= _MOST_TEMPLATE_BITS)).all(), "bits")
        return cls(bits.tolist())
