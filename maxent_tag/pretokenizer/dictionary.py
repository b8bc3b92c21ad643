"""The user's dictionary, and the search for its entries in a text."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain
from operator import sub

import numpy as np

from maxent_tag.arrays import Bools, Ints, Keys, lazy, ranges
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.names import OUTSIDE
from maxent_tag.corpus.text import (
    CharacterTable,
    Text,
    code_points,
    from_code_points,
    hashing_matrix,
    laid_out,
    span_hashes,
)
from maxent_tag.pretokenizer.patterns import Spans

# Products in the hashing of a text that counts as short.
_MOST_AT_ONCE = 100_000
# Fewer spans than this are sorted out sooner without NumPy.
_FEW = 200
_SPREAD = np.array(0xD6E8FEB86659FD93, np.uint64)


class Dictionary:
    """Words to keep whole, each with its tag or "", and words to split. It stores only hashes.

    Letter case and width do not count, but of Apple and apple the one spelt as in the text gives
    the tag. printed: the tag to print for one that is written otherwise, such as PROPN for ns.
    named: the type of name that a written tag stands for. apart: more to split, in parts.
    """

    def __init__(
        self,
        entries: Mapping[str, str],
        unwanted: Collection[str] = (),
        printed: Mapping[str, str] | None = None,
        named: Mapping[str, str] | None = None,
        apart: Iterable[Sequence[str]] = (),
    ) -> None:
        # Reversed, because a search finds the first of equals and the last entry counts.
        spelt, start, end = laid_out(list(entries)[::-1])
        text, tags = _folded(spelt), Labels.from_strings(list(entries.values())[::-1])
        names = tuple(filter(None, tags.names))
        self._written = names
        self._printed = [(printed or {}).get(name, name) for name in names]
        self._name_labels = [
            f"B-{named[name]}" if named and name in named else "" if tag == "PROPN" else OUTSIDE
            for name, tag in zip(names, self._printed, strict=True)
        ]
        ids = tags.ids_in(names)
        self._words, self._word_tags = _sorted(text.hashes(start, end), ids)
        self._spellings, self._spelling_tags = _sorted(spelt.hashes(start, end), ids)
        stems = end - start - 1
        self._prefixes = np.sort(text.hashes(start.repeat(stems), ranges(start + 1, stems)))
        self._lengths = set((end - start).tolist())
        # A word to split, folded, and where the user says to cut it.
        self._apart: dict[str, tuple[int, ...]] = {
            _folded(Text("".join(parts))).string: tuple(accumulate(map(len, parts[:-1])))
            for parts in apart
        }
        text, start, end = laid_out([*unwanted, *self._apart])
        self._unwanted = np.setdiff1d(_folded(text).hashes(start, end), self._words)

    def updated(self, later: "Dictionary") -> "Dictionary":
        """With the entries of another too, which count where both have a word."""
        new = object.__new__(Dictionary)
        new._written = tuple(dict.fromkeys(self._written + later._written))
        for name in ("_printed", "_name_labels"):
            parts = (zip(one._written, getattr(one, name), strict=True) for one in (self, later))
            setattr(new, name, list(dict(chain(*parts)).values()))
        ids = np.array([*map(new._written.index, later._written), -1])
        words, tags = self._words, self._word_tags
        if len(later._unwanted):
            gone = ranges(*_equals(words, later._unwanted))
            words, tags = np.delete(words, gone), np.delete(tags, gone)
        new._words, new._word_tags = _merged(words, tags, later._words, ids[later._word_tags])
        new._spellings, new._spelling_tags = _merged(
            self._spellings, self._spelling_tags, later._spellings, ids[later._spelling_tags]
        )
        places = self._prefixes.searchsorted(later._prefixes)
        new._prefixes = np.insert(self._prefixes, places, later._prefixes)
        new._lengths, new._apart = self._lengths | later._lengths, self._apart | later._apart
        unwanted = self._unwanted[_places(later._words, self._unwanted) < 0]
        new._unwanted = np.sort(np.append(unwanted, later._unwanted))
        return new

    def occurrences(self, text: Text) -> Spans:
        """Wherever an entry is, in a text that ends with a newline."""
        if not len(self._words):
            return Spans(*np.empty((2, 0), np.int64))
        lengths, longest = self._all_lengths
        if len(text.codes) * len(lengths) * longest > _MOST_AT_ONCE:
            return Spans(*np.concatenate(list(self._by_length(_folded(text))), axis=1))
        # In a short text it is quicker to hash every span that might be one, in one product.
        codes = _FOLDING.of_codes(code_points(text.string + "\n" * longest))
        hashes = span_hashes(codes, self._hashing)
        shift, is_used = self._sieve
        start, which = is_used.take((hashes * _SPREAD >> shift).view(np.int64)).nonzero()
        if len(start):
            hashes = hashes[start, which]
            is_entry = self._words.take(self._words.searchsorted(hashes), mode="clip") == hashes
            start, which = start[is_entry], which[is_entry]
        return Spans(start, start + lengths.take(which))

    @lazy
    def _sieve(self) -> tuple[Keys, Bools]:
        """Which top bits the entries' hashes have. That rules out most spans without a search."""
        bits = len(self._words).bit_length() + 4
        shift, is_used = np.array(64 - bits, np.uint64), np.zeros(1 << bits, bool)
        is_used[(self._words * _SPREAD >> shift).view(np.int64)] = True
        return shift, is_used

    @lazy
    def _all_lengths(self) -> tuple[Ints, int]:
        return np.array(sorted(self._lengths)), max(self._lengths)

    @lazy
    def _hashing(self) -> Keys:
        return hashing_matrix(self._all_lengths[0])

    def _by_length(self, text: Text) -> Iterator[Ints]:
        """(2, entries) for each length. A place drops out when no entry goes on so."""
        size = len(text.codes)
        start, length = np.arange(size - 1), 1
        yield np.empty((2, 0), np.int64)
        while len(start):
            hashes = text.hashes(start, start + length)
            found = start[_places(self._words, hashes) >= 0]
            yield np.stack([found, found + length])
            length += 1
            start = start[(_places(self._prefixes, hashes) >= 0) & (start + length < size)]

    def tags(self, words: Batch) -> Labels:
        """The part of speech that each word's entry gives it, or -1."""
        written = self.written_tags(words)
        names = tuple(dict.fromkeys(self._printed))
        ids = np.array([*map(names.index, self._printed), -1])
        return Labels(names, ids[written.ids])

    def names(self, words: Batch) -> Labels:
        """B-TYPE for a word that its entry makes a name, and O for one that is none by itself.

        -1 where the entry has no tag, or says only that the word is a proper noun.
        """
        labels = tuple(dict.fromkeys(filter(None, self._name_labels)))
        ids = Labels(tuple(self._name_labels), self.written_tags(words).ids).ids_in(labels)
        return Labels(labels, ids)

    def written_tags(self, words: Batch) -> Labels:
        """The tag of each word's entry as the user wrote it, such as ns or 地名, or -1."""
        places = _places(self._words, _folded(words.text).hashes(words.start, words.end))
        listed = np.flatnonzero(places >= 0)
        places[listed] = self._word_tags[places[listed]]
        exact = _places(self._spellings, words.text.hashes(words.start[listed], words.end[listed]))
        places[listed[exact >= 0]] = self._spelling_tags[exact[exact >= 0]]
        return Labels(self._written, places)

    def rejects(self, words: Batch) -> Bools:
        if not len(self._unwanted):
            return np.zeros(len(words), bool)
        return _places(self._unwanted, _folded(words.text).hashes(words.start, words.end)) >= 0

    def rejects_any(self, words: Sequence[str]) -> bool:
        if not len(self._unwanted):
            return False
        text, start, end = laid_out(words)
        return bool((_places(self._unwanted, _folded(text).hashes(start, end)) >= 0).any())

    def cuts(self, text: Text, start: Ints, end: Ints) -> list[int]:
        """The offsets at which the user has said to cut these rejected words."""
        words = zip(start.tolist(), _folded(text).slices(start, end), strict=True)
        return [low + cut for low, word in words for cut in self._apart.get(word, ())]


def longest_first(start: Ints, end: Ints) -> Spans:
    """Spans that do not overlap: the longest first, and among equals the leftmost."""
    if len(start) < _FEW:
        return _longest_of_few(start.tolist(), end.tolist())
    order = start.argsort(kind="stable")
    start, end = start[order], end[order]
    taken, lengths = np.zeros(end.max(), bool), end - start
    found = []
    for length in sorted(set(lengths.tolist()), reverse=True):
        own = start[lengths == length]
        # What is taken is no shorter than these, so it cannot hide between their ends.
        own = _leftmost(own[~taken[own] & ~taken[own + length - 1]], length)
        taken[own[:, None] + np.arange(length)] = True
        found.append((own, own + length))
    return Spans(*np.concatenate(found, axis=1))


def _longest_of_few(start: list[int], end: list[int]) -> Spans:
    taken = bytearray(max(end, default=0))
    kept: list[int] = []
    for _, low, high in sorted(zip(map(sub, start, end), start, end, strict=True)):
        if not (taken[low] or taken[high - 1]):
            taken[low:high] = b"\1" * (high - low)
            kept += low, high
    edges = np.array(kept, np.intp)
    return Spans(edges[::2], edges[1::2])


def _equals(known: Keys, keys: Keys) -> tuple[Ints, Ints]:
    """Where each key is in the sorted array, and how many times."""
    first = known.searchsorted(keys)
    return first, known.searchsorted(keys, "right") - first


def _merged(keys: Keys, values: Ints, later: Keys, later_values: Ints) -> tuple[Keys, Ints]:
    """Both in order, and a later key before its equals."""
    places = keys.searchsorted(later)
    return np.insert(keys, places, later), np.insert(values, places, later_values)


def _sorted(keys: Keys, values: Ints) -> tuple[Keys, Ints]:
    order = keys.argsort(kind="stable")
    return keys[order], values[order]


def _folded(text: Text) -> Text:
    """As long as the text, in one letter case and one width, and with one kind of space."""
    return Text(from_code_points(_FOLDING(text)))


def _fold(character: str) -> int:
    if unicodedata.category(character) == "Zs":
        return ord(" ")
    kind, _, code = unicodedata.decomposition(character).partition(" ")
    if kind in ("<wide>", "<narrow>"):
        character = chr(int(code, 16))
    return next(ord(c) for c in (character.casefold(), character.lower(), character) if len(c) == 1)


_FOLDING = CharacterTable(_fold)


def _places(known: Keys, keys: Keys) -> Ints:
    """The index of each key in the sorted array, or -1."""
    if not len(known):
        return np.full(len(keys), -1)
    order = keys.argsort()  # Searching in order keeps a large array in the cache.
    places = np.empty(len(keys), np.int64)
    places[order] = known.searchsorted(keys[order])
    return np.where(known.take(places, mode="clip") == keys, places, -1)


def _leftmost(start: Ints, length: int) -> Ints:
    """Drop each span that overlaps an earlier one that stays: 哈哈 is twice in 哈哈哈哈哈."""
    keep = np.ones(len(start), bool)
    free = 0
    for span in np.flatnonzero(np.diff(start) < length).tolist():
        if keep[span]:
            free = start[span] + length
        keep[span + 1] = start[span + 1] >= free
    return start[keep]
