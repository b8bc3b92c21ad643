"""Named word lists, read from data/ and matched against a whole batch in one lookup."""

from functools import cache
from pathlib import Path

import numpy as np

from maxent_tag.arrays import Bools, Ints, Keys
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.text import Text, code_points, from_code_points, laid_out

SCHOOL_FILES = ("words", "compounds", "tags", "retagging", "clauses")
TRIPLE_FILES = (*SCHOOL_FILES, "triples")

_FILTER_BITS = 17

_SPREAD, _SHIFT = (np.array(value, np.uint64) for value in (0xD6E8FEB86659FD93, 64 - _FILTER_BITS))


@cache
def read_lists(file: str) -> dict[str, list[str]]:
    """The lists of data/FILE.txt. `[name]` opens a list of words, and `#` a comment."""
    text = (Path(__file__).parent / "data" / f"{file}.txt").read_text(encoding="utf-8")
    content = " ".join(line.partition("#")[0] for line in text.splitlines())
    sections = (section.partition("]") for section in content.split("[")[1:])
    return {name: words.split() for name, _, words in sections}


def _filter_slots(hashes: Keys) -> Ints:
    # The hash of one character is small, so mix it into the top bits.
    return (hashes * _SPREAD >> _SHIFT).view(np.int64)


class _Unions(dict[str, Bools]):
    """Masks by name. Several names, with spaces between, give the union of theirs."""

    def __missing__(self, names: str) -> Bools:
        if len(each := names.split()) == 1:
            raise KeyError(names)
        self[names] = np.any([self[name] for name in each], axis=0)
        return self[names]


class WordLists:
    """Numbers the words of some lists, so that a test for membership is one gather."""

    def __init__(self, lists: dict[str, list[str]]) -> None:
        text, start, end = laid_out([word for words in lists.values() for word in words])
        hashes = text.hashes(start, end)
        # Entry 0 stands for any unlisted word, and the last entry ends every search.
        self._keys = np.array([0, *sorted(set(hashes.tolist())), 2**64 - 1], np.uint64)
        entries = self._keys.searchsorted(hashes)
        # Most listed words are alone in their slot, which saves the search.
        self._likely = np.zeros(1 << _FILTER_BITS, np.int16)
        self._likely[_filter_slots(hashes)] = entries
        codes = text.codes.take(start)
        single = end - start == 1
        self._of_character = np.zeros(1 << 16, np.int16)
        self._of_character[codes[single]] = entries[single]
        self._initial = np.zeros(len(self), np.int64)
        self._initial[entries] = codes
        self._initials: dict[str, Bools] = {}
        self.tables = _Unions()
        for name, words in lists.items():
            self.tables[name] = np.zeros(len(self), bool)
            self.tables[name][entries[: len(words)]] = True
            entries = entries[len(words) :]

    def __len__(self) -> int:
        return len(self._keys)

    def entries(self, hashes: Keys) -> Ints:
        """The number of each word, or 0."""
        entries = self._likely.take(_filter_slots(hashes)).astype(np.int64)
        unsure = ((entries > 0) & (self._keys.take(entries) != hashes)).nonzero()[0]
        if len(unsure):
            nearest = self._keys.searchsorted(hashes[unsure])
            entries[unsure] = nearest * (self._keys.take(nearest) == hashes[unsure])
        return entries

    def character_entries(self, codes: Ints) -> Ints:
        return self._of_character.take(codes, mode="clip")

    def initials(self, names: str) -> Bools:
        """Which code points begin a word of these lists."""
        if names not in self._initials:
            initials = np.zeros(1 << 16, bool)
            initials[self._initial[self.members(names)]] = True
            self._initials[names] = initials  # Only once it is whole, as another thread may look.
        return self._initials[names]

    def members(self, names: str) -> Bools:
        """Which entries are in any of the lists named, with spaces between the names."""
        return self.tables[names]


@cache
def word_lists(*files: str) -> WordLists:
    return WordLists({name: words for file in files for name, words in read_lists(file).items()})


def school_lists() -> WordLists:
    """The school scheme's lists. They are in simplified characters: match them on `simplified`."""
    return word_lists(*SCHOOL_FILES)


def triple_lists() -> WordLists:
    return word_lists(*TRIPLE_FILES)


@cache
def _simplified_codes() -> Ints:
    pairs = code_points("".join(read_lists("traditional")["pairs"]))
    table = np.arange(1 << 16, dtype=np.uint32)
    table[pairs[::2]] = pairs[1::2]
    return table


def simplified(batch: Batch) -> Batch:
    """The batch over a copy of its text that is good only for matching the lists."""
    codes = _simplified_codes().take(batch.text.codes, mode="clip")
    return batch.changed(text=Text(from_code_points(codes)))


def chinese_name(label: str) -> str:
    """名词 for NOUN, 主语 for subject. A label that has no Chinese name comes back as it is."""
    names = read_lists("labels")
    return (names.get(label) or names.get(label.partition(":")[0]) or [label])[0]
