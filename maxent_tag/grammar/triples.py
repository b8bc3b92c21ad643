"""Who did what to whom: subject, predicate and object, as whole phrases in plain order."""

from dataclasses import replace
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Ints, ranges
from maxent_tag.corpus.batch import ROOT, Batch
from maxent_tag.grammar.constituents import top_phrases
from maxent_tag.grammar.corrections import corrected_roles
from maxent_tag.grammar.lists import school_lists, simplified
from maxent_tag.grammar.masks import OBJECT, Tree
from maxent_tag.grammar.parts import parts
from maxent_tag.grammar.phrases import Phrases
from maxent_tag.grammar.roles import tree_roles
from maxent_tag.grammar.statements import facts


class Triples(NamedTuple):
    """Parallel columns, in the order of the text. A missing part is an empty string."""

    sentence: Ints
    subject: list[str]
    predicate: list[str]
    object: list[str]


def triples(batch: Batch) -> Triples:
    """Needs tags, a tree and roles, in either scheme."""
    rows: list[tuple[int, str, str, str]] = []
    clauses = simplified(batch)
    # First the sentences, then the clauses that are their objects (他说 警察抓住了小偷), and so on.
    while len(clauses):
        phrases = top_phrases(Tree(clauses, school_lists()))
        for _, sentence in groupby(parts(phrases, batch.text), attrgetter("sentence")):
            for fact in facts(sentence):
                rows += [(fact.verb.start, *row) for row in fact.rows()]
        clauses = _object_clauses(phrases)
    rows.sort(key=itemgetter(0))
    offsets, *columns = (list(map(itemgetter(column), rows)) for column in range(4))
    return Triples(batch.start.take(batch.first).searchsorted(offsets, "right") - 1, *columns)


def _object_clauses(phrases: Phrases) -> Batch:
    """The objects that have a subject of their own, each as a sentence."""
    tree, batch = phrases.tree, phrases.tree.batch
    assert batch.relation and batch.head is not None
    clausal = tree.related("ccomp xcomp") & tree.has(tree.related("nsubj csubj"))
    chosen = (phrases.role == OBJECT) & phrases.headed(clausal & ~tree.root) & ~phrases.alone
    # 我买的 is a noun phrase, but 书是新的 is a clause.
    chosen &= ~tree.listed("attributive_de").take(phrases.last) | phrases.headed(tree.listed("be"))
    chosen &= (phrases.first <= phrases.head) & (phrases.head <= phrases.last)
    first, last, top = phrases.first[chosen], phrases.last[chosen], phrases.head[chosen]
    lengths = last - first + 1
    words = ranges(first, lengths)
    head, top = batch.head.take(words), top.repeat(lengths)
    inside = (head >= first.repeat(lengths)) & (head <= last.repeat(lengths))
    head = np.where(inside, head, top) - words + np.arange(len(words))
    clauses = Batch(
        batch.text,
        batch.line_start,
        batch.line_end,
        batch.line.take(batch.sentence.take(first)),
        lengths,
        batch.start.take(words),
        batch.end.take(words),
        pos=tree.pos.take(words),
        head=np.where(words == top, ROOT, head),
        relation=batch.relation.take(words),
    )
    if not len(clauses):
        return clauses
    clauses = replace(clauses, role=tree_roles(clauses))
    return replace(clauses, role=corrected_roles(Tree(clauses, school_lists())))
