"""The constituents of a batch: those of its layer, or else those that its tree gives."""

from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Ints, ranges, run_starts
from maxent_tag.corpus.batch import ROOT, Batch, Labels
from maxent_tag.corpus.phrases import NO_PARENT, Spans, has_phrases, in_reading_order, levels_of
from maxent_tag.corpus.sentence import PIVOT
from maxent_tag.grammar.masks import depths


class Constituents(NamedTuple):
    """Phrases in order, each clause before its parts. `first` and `last` are words of the batch.

    role: a pivot's is `object`. Its confidence is that of the bounds and the role together.
    parent: the clause that each is a part of, or NO_PARENT. A clause's parts cover it.
    """

    first: Ints
    last: Ints
    role: Labels
    is_pivot: Bools
    parent: Ints


def has_constituents(batch: Batch) -> bool:
    return has_phrases(batch) or bool(batch.pos and batch.relation and batch.role)


def levels(batch: Batch) -> list[Spans]:
    """The phrases that hold no others, and then each level of clauses."""
    if has_phrases(batch):
        return levels_of(batch)
    from maxent_tag.grammar.pivots import with_pivots
    from maxent_tag.phrases.from_tree import tree_phrases

    return [with_pivots(batch, tree_phrases(batch))]


def all_constituents(batch: Batch) -> Constituents:
    (first, last, role), parent = in_reading_order(levels(batch))
    shown = role.renamed(["object" if name == PIVOT else name for name in role.names])
    return Constituents(first, last, shown, role.among(PIVOT), parent)


def constituents(batch: Batch) -> Constituents:
    """The outermost phrases, which cover every word once."""
    first, last, role, is_pivot, parent = all_constituents(batch)
    (top,) = (parent == NO_PARENT).nonzero()
    return Constituents(first[top], last[top], role.take(top), is_pivot[top], parent[top])


def main_words(batch: Batch, phrases: Constituents) -> Ints:
    """Each phrase's highest word that has its role. Needs roles.

    That of a clause is its first predicate, which has the clause's role and not its own.
    """
    assert batch.role
    size, lengths = len(batch), phrases.last - phrases.first + 1
    words = ranges(phrases.first, lengths)
    fits = phrases.role.ids_in(batch.role.names).repeat(lengths) == batch.role.ids.take(words)
    height = size - depths(np.full(size, ROOT) if batch.head is None else batch.head)
    rank = (fits * (size + 1) + height.take(words)) * size + words
    main = np.maximum.reduceat(rank, run_starts(lengths)) % size
    is_clause = np.isin(np.arange(len(main)), phrases.parent)
    (verbs,) = (phrases.role.among("predicate") & ~is_clause & (phrases.parent >= 0)).nonzero()
    main[phrases.parent[verbs[::-1]]] = main[verbs[::-1]]
    return main
