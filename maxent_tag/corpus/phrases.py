"""Constituents as spans of words, and as the labels that a batch carries for each level."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Ints, ranges
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.sentence import LEVELS, NO_CLAUSE, PIVOT, UNMARKED, WITHIN

PHRASE_ROLES = ("none", "subject", "predicate", "object", "adverbial", "complement", PIVOT)
# A clause fills one of the first four, where `none` stands for no clause.
CLAUSE_ROLES = PHRASE_ROLES[:4]
_LABELS = (*PHRASE_ROLES, WITHIN, NO_CLAUSE)
_WITHIN, _NO_CLAUSE = len(PHRASE_ROLES), len(PHRASE_ROLES) + 1
NO_PARENT = -1


class Spans(NamedTuple):
    """The first and last word of each, in order, and a role of PHRASE_ROLES."""

    first: Ints
    last: Ints
    role: Labels

    def take(self, chosen: Bools | Ints) -> "Spans":
        return Spans(self.first[chosen], self.last[chosen], self.role.take(chosen))


def has_phrases(batch: Batch) -> bool:
    return LEVELS[0] in batch.extra


def is_marked(batch: Batch) -> Bools:
    """(sentences,) those whose constituents are given."""
    if not has_phrases(batch):
        return np.zeros(len(batch.lengths), bool)
    labels = batch.extra[LEVELS[0]].take(batch.first)
    return ~labels.among(UNMARKED) & (labels.ids >= 0)


def levels_of(batch: Batch) -> list[Spans]:
    """The phrases that hold no others, and then each level of clauses that the batch has."""
    found: list[Spans] = []
    for level in LEVELS:
        labels = batch.extra[level]
        ids = labels.ids_in(_LABELS)
        (edges,) = np.append(ids != _WITHIN, True).nonzero()
        (opens,) = ((ids >= 0) & (ids < _WITHIN)).take(edges[:-1]).nonzero()
        if found and not len(opens):
            break
        first = edges.take(opens)
        role = Labels(_LABELS[:_WITHIN], ids, labels.confidence).take(first)
        found.append(Spans(first, edges.take(opens + 1) - 1, role))
    return found


def as_labels(size: int, levels: Sequence[Spans]) -> dict[str, Labels]:
    """The inverse of `levels_of`, for a batch of `size` words."""
    empty = Labels(_LABELS, np.full(size, _NO_CLAUSE, np.int8), np.ones(size, np.float32))
    found = dict.fromkeys(LEVELS, empty)
    for level, (first, last, role) in zip(LEVELS, levels, strict=False):
        ids, sure = empty.ids.copy(), np.ones(size, np.float32)
        ids[ranges(first, last - first + 1)] = _WITHIN
        ids[first] = role.ids_in(_LABELS)
        if role.confidence is not None:
            sure[first] = role.confidence
        found[level] = Labels(_LABELS, ids, sure)
    return found


def clause_verbs(levels: Sequence[Spans]) -> Iterator[tuple[Ints, Spans]]:
    """For each level of clauses: the first predicate among each one's own phrases, and the clauses.

    A clause that has no predicate of its own is left out.
    """
    phrases = levels[0]
    for depth, clauses in enumerate(levels[1:], 2):
        is_verb = phrases.role.among("predicate")
        for inner in levels[depth : depth + 1]:
            low = phrases.first.searchsorted(inner.first)
            is_verb[ranges(low, phrases.first.searchsorted(inner.last, "right") - low)] = False
        (verbs,) = np.append(is_verb, True).nonzero()
        found = verbs.take(verbs.searchsorted(phrases.first.searchsorted(clauses.first)))
        has_one = found < phrases.first.searchsorted(clauses.last, "right")
        yield found[has_one], clauses.take(has_one)


def in_reading_order(levels: Sequence[Spans]) -> tuple[Spans, Ints]:
    """All the spans, each clause before its parts, and the clause that each is a part of."""
    if len(levels) == 1:
        return levels[0], np.full(len(levels[0].first), NO_PARENT)
    outside_in = [*levels[1:], levels[0]]
    first, last = (np.concatenate([one[side] for one in outside_in]) for side in (0, 1))
    parent, done = np.full(len(first), NO_PARENT), 0
    for clauses in levels[1:]:
        later = slice(done + len(clauses.first), None)
        around = clauses.first.searchsorted(first[later], "right") - 1
        inside = (around >= 0) & (first[later] <= clauses.last[around])
        parent[later] = np.where(inside, around + done, parent[later])
        done = later.start
    order = first.argsort(kind="stable")
    place = np.append(order.argsort(), NO_PARENT)
    spans = Spans(first, last, Labels.joined([one.role for one in outside_in]))
    return spans.take(order), place.take(parent.take(order))
