"""Which corrections of a text a model could learn, so that the web page offers no others."""

from itertools import pairwise

import numpy as np

from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.pretokenizer.atoms import atoms
from maxent_tag.tagging.pipeline import Pipeline

# What is not the model's to choose: nothing, a word's edges, or its tag too.
_FIXED = ("", "edges", "tag")


def with_leeway(words: Batch, pipeline: Pipeline, given: bool) -> Batch:
    """The words with two more labels. given: the input had them cut already.

    atoms: the lengths of the pieces that a word can be cut into, unless each is one character.
    fixed: one of `_FIXED`.
    """
    if not len(words):
        return words
    opens = np.zeros(len(words.text.codes) + 1, bool)
    closed = np.ones(len(words), bool)
    if not given and "words" in pipeline.model.layers:
        rules, dictionary = pipeline.model.rules, pipeline.dictionary
        pieces = atoms([words.text.string], rules, split_sentences=False, dictionary=dictionary)
        opens[pieces.batch.start] = True
        first = pieces.batch.start.searchsorted(words.start, "right") - 1
        closed = pieces.closed[first] & (pieces.batch.end[first] >= words.end)
    fixed = closed.astype(np.int64)
    if pipeline.dictionary:
        fixed[pipeline.dictionary.tags(words).ids >= 0] = _FIXED.index("tag")
    opens[words.start] = True
    before = np.append(0, opens.cumsum())
    lengths = [""] * len(words)
    for word in np.flatnonzero(before[words.end] - before[words.start] < words.end - words.start):
        inside = opens[words.start[word] : words.end[word]]
        edges = [*np.flatnonzero(inside).tolist(), len(inside)]
        lengths[word] = " ".join(str(stop - start) for start, stop in pairwise(edges))
    more = {"atoms": Labels.from_strings(lengths), "fixed": Labels(_FIXED, fixed)}
    return words.with_answers(words.answers | more)
