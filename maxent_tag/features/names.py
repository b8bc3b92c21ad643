"""Attributes for finding names, which may run over many words."""

import numpy as np

from maxent_tag.arrays import Bools, Ints, lazy, run_lengths
from maxent_tag.features.frame import Bands, Column, Frame, attribute, link, named, padded
from maxent_tag.features.tags import TagFrame

# In the Universal, Penn and Peking tag sets.
PROPER_TAGS = ("PROPN", "NNP", "NR", "nr", "ns", "nz")
_BREAKING_TAGS = ("PUNCT", "ADP", "AUX", "PRON", "ADV", "SCONJ", "DET", "PU", "P", "w", "p", "d")
_MOST_LISTED_WORDS = 4
_PLACES = ("none", "first", "inner", "last")
_DISTANCES = Bands(0, 1, 2, 3, 4, 5, 7, 10)


class NameFrame(Frame):
    """A stretch is a run of words with no mark or function word in it. Most names lie in one."""

    def __init__(self, tags: TagFrame) -> None:
        super().__init__(tags.batch, tags)
        self.tags, self._words = tags, np.arange(len(tags.batch))

    @lazy
    def _breaks(self) -> Bools:
        return self.tags.plain.among(*_BREAKING_TAGS) | self.tags.words.is_de

    @lazy
    def _opens(self) -> Bools:
        opens = self._breaks | (self.batch.position == 0)
        opens[1:] |= self._breaks[:-1]
        return opens

    @link
    def stretch_end(self) -> Ints:
        (first,) = self._opens.nonzero()
        sizes = run_lengths(first, len(self._words))
        return padded((first + sizes - 1).repeat(sizes))

    @lazy
    def _latest_proper(self) -> tuple[Ints, Bools]:
        """The last proper noun up to each word, and whether its stretch has one by then."""
        proper = self.tags.plain.among(*PROPER_TAGS)
        latest = np.maximum.accumulate(self._words * (proper | self._opens))
        return latest, proper.take(latest)

    @attribute
    def since_proper(self) -> Column:
        latest, found = self._latest_proper
        distance = _DISTANCES(self._words - latest).values
        return named((distance + 1) * found, ["none", *_DISTANCES.names])

    @attribute
    def proper_tag(self) -> Column:
        """The listed tag of that proper noun."""
        (latest, found), words = self._latest_proper, self.tags.words
        return named(words.listed_tag.values.take(latest) * found, words.lexicon.listed_tags)

    @attribute
    def to_stretch_end(self) -> Column:
        return _DISTANCES(self.stretch_end[: len(self._words)] - self._words)

    @attribute
    def phrase(self) -> Column:
        """The word's place in the longest run of words that the lexicon lists, and its tags."""
        batch, words = self.batch, self.tags.words
        lexicon, unknown = words.lexicon, words.lexicon.index.size
        sizes = np.arange(1, _MOST_LISTED_WORDS)[:, None]
        end = batch.end.take(self._words + sizes, mode="clip")
        entries = lexicon.entries(words.folded.text.hashes(batch.start, end))
        is_listed = (lexicon.rank.take(entries) | lexicon.headword.take(entries)) > 0
        extra, first = (is_listed & (batch.remaining >= sizes)).nonzero()
        # Shorter runs come first, so longer ones are written over them.
        entry, place = np.full(len(batch), unknown), np.zeros(len(batch), np.uint32)
        steps = np.minimum(np.arange(_MOST_LISTED_WORDS), extra[:, None] + 1)
        entry[first[:, None] + steps] = entries[extra, first][:, None]
        place[first[:, None] + steps] = 1 + (steps > 0) + (steps > extra[:, None])
        tag, headword = lexicon.tag.take(entry), lexicon.headword.take(entry)

        def show(word: int) -> str:
            tags = lexicon.listed_tags[tag[word]], lexicon.headword_tags[headword[word]]
            return f"{_PLACES[place[word]]} of {'/'.join(tags)}" if place[word] else "none"

        return Column((place << 8 | tag) << 8 | headword, show)
