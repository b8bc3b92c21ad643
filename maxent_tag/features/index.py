"""From 32-bit feature keys to rows of weights."""

from collections.abc import Sequence
from itertools import count, cycle, islice, pairwise
from typing import Self

import numpy as np

from maxent_tag.archive import Dump, Section
from maxent_tag.arrays import Ints, Keys, lazy, run_starts

# NumPy takes arrays faster than it does scalars.
_SPREAD, _FOLD, _HALF = (np.array(value, np.uint64) for value in (0xD6E8FEB86659FD93, 29, 32))
_FEWEST_BITS = 8
_MOST_EVICTIONS = 200
_KEYS_AT_ONCE = 8192
_SCANS, _MOST_SCANNED, _SCAN_BITS = 8, 8000, 19
_MOST_BITS = 28
_MOST_TEMPLATE_BITS = 23


def short_keys(hashes: Keys) -> Keys:
    """32-bit keys from the 64-bit hashes of strings."""
    return ((hashes ^ hashes >> _FOLD) * _SPREAD >> _HALF).astype(np.uint32)


class _Slots:
    """A key times an odd factor is still that key's alone, and its top bits pick a slot.

    The slot holds [the other bits | row], so one gather and one XOR both check the key and give
    the row. A wrong key leaves high bits set, and an empty slot holds the row past the last.
    """

    def __init__(self, bits: int, seed: int, size: int) -> None:
        factor = pow(int(_SPREAD), seed, 1 << 64) >> 32 | 1
        self._factor, self._shift, self._lifted, self._mask = (
            np.array(value, np.uint32)
            for value in (factor, 32 - bits, factor << bits & 0xFFFFFFFF, (1 << bits) - 1)
        )
        self._table, self._size = np.full(1 << bits, size, np.uint32), size

    def entries(self, keys: Keys) -> Keys:
        return self._table.take(keys * self._factor >> self._shift)

    def rows(self, keys: Keys, entries: Keys) -> Ints:
        return keys * self._lifted ^ entries

    def put(self, keys: Keys, rows: Ints) -> Ints:
        """Returns the rows that were evicted, or that lost their slot to another of these."""
        slots = (keys * self._factor >> self._shift).astype(np.intp)
        entries, before = keys * self._lifted | rows, self._table.take(slots)
        self._table[slots] = entries
        lost = self._table.take(slots) != entries
        before &= self._mask
        return np.concatenate((rows.compress(lost), before.compress((before < self._size) & ~lost)))


class _Cuckoo:
    """A key lies in one of two tables, so a look-up is at most two gathers.

    Earlier keys mostly lie in the first.
    """

    def __init__(self, every: Keys) -> None:
        size = len(every)
        self._limit, bits = np.array(size, np.uint32), max(size.bit_length(), _FEWEST_BITS)
        # Of the keys that want one slot, the last to be put there gets it.
        rows = np.arange(size, dtype=np.uint32)[::-1]
        for attempt in count():
            self._first = _Slots(bits + 1, 2 * attempt + 1, size)
            self._second = _Slots(bits, 2 * attempt + 2, size)
            if self._settled(every, rows):
                break
            # Other factors will do, unless a key is there three times.
            rows = np.sort(np.unique(every, return_index=True)[1]).astype(np.uint32)[::-1]

    def _settled(self, every: Keys, rows: Ints) -> bool:
        for slots in islice(cycle((self._first, self._second)), _MOST_EVICTIONS):
            # In pieces, so that a slot is still in the cache when it is read back.
            parts = (rows[low : low + _KEYS_AT_ONCE] for low in range(0, len(rows), _KEYS_AT_ONCE))
            rows = np.concatenate([rows[:0], *(slots.put(every.take(own), own) for own in parts)])
            if not len(rows):
                return True
        return False

    def rows(self, keys: Keys) -> Ints:
        found = self._first.rows(keys, entries := self._first.entries(keys))
        # A key lies in the second table only if another has its slot in the first.
        (missed,) = ((found >= self._limit) & (entries != self._limit)).nonzero()
        keys = keys.take(missed)
        found[missed] = self._second.rows(keys, self._second.entries(keys))
        return found


def _scanned(every: Keys, keys: Keys) -> Ints:
    """The same rows with no tables, by one pass over all keys."""
    wanted = np.zeros(1 << _SCAN_BITS, bool)
    wanted[keys >> 32 - _SCAN_BITS] = True
    (near,) = wanted.take(every >> 32 - _SCAN_BITS).nonzero()
    near = near[::-1]
    rows = dict(zip(every.take(near).tolist(), near.tolist(), strict=True))
    return np.array([rows.get(key, len(every)) for key in keys.tolist()], np.uint32)


class KeyIndex:
    """Row i belongs to keys[i]. Any other key gets a row past the last: gather with mode="clip".

    List the commonest keys first. The tables take as long to build as a dozen scans, so the first
    few small look-ups, which are all that one sentence makes, do without them.
    """

    # No template has rows of its own.
    parts: Sequence[slice] = ()

    def __init__(self, keys: Keys) -> None:
        self.keys, self.size = keys, len(keys)
        self._scans_left = _SCANS

    def __reduce__(self) -> tuple[type, tuple[Keys]]:
        return KeyIndex, (self.keys,)

    @lazy
    def _tables(self) -> _Cuckoo:
        self._scans_left = 0
        return _Cuckoo(self.keys)

    def rows(self, keys: Keys, templates: slice = slice(None)) -> Ints:
        """A key has the same row whatever template it comes from."""
        if self._scans_left > 0 and keys.size <= _MOST_SCANNED:
            self._scans_left -= 1
            return _scanned(self.keys, keys.ravel()).reshape(keys.shape)
        return self._tables.rows(keys.ravel()).reshape(keys.shape)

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
    in one of `parts`, and so stay in the cache while a batch looks them up.
    """

    def __init__(self, bits: Sequence[int]) -> None:
        self.bits = np.array(bits, np.uint8)
        sizes = 1 << self.bits.astype(np.intp)
        self.size = int(sizes.sum())
        self._shifts = (32 - self.bits).astype(np.uint32)[:, None]
        self._starts = run_starts(sizes).astype(np.uint32)[:, None]
        self.parts = [slice(*ends) for ends in pairwise([0, *sizes.cumsum().tolist()])]

    def rows(self, keys: Keys, templates: slice = slice(None)) -> Ints:
        """keys: (templates, rows)"""
        found = keys >> self._shifts[templates]
        found += self._starts[templates]
        return found

    def dump(self) -> Dump:
        return Dump({"hashed": True}, {"bits": self.bits})

    @classmethod
    def restore(cls, section: Section, templates: int) -> Self:
        bits = section.array("bits", np.uint8, templates)
        section.require(((bits > 0) & (bits <= _MOST_TEMPLATE_BITS)).all(), "bits")
        return cls(bits.tolist())
