"""Runs of words that together spell one of the model's headwords: 美/元, 无/可/奈何, 联合/国."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Ints, ranges
from maxent_tag.corpus.batch import Labels
from maxent_tag.grammar.masks import Rules, Words, some
from maxent_tag.grammar.tagset import TAG

# The dictionary's tag for spans of the text, given by their starts and ends; 0 for no entry.
Lookup = Callable[[Ints, Ints], Labels]

# Entries with any other tag, such as PHRASE, are left in parts.
KINDS = ("NOUN", "VERB", "ADJ", "ADV", "IDIOM", "PROPN", "PER", "LOC", "ORG")
NOUN, VERB, ADJ, ADV, IDIOM, PROPN, PER, LOC, ORG = range(len(KINDS))
_TAGS = np.array([TAG[tag] for tag in (*KINDS[:IDIOM], "VERB", *["PROPN"] * 4)])
# In characters, by kind. 基础设施 and 世界卫生组织 read better as several words.
# A verb stays apart from its object and its result, which have roles of their own.
_LONGEST = np.array([3, 0, 4, 4, 8, 5, 8, 8, 5])
_EXTRA_WORDS = np.arange(1, 7)
_FUNCTION_WORDS = "ADP AUX CCONJ SCONJ PART: PRON DET NUM ADV"


class Runs(NamedTuple):
    """Runs of words that are one word each, in order: their first and last words, and tags.

    kind: into KINDS.
    """

    first: Ints
    last: Ints
    tag: Ints
    kind: Ints

    def take(self, runs: Bools | Ints) -> "Runs":
        return Runs(*(column[runs] for column in self))

    def rules(self, words: int) -> Rules:
        """Each run's tag for all its words but the first."""
        extra, tags = self.last - self.first, np.full(words, -1)
        tags[ranges(self.first + 1, extra)] = self.tag.repeat(extra)
        return [(tags >= 0, tags)]


def headword_runs(words: Words, joinable: Bools, lookup: Lookup) -> Runs | None:
    """The longest and then the earliest, where they overlap."""
    (stops,) = np.append(~joinable, True).nonzero()
    room = stops.take(stops.searchsorted(words.index, "right")) - words.index
    first, extra = (room[:, None] > _EXTRA_WORDS).nonzero()
    last = first + extra + 1
    found = lookup(words.batch.start.take(first), words.batch.end.take(last))
    kind = _kinds(found.names).take(found.ids)
    (listed,) = (kind >= 0).nonzero()
    if not len(listed):
        return None
    first, last, kind = first.take(listed), last.take(listed), kind.take(listed)
    runs = Runs(first, last, _TAGS.take(kind), kind)
    runs = runs.take(_are_words(words, runs))
    if len(runs.first) > 1:
        runs = runs.take(np.append(runs.first[1:] > runs.first[:-1], True))
        reach = np.maximum.accumulate(runs.last)
        runs = runs.take(np.append(True, runs.first[1:] > reach[:-1]))
    return _in_context(words, runs) if len(runs.first) else None


def false_suffixes(words: Words, joinable: Bools, lookup: Lookup) -> Bools:
    """Those that make a listed word with the next word, but none with the last: 专家/日/前."""
    found = words.tagged("PART:SFN") & joinable
    if some(found):
        found &= words.precedes(joinable) & ~words.listed("bound_suffix")
        (places,), start, end = found.nonzero(), words.batch.start, words.batch.end
        pairs = np.concatenate((places - 1, places))
        back, forward = (lookup(start.take(pairs), end.take(pairs + 1)).ids > 0).reshape(2, -1)
        found[places] = forward & ~back
    return found


@cache
def _kinds(names: tuple[str, ...]) -> Ints:
    return Labels(names, np.arange(len(names))).ids_in(KINDS)


def _are_words(words: Words, runs: Runs) -> Bools:
    """Two characters often meet by chance, as in 才/能, and many longer entries are phrases."""
    first, last, _, kind = runs
    tagged, size = words.tagged, words.batch.end.take(last) - words.batch.start.take(first)
    whole = size <= _LONGEST.take(kind)
    if some(two := whole & (size == 2)):
        pair = ~tagged(f"{_FUNCTION_WORDS} NOUN:NNB").take(first)
        pair &= ~tagged(f"{_FUNCTION_WORDS} PROPN").take(last)
        pair |= (kind > IDIOM) & tagged("PROPN").take(first) & ~tagged("PART: CCONJ").take(last)
        pair |= words.listed("currency").take(last) & words.follows(tagged("NUM")).take(first)
        whole &= pair | ~two
    if some(three := whole & (size == 3) & (kind < IDIOM)):
        loose = tagged("ADP AUX PART: PRON").take(first) | tagged("AUX PART:").take(last)
        counts = tagged("NUM").take(first) & tagged("NOUN:NNB").take(first + 1)  # 一/句/话
        counts |= tagged("DET").take(first)
        denies = words.listed("negation_prefix").take(first)  # 不/合理
        loose |= (counts | denies) & (kind != ADV)
        derived = tagged("PART:SFN").take(last) & ~tagged("DET").take(first)  # 三/角/洲
        whole &= ~three | ~loose | derived
    return whole


def _in_context(words: Words, runs: Runs) -> Runs:
    """Tags that neighbours settle: 三/美元 is a measure, 一次性/筷子 and 很/无可奈何 adjectives."""
    measure = (runs.kind == NOUN) & words.tagged("NOUN:NNB").take(runs.last)
    measure |= words.listed("currency").take(runs.last)
    runs.tag[measure & words.follows(words.tagged("NUM")).take(runs.first)] = TAG["NOUN:NNB"]
    if some(adverb := runs.kind == ADV):
        adverb &= words.tagged("PART:SFN").take(runs.last)
        runs.tag[adverb & words.precedes(words.tagged("NOUN")).take(runs.last)] = TAG["ADJ"]
    idiom = runs.kind == IDIOM
    if some(idiom):
        de = words.listed("attributive_de")
        describes = words.precedes(de | words.listed("adverbial_de")).take(runs.last)
        describes |= words.follows(words.listed("degree long_degree")).take(runs.first)
        runs.tag[idiom & words.follows(de).take(runs.first)] = TAG["NOUN"]
        runs.tag[idiom & describes] = TAG["ADJ"]
    return runs
