"""A string as an array of code points, with a hash of any span in constant time."""

import sys
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from maxent_tag.arrays import Ints, Keys, lazy, run_starts

# Saved models depend on these hashes: never change the constants.
_BASE = 0x9E3779B97F4A7C15
_INVERSE = pow(_BASE, -1, 1 << 64)
_KEPT_BITS = 17


def _powers(base: int, count: int) -> Keys:
    """base¹, base², ... modulo 2⁶⁴."""
    powers = np.full(count, base, np.uint64)
    return powers.cumprod(out=powers)


_kept_powers = cache(_powers)


def _powers_for(base: int, size: int) -> Keys:
    """More than `size` of them. Those of a very long text go when it does."""
    bits = size.bit_length()
    return _powers(base, size + 1) if bits > _KEPT_BITS else _kept_powers(base, 1 << bits)


def code_points(string: str) -> Ints:
    return np.frombuffer(string.encode("utf-32-le", "surrogatepass"), np.uint32)


def from_code_points(codes: Ints) -> str:
    return codes.astype(np.uint32, copy=False).tobytes().decode("utf-32-le", "surrogatepass")


class Text:
    """A string and its code points."""

    def __init__(self, string: str) -> None:
        self.string = string
        self.codes = code_points(string)

    @lazy
    def _sums_and_inverses(self) -> tuple[Keys, Keys]:
        size = len(self.codes)
        sums = np.zeros(size + 1, np.uint64)
        np.multiply(self.codes + 1, _powers_for(_BASE, size)[:size], out=sums[1:])
        return np.add.accumulate(sums, out=sums), _powers_for(_INVERSE, size)

    def hashes(self, start: Ints, end: Ints) -> Keys:
        """A uint64 for each span, equal for equal strings: Σ (code[start + k] + 1) · baseᵏ."""
        sums, inverses = self._sums_and_inverses
        return (sums.take(end) - sums.take(start)) * inverses.take(start)

    def slices(self, start: Ints, end: Ints) -> list[str]:
        string = self.string
        return [string[low:high] for low, high in zip(start.tolist(), end.tolist(), strict=True)]


class CharacterTable:
    """A number for each character, worked out when it is met: all of Unicode would take a second.

    entries: by code point, with 0 for a character that has not been met.
    """

    def __init__(self, entry: Callable[[str], int], dtype: type = np.uint32) -> None:
        self._entry = entry
        self.entries: Ints = np.zeros(sys.maxunicode + 1, dtype)

    def __call__(self, text: Text) -> Ints:
        return self.of_codes(text.codes)

    def of_codes(self, codes: Ints) -> Ints:
        found = self.entries.take(codes)
        if np.count_nonzero(found) == len(found):
            return found
        new = list(set(codes[found == 0].tolist()))
        self.entries[new] = [self._entry(chr(code)) for code in new]
        return self.entries.take(codes)


def laid_out(strings: Sequence[str]) -> tuple[Text, Ints, Ints]:
    """The strings joined into one text, with the start and end of each."""
    lengths = np.fromiter(map(len, strings), np.int64, len(strings))
    start = run_starts(lengths)
    return Text("".join(strings)), start, start + lengths


def hashing_matrix(lengths: Ints) -> Keys:
    """(longest, lengths) for `span_hashes`."""
    powers = np.append(np.uint64(1), _powers(_BASE, lengths.max() - 1))[:, None]
    return powers * (np.arange(len(powers))[:, None] < lengths)


def span_hashes(codes: Ints, matrix: Keys) -> Keys:
    """(codes − longest, lengths) what `Text.hashes` gives for spans of those lengths."""
    wide, longest = np.add(codes, 1, dtype=np.uint64), len(matrix)
    return np.ndarray((len(codes) - longest, longest), np.uint64, wide, 0, (8, 8)).dot(matrix)


def hash_strings(strings: Sequence[str]) -> Keys:
    """What `Text.hashes` gives for spans that spell these strings."""
    text, start, end = laid_out(strings)
    return text.hashes(start, end)
