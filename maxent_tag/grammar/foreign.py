"""Sentences with no Chinese in them, of which a model for Chinese can say nothing."""

import numpy as np

from maxent_tag.arrays import Bools, Ints
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.names import OUTSIDE
from maxent_tag.corpus.phrases import has_phrases
from maxent_tag.corpus.sentence import LEVELS, NO_CLAUSE, WITHIN
from maxent_tag.pretokenizer.characters import HAN, LETTER, UNSPACED


def lacks_chinese(words: Batch, kind: Ints) -> Bools:
    """(sentences,) from the kind of each character of the text."""
    return ~np.logical_or.reduceat(kind == HAN, words.start[words.first])


def as_foreign(words: Batch, sentences: Bools, kind: Ints, given: Bools) -> Batch:
    """No roles or names in these sentences, and X for all but numbers, marks and `given` tags."""
    foreign = sentences.take(words.sentence)
    if words.role:
        words = words.changed(role=_with_label(words.role, foreign, "none"))
    if has_phrases(words):
        phrase = _with_label(words.extra[LEVELS[0]], foreign, WITHIN)
        levels = {
            level: _with_label(words.extra[level], foreign, NO_CLAUSE) for level in LEVELS[1:]
        }
        levels[LEVELS[0]] = _with_label(phrase, foreign & (words.position == 0), "none")
        words = words.changed(extra={**words.extra, **levels})
    if words.name:
        words = words.changed(name=_with_label(words.name, foreign, OUTSIDE))
    if words.pos:
        spelt = np.logical_or.reduceat((kind == LETTER) | (kind == UNSPACED), words.start)
        unknown = foreign & ~given & (spelt | ~words.pos.among("NUM", "PUNCT", "SYM"))
        words = words.changed(pos=_with_label(words.pos, unknown, "X"))
    return words


def _with_label(labels: Labels, words: Bools, name: str) -> Labels:
    names, sure = tuple(dict.fromkeys((*labels.names, name))), labels.confidence
    ids = np.where(words, names.index(name), labels.ids)
    return Labels(names, ids, None if sure is None else np.where(words, 1, sure))
