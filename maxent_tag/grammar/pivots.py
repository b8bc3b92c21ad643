"""Telling pivots among objects, for phrases that do not say which they are."""

import numpy as np

from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.phrases import PHRASE_ROLES, Spans
from maxent_tag.corpus.sentence import PIVOT
from maxent_tag.grammar.lists import school_lists, simplified


def with_pivots(batch: Batch, phrases: Spans) -> Spans:
    """An object is a pivot between a verb that calls for one and a further predicate.

    After 有 it must be a person, as in 有人敲门: 有时间看书 has none.
    """
    lists, text = school_lists(), simplified(batch).text
    entries = lists.entries(text.hashes(batch.start, batch.end))

    def ends_in(names: str) -> np.ndarray:
        return lists.members(names).take(entries.take(phrases.last))

    role = phrases.role
    (core,) = (~role.among("adverbial") & ~(role.among("none") & ends_in("aspect"))).nonzero()
    verb, middle, after = core[:-2], core[1:-1], core[2:]
    person = ends_in("person personal_pronoun")[middle]
    calls = ends_in("causative")[verb] | (ends_in("have not_have")[verb] & person)
    found = calls & role.among("predicate")[verb] & role.among("predicate")[after]
    found &= role.among("object")[middle]
    found &= batch.sentence[phrases.first[verb]] == batch.sentence[phrases.first[after]]
    ids = role.ids_in(PHRASE_ROLES)
    ids[middle[found]] = PHRASE_ROLES.index(PIVOT)
    return phrases._replace(role=Labels(PHRASE_ROLES, ids, role.confidence))
