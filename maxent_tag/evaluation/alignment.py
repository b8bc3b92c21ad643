"""Which predicted word stands for which gold word, by the rules of the CoNLL 2018 shared task.

Whitespace is dropped, and each word is then a span of the whole file's characters. Two words match
if their spans do. The words of a multiword token share its span, so there forms are compared.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, Self

import numpy as np

from maxent_tag.arrays import Bools, Ints, run_starts
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.evaluation.labels import UNMATCHED


@dataclass(frozen=True)
class Spans:
    """start, end: (words,) offsets into `characters`. fused: the words in multiword tokens."""

    characters: str
    words: list[str]
    start: Ints
    end: Ints
    fused: frozenset[int] = frozenset()

    @classmethod
    def of_words(cls, words: list[str]) -> Self:
        characters = "".join(words)
        if len(characters.split(maxsplit=1)) > 1:
            words = ["".join(word.split()) for word in words]
            characters = "".join(words)
        lengths = np.fromiter(map(len, words), np.int64, len(words))
        return cls(characters, words, run_starts(lengths), lengths.cumsum())

    @classmethod
    def of_sentences(cls, sentences: Sequence[Sentence]) -> Self:
        words = list(chain.from_iterable(sentence.words for sentence in sentences))
        tokens = cls.of_words(list(chain.from_iterable(s.tokens()[0] for s in sentences)))
        opens_token = np.ones(len(words), bool)
        fused: list[int] = []
        first = 0
        for sentence in sentences:
            for start, end, _ in sentence.multiwords:
                opens_token[first + start + 1 : first + end] = False
                fused += range(first + start, first + end)
            first += len(sentence.words)
        token = opens_token.cumsum() - 1
        return cls(
            tokens.characters, words, tokens.start[token], tokens.end[token], frozenset(fused)
        )


class _Word(NamedTuple):
    start: int
    end: int
    fused: bool
    form: str


def align(gold: Spans, predicted: Spans) -> Ints:
    """For each gold word, the predicted word that matches it, or UNMATCHED."""
    if gold.fused or predicted.fused:
        partner = np.full(len(gold.words), UNMATCHED)
        for word, other in _walk(_listed(gold), _listed(predicted)):
            partner[word] = other
        return partner
    near = np.minimum(predicted.start.searchsorted(gold.start), len(predicted.start) - 1)
    same = (predicted.start[near] == gold.start) & (predicted.end[near] == gold.end)
    return np.where(same, near, UNMATCHED)


def crossing(gold: Spans, predicted: Spans) -> Bools:
    """Which predicted words overlap a gold word, with neither of the two inside the other."""
    first = gold.end.searchsorted(predicted.start, "right").clip(max=len(gold.end) - 1)
    last = gold.end.searchsorted(predicted.end).clip(max=len(gold.end) - 1)
    ragged = (gold.start[first] < predicted.start) | (gold.end[last] > predicted.end)
    return ragged & (first < last)


def crossings_per_thousand(gold: Spans, predicted: Spans) -> float:
    return 1000 * float(crossing(gold, predicted).mean())


def _listed(spans: Spans) -> list[_Word]:
    fused = map(spans.fused.__contains__, range(len(spans.words)))
    forms = ("".join(word.split()).lower() for word in spans.words)
    return list(map(_Word, spans.start.tolist(), spans.end.tolist(), fused, forms))


def _walk(gold: list[_Word], predicted: list[_Word]) -> Iterator[tuple[int, int]]:
    g = p = 0
    while g < len(gold) and p < len(predicted):
        ours, theirs = gold[g], predicted[p]
        if ours.fused or theirs.fused:
            # A plain word that began before the token is no part of its stretch.
            g += not ours.fused and ours.start < theirs.start
            p += not theirs.fused and theirs.start < ours.start
            g_stop, p_stop = _stretch(gold, predicted, g, p, (ours if ours.fused else theirs).end)
            for i, j in _common_subsequence(gold[g:g_stop], predicted[p:p_stop]):
                yield g + i, p + j
            g, p = g_stop, p_stop
        elif (ours.start, ours.end) == (theirs.start, theirs.end):
            yield g, p
            g, p = g + 1, p + 1
        elif ours.start <= theirs.start:
            g += 1
        else:
            p += 1


def _stretch(
    gold: list[_Word], predicted: list[_Word], g: int, p: int, edge: int
) -> tuple[int, int]:
    """The words on both sides that end the stretch up to `edge`, which overlapping tokens move."""

    def inside(words: list[_Word], at: int) -> bool:
        if at >= len(words):
            return False
        return words[at].start < edge if words[at].fused else words[at].end <= edge

    while inside(gold, g) or inside(predicted, p):
        if g < len(gold) and (p >= len(predicted) or gold[g].start <= predicted[p].start):
            word, g = gold[g], g + 1
        else:
            word, p = predicted[p], p + 1
        if word.fused:
            edge = max(edge, word.end)
    return g, p


def _common_subsequence(gold: list[_Word], predicted: list[_Word]) -> Iterator[tuple[int, int]]:
    """longest[i][j] is the length of the longest one in gold[i:] and predicted[j:]."""
    longest = [[0] * (len(predicted) + 1) for _ in range(len(gold) + 1)]
    for i in reversed(range(len(gold))):
        row, below = longest[i], longest[i + 1]
        for j in reversed(range(len(predicted))):
            equal = gold[i].form == predicted[j].form
            row[j] = below[j + 1] + 1 if equal else max(below[j], row[j + 1])
    i = j = 0
    while i < len(gold) and j < len(predicted):
        if gold[i].form == predicted[j].form:
            yield i, j
            i, j = i + 1, j + 1
        elif longest[i + 1][j] == longest[i][j]:
            i += 1
        else:
            j += 1
