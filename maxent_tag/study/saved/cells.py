"""The columns of tab-separated lines, with no Python object made for a cell that recurs."""

import numpy as np

from maxent_tag.arrays import Ints
from maxent_tag.corpus.batch import Labels

_TAB, _NEWLINE = b"\t\n"
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)
_MIXER, _HALF = np.uint64(0x9E3779B97F4A7C15), np.uint64(32)


class Cells:
    """width, initial: (lines,) how many cells each has, and its first byte."""

    def __init__(self, text: str) -> None:
        self._bytes = text.encode(errors="surrogatepass") + b" " * 8
        data = np.frombuffer(self._bytes, np.uint8)
        (ends,) = (data - np.uint8(_TAB) <= _NEWLINE - _TAB).nonzero()
        self._edges = np.append(-1, ends)
        after = np.flatnonzero(data[ends] == _NEWLINE) + 1
        self.width = np.diff(after, prepend=0)
        self._first = after - self.width
        self.initial = data[self._edges[self._first] + 1]
        self._eights = np.ndarray(len(data) - 7, "<u8", self._bytes, strides=(1,))

    def column(self, number: int, lines: Ints | slice = slice(None)) -> Labels:
        """Counted from 0. A line with too few cells gives ""."""
        width = self.width[lines]
        cell = self._first[lines] + np.minimum(number, width - 1)
        start = self._edges[cell] + 1
        size = (self._edges[cell + 1] - start) * (number < width)
        keys = self._eights[start] & _MASKS[size.clip(max=8)]
        keys = keys * _MIXER + size.astype(np.uint64)
        done, (long,) = 8, (size > 8).nonzero()
        while len(long):
            more = self._eights[start[long] + done] & _MASKS[(size[long] - done).clip(max=8)]
            keys[long] = (keys[long] ^ (keys[long] >> _HALF) ^ more) * _MIXER
            done += 8
            long = long[size[long] > done]
        ordered = np.sort(keys)
        distinct = ordered[np.append(True, ordered[1:] != ordered[:-1])[: len(keys)]]
        ids = distinct.searchsorted(keys)
        one = np.empty(len(distinct), np.int64)
        one[ids] = np.arange(len(ids))
        spans = zip(start[one].tolist(), (start + size)[one].tolist(), strict=True)
        joined = b"".join([self._bytes[low:high] + b"\n" for low, high in spans])
        return Labels(tuple(joined.decode(errors="surrogatepass").split("\n")[:-1]), ids)
