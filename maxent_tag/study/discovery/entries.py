"""Found words as entries of a dictionary, where the user's own entries come first."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace

import numpy as np

from maxent_tag.arrays import Bools, Ints, ranges
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.text import Text
from maxent_tag.pretokenizer.dictionary import Dictionary
from maxent_tag.pretokenizer.patterns import Spans
from maxent_tag.study.corpora import Corpus
from maxent_tag.tagging.pipeline import Pipeline, user_dictionary


def with_words(corpus: Corpus, tags: Mapping[str, str | None]) -> Corpus:
    pipeline = extended(corpus.reader.pipeline, tags)
    return replace(corpus, reader=replace(corpus.reader, pipeline=pipeline))


def extended(pipeline: Pipeline, tags: Mapping[str, str | None]) -> Pipeline:
    own = pipeline.dictionary
    if own:
        tags = {word: tag for word, tag in tags.items() if not own.rejects_any([word])}
    if not (found := user_dictionary(pipeline.model, [tags] if tags else [])):
        return pipeline
    pipeline = copy(pipeline)
    pipeline.dictionary = _Stacked(own, found) if own else found
    return pipeline


class _Stacked(Dictionary):
    """The lower entries take only what the upper leave: other places, and tags that they lack."""

    def __init__(self, upper: Dictionary, lower: Dictionary) -> None:
        self._upper, self._lower = upper, lower

    def occurrences(self, text: Text) -> Spans:
        first, second = self._upper.occurrences(text), self._lower.occurrences(text)
        taken = np.zeros(len(text.codes) + 1, np.int64)
        taken[ranges(first.start + 1, first.end - first.start)] = 1
        taken = taken.cumsum()
        free = np.stack(second)[:, taken[second.start] == taken[second.end]]
        return Spans(*np.hstack([np.stack(first), free]))

    def tags(self, words: Batch) -> Labels:
        return _either(self._upper.tags(words), self._lower.tags(words), self._tagged(words))

    def names(self, words: Batch) -> Labels:
        return _either(self._upper.names(words), self._lower.names(words), self._tagged(words))

    def written_tags(self, words: Batch) -> Labels:
        upper, lower = self._upper.written_tags(words), self._lower.written_tags(words)
        return _either(upper, lower, upper.ids >= 0)

    def rejects_any(self, words: Sequence[str]) -> bool:
        return self._upper.rejects_any(words)

    def rejects(self, words: Batch) -> Bools:
        return self._upper.rejects(words)

    def cuts(self, text: Text, start: Ints, end: Ints) -> list[int]:
        return self._upper.cuts(text, start, end)

    def _tagged(self, words: Batch) -> Bools:
        return self._upper.written_tags(words).ids >= 0


def _either(upper: Labels, lower: Labels, takes_upper: Bools) -> Labels:
    names = tuple(dict.fromkeys(upper.names + lower.names))
    return Labels(names, np.where(takes_upper, upper.ids_in(names), lower.ids_in(names)))
