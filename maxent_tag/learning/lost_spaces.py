"""Putting back the spaces that a slash file cannot keep, lest they pass for corrections."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.cuttings import holding
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.learning.corrections import agreeing
from maxent_tag.model.model import Model
from maxent_tag.tagging.pipeline import Pipeline

# The search tags a line once for each of its gaps, and at most so many words in all in a round.
_MOST_WORDS, _ROUNDS = 3_000_000, 6
_WORDS_AT_ONCE = 50_000


class Respaced(NamedTuple):
    """lines: those in which a space cuts what the model would take for one word."""

    corpus: list[Sentence]
    lines: list[int]


def with_lost_spaces(model: Model, corpus: list[Sentence]) -> Respaced:
    """Each line that the model gives exactly once spaces are added or dropped, with those changes.

    A space also explains any cut that a user makes. So one that cuts a word is believed only if
    another line has lost a space between two words.
    """
    layers = ["words", *["pos"] * bool(corpus[0].pos), *["role"] * bool(corpus[0].roles)]
    if not model.cutter or not set(layers) <= set(model.layers):
        return Respaced(corpus, [])
    pipeline = Pipeline(model, layers, model.learnt_scheme)
    faults = _faults(pipeline, corpus)
    pending = {n: (corpus[n], int(faults[n])) for n in faults.nonzero()[0].tolist()}
    found: dict[int, Sentence] = {}
    for _ in range(_ROUNDS):
        if not pending or sum(len(one.words) ** 2 for one, _ in pending.values()) > _MOST_WORDS:
            break
        tried = [(n, other) for n, (one, _) in pending.items() for other in _toggled(one)]
        better: dict[int, tuple[Sentence, int]] = {}
        for (n, other), count in zip(tried, _faults(pipeline, [o for _, o in tried]), strict=True):
            if count < better.get(n, pending[n])[1]:
                better[n] = other, count
        found |= {n: one for n, (one, count) in better.items() if not count}
        pending = {n: best for n, best in better.items() if best[1]}
    cutting = [n for n, one in found.items() if _cuts_a_word(pipeline, corpus[n], one)]
    if len(cutting) == len(found):
        return Respaced(corpus, [])
    lines = sorted({corpus[n].line for n in cutting})
    return Respaced([found.get(n, one) for n, one in enumerate(corpus)], lines)


def _toggled(sentence: Sentence) -> list[Sentence]:
    spaces = sentence.spaces
    return [
        replace(sentence, spaces=[*spaces[:gap], "" if space else " ", *spaces[gap + 1 :]])
        for gap, space in enumerate(spaces[:-1])
    ]


def _faults(pipeline: Pipeline, sentences: Sequence[Sentence]) -> np.ndarray:
    """For each, how many of its answers the model does not give."""
    step = 1 + _WORDS_AT_ONCE * len(sentences) // (1 + sum(len(one.words) for one in sentences))
    counts = [np.zeros(0, np.intp)]
    for low in range(0, len(sentences), step):
        given = Batch.from_sentences(sentences[low : low + step])
        ours = pipeline.text(given.text.slices(given.line_start, given.line_end))
        counts.append(np.add.reduceat((~agreeing(given, ours)).sum(axis=0), given.first))
    return np.concatenate(counts)


def _cuts_a_word(pipeline: Pipeline, sentence: Sentence, spaced: Sentence) -> bool:
    given, ours = Batch.from_sentences([sentence]), pipeline.text([sentence.text()])
    added = np.array(spaced.spaces[:-1]) > np.array(sentence.spaces[:-1])
    starts = given.start[1:][added]
    return bool((ours.start[holding(ours, starts)] != starts).any())
