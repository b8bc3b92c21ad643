"""Who did what to whom: subject, predicate and object, as whole phrases in plain order."""

import re
from collections.abc import Collection
from functools import partial
from itertools import compress
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints
from maxent_tag.corpus.batch import Batch
from maxent_tag.grammar.lists import simplified, triple_lists
from maxent_tag.grammar.masks import Tree
from maxent_tag.phrases.carrying import Chooser, carry, likeliest
from maxent_tag.phrases.facts import Row, Spans
from maxent_tag.phrases.moods import MOODS
from maxent_tag.phrases.parts import sentence_parts
from maxent_tag.phrases.statements import Statements

# The scripts before Thai, and extended Latin and Greek, put spaces between their words.
_SPACED_SCRIPT = re.compile("[0-9A-Za-z\u00c0-\u0dff\u1e00-\u1fff]")
# Most triples under this confidence are wrong. Both numbers were chosen on the open checks.
_DOUBTFUL, _NEARLY = 0.2, 0.7


class Triples(NamedTuple):
    """Parallel columns, in the order of the text. A missing part is an empty string.

    spans: for each triple, those of its three parts in the batch's text. Neighbours may touch.
    """

    sentence: Ints
    subject: list[str]
    predicate: list[str]
    object: list[str]
    spans: list[tuple[Spans, Spans, Spans]]
    negated: list[bool]
    confidence: list[float]
    mood: list[str]


def triples(batch: Batch, negators: Collection[str] = (), choose: Chooser = likeliest) -> Triples:
    """Needs tags, a tree and roles, in either scheme. negators: the model's, if not for Chinese."""
    found: list[tuple[int, Row]] = []
    if len(batch):
        tree = Tree(simplified(batch), triple_lists())
        words = tree.batch.words()
        for number, parts in sentence_parts(tree, negators):
            carry(statements := Statements(parts), words, choose)
            found += [(number, row) for fact in statements.facts for row in fact.rows()]
    sentence = np.array([number for number, _ in found], np.int64)
    kept = _credible(sentence, np.array([row.confidence for _, row in found]))
    rows = [row for _, row in compress(found, kept.tolist())]
    spelt = partial(_spelt, batch.text.string)
    return Triples(
        sentence[kept],
        [spelt(row.subject) for row in rows],
        [spelt(row.predicate) for row in rows],
        [spelt(row.object) for row in rows],
        [row[:3] for row in rows],
        [row.negated for row in rows],
        [row.confidence for row in rows],
        [MOODS[row.mood] for row in rows],
    )


def _credible(sentence: Ints, confidence: Floats) -> Bools:
    """A doubtful triple stays only beside no better one, so a model that is never sure has some."""
    best = np.zeros(sentence.max(initial=0) + 1)
    np.maximum.at(best, sentence, confidence)
    return confidence >= np.minimum(_DOUBTFUL, _NEARLY * best.take(sentence))


def stretches(spans: Spans, origin: int) -> Spans:
    """The spans counted from `origin`, with those that touch made one."""
    merged: list[tuple[int, int]] = []
    for start, end in spans:
        touches = merged and merged[-1][1] == start - origin
        merged.append((merged.pop()[0] if touches else start - origin, end - origin))
    return tuple(merged)


def _spelt(text: str, spans: Spans) -> str:
    """Phrases that need not be neighbours, as one: 不 and 想 give 不想, do and think `do think`."""
    phrase, last = "", -1
    for start, end in spans:
        if phrase and start != last and all(map(_SPACED_SCRIPT.match, (phrase[-1], text[start]))):
            phrase += " "
        phrase, last = phrase + text[start:end], end
    return phrase
