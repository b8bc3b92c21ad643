"""Cutting the words that hold a phrase's edge, as 只见 does in 只/状 见/谓, for the cutter.

The words and the phrases have different teachers, and no phrase can end inside a word.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from maxent_tag.corpus.marked import read
from maxent_tag.corpus.names import OUTSIDE
from maxent_tag.corpus.sentence import Sentence

# Chosen on the development set. An idiom stays whole, and so does a word that is often left so.
# One use will do for a degree word and its adjective, which come in endless pairs.
_LONGEST, _FEWEST_USES, _LEAST_SHARE = 3, 2, 0.7
_TAGS = {"adverbial": "ADV", "predicate": "VERB", "complement": "VERB", "none": "PART"}
# A slip of the teacher of words, such as 啊！
_WITH_A_STOP = re.compile(r"[㐀-鿿]+(?=[,.!?;~，。！？；～…]+$)")


class Cut(NamedTuple):
    at: int
    tags: tuple[str, ...]


def usual_cuts(corpus: Sequence[Sentence], marks: Mapping[int, str]) -> dict[tuple[str, str], Cut]:
    """By word and tag, where the marks nearly always cut it. marks: by a sentence's number."""
    uses: Counter[tuple[str, str]] = Counter()
    cuts: Counter[tuple[tuple[str, str], Cut]] = Counter()
    for number, marked in marks.items():
        sentence, (phrases, levels) = corpus[number], read(marked)
        edges = {end: n for n, end in enumerate(accumulate(map(len, phrases)))}
        starts = accumulate(map(len, sentence.words), initial=0)
        for word, tag, start in zip(sentence.words, sentence.pos or (), starts, strict=False):
            uses[word, tag] += 1
            inner = [at for at in range(1, len(word)) if start + at in edges]
            if len(inner) == 1 and len(word) <= _LONGEST:
                roles = levels[0][edges[start + inner[0]] :][:2]
                if len(word) > 2 and "none" in roles:  # The particle of 意味着 is its own.
                    continue
                cuts[(word, tag), Cut(inner[0], tuple(_TAGS.get(r, "NOUN") for r in roles))] += 1
    words = {pair for one in corpus for pair in zip(one.words, one.pos or (), strict=False)}
    stops = {pair: found for pair in words if (found := _WITH_A_STOP.match(pair[0]))}
    return {pair: Cut(found.end(), ("PART", "PUNCT")) for pair, found in stops.items()} | {
        word: cut
        for (word, cut), count in cuts.items()
        if count >= _LEAST_SHARE * uses[word]
        and (count >= _FEWEST_USES or (cut.tags[0], word[1]) == ("ADV", "ADJ"))
    }


def with_cuts(sentence: Sentence, cuts: Mapping[tuple[str, str], Cut]) -> Sentence:
    """It has words, and may have tags and names."""
    pairs = list(zip(sentence.words, sentence.pos or (), strict=False))
    for place in reversed([place for place, pair in enumerate(pairs) if pair in cuts]):
        if sentence.names and sentence.names[place] != OUTSIDE:
            continue
        word, (at, tags) = pairs[place][0], cuts[pairs[place]]
        parts = {"words": (word[:at], word[at:]), "pos": tags, "names": (OUTSIDE, OUTSIDE)}
        parts["spaces"] = "", sentence.spaces[place]
        columns = {
            name: [*own[:place], *two, *own[place + 1 :]]
            for name, two in parts.items()
            if (own := getattr(sentence, name))
        }
        sentence = replace(sentence, **columns)
    return sentence
