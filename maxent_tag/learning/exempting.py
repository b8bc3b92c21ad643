"""Finding where a rule undoes what the layers have learnt from a user's corrections."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from maxent_tag.arrays import Bools
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.grammar.exemptions import (
    ANYWHERE,
    Exemption,
    Exemptions,
    alike,
    entries_of,
    holding,
    own_labels,
    regions,
)
from maxent_tag.grammar.tagset import plain_pos
from maxent_tag.learning.views import views
from maxent_tag.model.model import Model
from maxent_tag.pretokenizer.rules import Shapes

# The places where a rule is wrong, and those where it is right.
_Cases = tuple[list[Exemption], list[Exemption]]


def exempt_from_shapes(model: Model, gold: Batch) -> Model:
    """For numbers, links and the like that the corpus tags otherwise: 12306/PROPN."""
    if model.tagset != "upos" or not gold.pos:
        return model
    ruled = Shapes(gold.text, model.rules).tags(gold.start, gold.end)
    right = plain_pos(gold.pos).ids_in(ruled.names) == ruled.ids
    judged = (ruled.ids >= 0) & (gold.pos.ids >= 0)
    return _exempting(model, [_cases("shape", gold, judged & ~right, judged & right)])


def exempt_from_school(
    model: Model, corpora: Sequence[list[Sentence]], layers: Collection[str]
) -> Model:
    """Words first, since the rules for tags and roles see the words that are left."""
    if "words" in layers:
        model = _exempting(model, [_cut_cases(*views(model, corpus)) for corpus in corpora])
    found = [one for corpus in corpora for one in _label_cases(*views(model, corpus), layers)]
    return _exempting(model, found)


def _cut_cases(user: Batch, ud: Batch, school: Batch) -> _Cases:
    spans = regions(ud, school)

    def as_user(view: Batch) -> Bools:
        return np.logical_and.reduceat(alike(view, user), view.start.searchsorted(spans.start))

    own, ruled = as_user(ud), as_user(school)
    return _cases("cut", spans, own & ~ruled, ruled & ~own)


def _label_cases(user: Batch, ud: Batch, school: Batch, layers: Collection[str]) -> list[_Cases]:
    found, same_word = [], alike(school, user)
    for kind, labels in own_labels(ud, school).items():
        if kind in layers and (given := getattr(user, kind)):
            wanted = given.ids[holding(user, school.start)]
            own = same_word & (labels.ids_in(given.names) == wanted)
            ruled = same_word & (getattr(school, kind).ids_in(given.names) == wanted)
            found.append(_cases(kind, school, own & ~ruled, ruled & ~own, labels))
    return found


def _cases(
    kind: str, words: Batch, wrong: Bools, right: Bools, labels: Labels | None = None
) -> _Cases:
    return (
        list(entries_of(kind, words, np.flatnonzero(wrong), labels)),
        list(entries_of(kind, words, np.flatnonzero(right), labels)),
    )


def _exempting(model: Model, cases: Sequence[_Cases]) -> Model:
    """A word is exempt anywhere, unless the rule is also right about it, or is about its role.

    Then it is exempt only between the same neighbours.
    """
    upheld = {entry[:3] for _, right in cases for entry in right}
    entries = {
        entry if entry[0] == "role" or entry[:3] in upheld else (*entry[:3], ANYWHERE)
        for wrong, _ in cases
        for entry in wrong
    }
    if not entries:
        return model
    old = (model.exemptions or Exemptions()).entries
    return replace(model, exemptions=Exemptions(old | entries))
