"""Attributes of words that need nothing but the text."""

from functools import lru_cache

import numpy as np

from maxent_tag.arrays import Bools, Ints, Keys, lazy, run_starts
from maxent_tag.features.folding import KINDS
from maxent_tag.features.frame import (
    AFTER,
    BEFORE,
    NOTHING,
    Bands,
    Column,
    attribute,
    capped,
    flags,
    link,
    named,
    padded,
)
from maxent_tag.features.index import short_keys
from maxent_tag.features.lexicon import COMMON_WORDS, HABITS, RANKS
from maxent_tag.features.spans import SpanFrame

_CLAUSE_ENDS = np.zeros(1 << 16, bool)
_CLAUSE_ENDS[[ord(mark) for mark in ",;:.!?。"]] = True
_NONE, _FAR = np.array([[-1], [1 << 62]])
_PLACES = Bands(0, 1, 2, 3, 5, 8)


class WordFrame(SpanFrame):
    """A clause is a stretch of words up to and including a comma or a stronger mark."""

    @attribute
    def word(self) -> Column:
        return self._spelling(self.batch.start, self.batch.end)

    def _prefix(self, size: int) -> Column:
        start = self.batch.start
        return self._spelling(start, np.minimum(start + size, self.batch.end))

    def _suffix(self, size: int) -> Column:
        end = self.batch.end
        return self._spelling(np.maximum(end - size, self.batch.start), end)

    @attribute
    def prefix1(self) -> Column:
        return self._prefix(1)

    @attribute
    def prefix2(self) -> Column:
        return self._prefix(2)

    @attribute
    def prefix3(self) -> Column:
        return self._prefix(3)

    @attribute
    def prefix4(self) -> Column:
        return self._prefix(4)

    @attribute
    def suffix1(self) -> Column:
        return self._suffix(1)

    @attribute
    def suffix2(self) -> Column:
        return self._suffix(2)

    @attribute
    def suffix3(self) -> Column:
        return self._suffix(3)

    @attribute
    def suffix4(self) -> Column:
        return self._suffix(4)

    @attribute
    def second(self) -> Column:
        start = np.minimum(self.batch.start + 1, self.batch.end)
        return self._spelling(start, np.minimum(start + 1, self.batch.end))

    @attribute
    def length(self) -> Column:
        return capped(self.batch.end - self.batch.start, 5)

    @attribute
    def shape(self) -> Column:
        """The kinds of character in the word."""
        start, end = self.batch.start, self.batch.end
        low, high = start[start.argmin()], end[end.argmax()]
        bits, edges = np.zeros(high - low + 1, np.uint8), np.empty(2 * len(start), np.intp)
        bits[:-1] = np.uint8(1) << self.folded.kinds[low:high]
        edges[::2], edges[1::2] = start - low, end - low
        return flags(np.bitwise_or.reduceat(bits, edges)[::2], KINDS)

    @lazy
    def _entries(self) -> Ints:
        return self.lexicon.entries_of(self.word.values)

    @attribute
    def listed(self) -> Column:
        return named(self.lexicon.rank.take(self._entries), RANKS)

    @attribute
    def listed_tag(self) -> Column:
        return named(self.lexicon.tag.take(self._entries), self.lexicon.listed_tags)

    @attribute
    def headword(self) -> Column:
        return named(self.lexicon.headword.take(self._entries), self.lexicon.headword_tags)

    @attribute
    def group(self) -> Column:
        return named(self.lexicon.group.take(self._entries, mode="clip"), self.lexicon.group_names)

    @attribute
    def common(self) -> Column:
        """A common word itself, and any other by its group."""
        word, group = self.word, self.group
        is_common = self._entries < (COMMON_WORDS if len(self.lexicon.group) > 1 else np.inf)
        values = np.where(is_common, word.values, group.values)
        return Column(values, lambda item: (word if is_common[item] else group).show(item))

    @attribute
    def joined_tag(self) -> Column:
        """The listed tag of the word before and this one, written as one."""
        batch, lexicon = self.batch, self.lexicon
        start = batch.start.take(np.arange(len(batch)) - batch.touches_previous)
        tags = lexicon.tag.take(lexicon.entries(self.folded.text.hashes(start, batch.end)))
        return named(tags * batch.touches_previous, lexicon.listed_tags)

    @attribute
    def seen(self) -> Column:
        return named(self._in_fold(self.lexicon.habit, self._entries), HABITS)

    @attribute
    def usual(self) -> Column:
        """The word's commonest tag in the corpus."""
        return named(self._in_fold(self.lexicon.usual, self._entries), self.lexicon.corpus_tags)

    @attribute
    def tags(self) -> Column:
        """The word's two commonest tags in the corpus."""
        usual, names = self.usual.values, self.lexicon.corpus_tags
        rival = self._in_fold(self.lexicon.rival, self._entries)
        return Column(
            usual.astype(np.uint32) << 8 | rival,
            lambda word: names[usual[word]] + (f"/{names[rival[word]]}" if rival[word] else ""),
        )

    @lazy
    def sentence_keys(self) -> Keys:
        """(sentences,) a hash of each one's text."""
        batch = self.batch
        last = batch.first + batch.lengths - 1
        return short_keys(self.folded.text.hashes(batch.start[batch.first], batch.end[last]))

    @attribute
    def sentence(self) -> Column:
        """This very place in this very sentence, which only a correction gives a weight."""
        batch = self.batch
        keys = self.sentence_keys.take(batch.sentence) + batch.position.astype(np.uint32)
        return Column(keys, lambda word: f"this one, word {batch.position[word] + 1}")

    @lazy
    def ends_clause(self) -> Bools:
        batch = self.batch
        marks = _CLAUSE_ENDS.take(self.folded.text.codes.take(batch.start), mode="clip")
        return marks & (batch.end - batch.start == 1) | (batch.remaining == 0)

    @lazy
    def clause(self) -> Ints:
        """The number of each word's clause in the batch."""
        return run_starts(self.ends_clause)

    @lazy
    def _stops(self) -> Ints:
        """The last word of each clause, after a -1."""
        return np.concatenate((_NONE, self.ends_clause.nonzero()[0]))

    @link
    def clause_start(self) -> Ints:
        return padded(self._stops.take(self.clause) + 1)

    @link
    def clause_end(self) -> Ints:
        return padded(self._stops[1:].take(self.clause))

    def nearest(self, marked: Bools, *, forward: bool) -> Ints:
        """A link to the nearest marked word after, or before, each word in its clause."""
        places, passed = np.concatenate((_NONE, marked.nonzero()[0], _FAR)), run_starts(marked)
        if forward:
            found = places[1:].take(passed + marked)
            found[found > self.clause_end[:NOTHING]] = AFTER
        else:
            found = places.take(passed)
            found[found < self.clause_start[:NOTHING]] = BEFORE
        return padded(found)

    @lazy
    def is_de(self) -> Bools:
        """的 ends a modifier, and changes the reading of all that comes before it."""
        return self.folded.text.codes.take(self.batch.start) == ord("的")

    @link
    def next_de(self) -> Ints:
        return self.nearest(self.is_de, forward=True)

    @lazy
    def _usually_verb(self) -> Bools:
        return verbs(self.lexicon.corpus_tags).take(self.usual.values)

    @link
    def next_usual_verb(self) -> Ints:
        return self.nearest(self._usually_verb, forward=True)

    @link
    def previous_usual_verb(self) -> Ints:
        return self.nearest(self._usually_verb, forward=False)

    @attribute
    def from_start(self) -> Column:
        """Words before this one in its clause."""
        return _PLACES(np.arange(len(self.batch)) - self.clause_start[: len(self.batch)])

    @attribute
    def to_end(self) -> Column:
        return _PLACES(self.clause_end[: len(self.batch)] - np.arange(len(self.batch)))

    @attribute
    def clauses_after(self) -> Column:
        last = self.batch.first + self.batch.lengths - 1
        return capped(self.clause.take(last).repeat(self.batch.lengths) - self.clause, 3)


@lru_cache
def verbs(tags: tuple[str, ...]) -> Bools:
    """VERB, VV, VBD, v: the common tag sets agree on the first letter."""
    return np.array([tag[:1] in ("V", "v") for tag in tags], bool)
