"""The user's dictionary, and the search for its entries in a text."""

import unicodedata
from collections.abc import Collection, Iterator, Mapping

import numpy as np

from maxent_tag.arrays import Bools, Ints, Keys, ranges
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.names import OUTSIDE
from maxent_tag.corpus.text import CharacterTable, Text, from_code_points, laid_out
from maxent_tag.pretokenizer.patterns import Spans


class Dictionary:
    """Words to keep whole, each with its tag or "", and words to split. It stores only hashes.

    Letter case and width do not count, but of Apple and apple the one spelt as in the text gives
    the tag. printed: the tag to print for one that is written otherwise, such as PROPN for ns.
    named: the type of name that a written tag stands for.
    """

    def __init__(
        self,
        entries: Mapping[str, str],
        unwanted: Collection[str] = (),
        printed: Mapping[str, str] | None = None,
        named: Mapping[str, str] | None = None,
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
        text, start, end = laid_out(list(unwanted))
        hashes = np.sort(_folded(text).hashes(start, end))
        self._unwanted = hashes[_places(self._words, hashes) < 0]

    def find(self, text: Text, firm: Bools) -> Spans:
        """Entries that do not overlap: the longest first, and among equals the leftmost.

        None begins or ends where `firm` is true, so that AI is not found in MAIL.
        """
        taken = np.zeros(len(text.codes), bool)
        found = [np.empty((2, 0), np.int64)]
        for length, start in reversed(list(self._occurrences(_folded(text), firm))):
            # What is taken is no shorter than these, so it cannot hide between their ends.
            start = _leftmost(start[~taken[start] & ~taken[start + length - 1]], length)
            taken[ranges(start, np.full(len(start), length))] = True
            found.append(np.stack([start, start + length]))
        return Spans(*np.concatenate(found, axis=1))

    def _occurrences(self, text: Text, firm: Bools) -> Iterator[tuple[int, Ints]]:
        """For each length, where entries begin. A place drops out when no entry goes on so."""
        start, length = np.flatnonzero(~firm[:-1]), 1
        while len(start):
            hashes = text.hashes(start, start + length)
            yield length, start[(_places(self._words, hashes) >= 0) & ~firm[start + length]]
            length += 1
            start = start[(_places(self._prefixes, hashes) >= 0) & (start + length < len(firm))]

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
