"""The short strings of a corpus and of its word lists, with their counts."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Ints, Keys, ranges, run_starts
from maxent_tag.corpus.batch import Labels
from maxent_tag.features.alphabet import LONGEST, REACH, Alphabet, padded_places, string_hashes
from maxent_tag.features.folding import HAN, NUMERAL
from maxent_tag.learning.gold import FOLDS, Gold
from maxent_tag.pretokenizer.word_lists import WordList

PERSON = "PER"
# A character outside Chinese is familiar from this many uses.
_FAMILIAR = 5


class Sources(NamedTuple):
    """What a cutter is made from besides its corpus. pairs: the characters to fold."""

    pairs: Mapping[str, str]
    lexicon: WordList
    headwords: WordList


def alphabet_of(gold: Gold, pairs: Mapping[str, str]) -> Alphabet:
    folded = gold.folded
    counts = np.bincount(folded.text.codes[(folded.kinds != HAN) & (folded.kinds != NUMERAL)])
    return Alphabet(pairs, "".join(map(chr, np.flatnonzero(counts >= _FAMILIAR))))


class Words(NamedTuple):
    """Spans of symbols. tags: the commonest first, and -1 for a word that has none."""

    symbols: Keys
    start: Ints
    size: Ints
    tags: Labels

    def places(self, length: int) -> tuple[Ints, Ints]:
        """Where its strings of this length begin, and their words.

        Those are the words so long. A word longer than any string is known by its pieces.
        """
        (words,) = (self.size >= length if length == LONGEST else self.size == length).nonzero()
        pieces = self.size[words] - length + 1
        return ranges(self.start[words], pieces), words.repeat(pieces)


def listed_words(words: WordList, alphabet: Alphabet) -> Words:
    sizes = np.fromiter(map(len, words.words), np.intp, len(words.words))
    names = tuple(tag for tag, _ in Counter(filter(None, words.tags)).most_common())
    tags = Labels(names, Labels.from_strings(words.tags).ids_in(names))
    return Words(alphabet.symbols("".join(words.words)), run_starts(sizes) + REACH, sizes, tags)


class Corpus:
    """A place is that of a symbol, and of the strings that begin with it.

    fold: (places,) the row of `by_fold` that leaves out its sentence.
    room: (places,) how many symbols its word has from there on.
    """

    def __init__(self, gold: Gold, alphabet: Alphabet) -> None:
        batch, symbols = gold.batch, alphabet.symbols(gold.batch.text.string)
        start, size = padded_places(batch.text)[batch.start] + REACH, batch.end - batch.start
        self.words = Words(symbols, start, size, _tags_and_people(gold))
        self.hashes = string_hashes(symbols)
        inside = ranges(start, size)
        self.fold = np.zeros(self.hashes.shape[1], np.uint8)
        self.fold[inside] = (gold.fold + 1).repeat(batch.lengths).repeat(size)
        self.room = np.zeros(len(self.fold), np.int32)
        self.room[inside] = (start + size).repeat(size) - inside

    def by_fold(self, items: Ints, places: Ints | Bools | slice, size: int) -> Ints:
        """(folds + 1, size) how often each item is at these places: in all, and less each fold."""
        rows = self.fold[places].astype(np.intp)
        counts = np.bincount(rows * size + items, minlength=(FOLDS + 1) * size).astype(np.int32)
        counts = counts.reshape(-1, size)
        counts[0] = 0
        return np.subtract(counts.sum(axis=0, dtype=np.int32), counts, out=counts)


def _tags_and_people(gold: Gold) -> Labels:
    """Each word's plain tag, or PERSON for one that is a whole person's name."""
    batch = gold.batch
    pos = batch.pos or Labels((), np.full(len(batch), -1))
    names = tuple(dict.fromkeys((*(name.partition(":")[0] for name in pos.names), PERSON)))
    ids = Labels(tuple(name.partition(":")[0] for name in pos.names), pos.ids).ids_in(names)
    if batch.name:
        opens, goes_on = (batch.name.ids_in([f"{mark}-{PERSON}"]) == 0 for mark in "BI")
        ids[opens & ~np.append(goes_on[1:], False)] = names.index(PERSON)
    counts = np.bincount(ids[ids >= 0], minlength=len(names))
    ordered = tuple(names[tag] for tag in (-counts).argsort(kind="stable"))
    return Labels(ordered, Labels(names, ids).ids_in(ordered))


class Strings:
    """Those of one length that are words, pieces of words or common, numbered from 1.

    hashes, counts: (strings + 1,). at: (places,) the corpus's string from each place, or 0.
    of_lists: for each word list, the strings at its `Words.places`.
    """

    def __init__(self, corpus: Corpus, lists: list[Words], length: int, cutoff: float) -> None:
        own = corpus.hashes[length - 1]
        listed = [string_hashes(one.symbols)[length - 1, one.places(length)[0]] for one in lists]
        distinct, which = np.unique(np.concatenate([own, *listed]), return_inverse=True)
        counts = np.bincount(which[: len(own)], minlength=len(distinct))
        kept = counts >= cutoff
        kept[which[len(own) :]] = kept[which[corpus.words.places(length)[0]]] = True
        numbers = (kept.cumsum() * kept).astype(np.int32).take(which)
        self.length, self.hashes = length, np.append(np.uint64(0), distinct[kept])
        self.counts = np.append(0, counts[kept])
        self.at, *self.of_lists = np.split(numbers, np.cumsum([len(own), *map(len, listed)])[:-1])

    def __len__(self) -> int:
        return len(self.hashes)
