"""What triples are read from: the innermost phrases, and the clauses that hold some of them."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints, ranges
from maxent_tag.corpus.batch import ROOT, Batch, Labels
from maxent_tag.corpus.phrases import has_phrases
from maxent_tag.corpus.sentence import LEVELS, ROLES
from maxent_tag.grammar.lists import school_lists
from maxent_tag.grammar.masks import ADVERBIAL, OBJECT, PREDICATE, Tree
from maxent_tag.grammar.roles import tree_roles
from maxent_tag.phrases.constituents import all_constituents, main_words
from maxent_tag.phrases.runs import Phrases

_BY_RULE = 0.3  # a label less likely than this came from a rule, which the model knows nothing of


class Clause(NamedTuple):
    """A subject or an object that has phrases of its own, by its first and last word."""

    first: int
    last: int
    role: int
    sure: float


class Reading(NamedTuple):
    """phrases: they cover the words. sure: from 0 to 1, for each. clauses: the outer ones first."""

    phrases: Phrases
    is_pivot: Bools
    sure: Floats
    clauses: list[Clause]


def reading(tree: Tree, negator: Bools) -> Reading:
    return _learnt(tree) if has_phrases(tree.batch) else _off_the_tree(tree, negator)


def _confidence(labels: Labels | None, size: int) -> Floats:
    known = labels.confidence if labels else None
    return np.ones(size) if known is None else known.astype(np.float64)


def _learnt(tree: Tree) -> Reading:
    found = all_constituents(tree.batch)
    role, sure = found.role.ids_in(ROLES), _confidence(found.role, len(found.first))
    inner = np.ones(len(role) + 1, bool)
    inner[found.parent] = False
    inner, head = inner[:-1], main_words(tree.batch, found)
    # These are read in line: 他 { 身体 很 好 }, and 无需 { 支付 费用 }.
    after_modal = tree.follows(tree.listed("negation modal_verb auxiliary") & ~tree.listed("have"))
    outer = ~inner & (role != PREDICATE) & ~(after_modal.take(found.first) & (role == OBJECT))
    columns = (column[outer].tolist() for column in (found.first, found.last, role, sure))
    phrases = Phrases(tree, found.first[inner], head[inner], role[inner])
    return Reading(phrases, found.is_pivot[inner], sure[inner], list(map(Clause, *columns)))


def _off_the_tree(tree: Tree, negator: Bools) -> Reading:
    """Each object that has a subject of its own is cut into phrases as a sentence would be."""
    from maxent_tag.phrases.from_tree import top_phrases

    size, words, level = len(tree.index), tree.index, tree
    clauses: list[Clause] = []
    head, role = np.full(size, -1), np.zeros(size, np.int64)  # at each phrase's first word
    for name in LEVELS:
        phrases = top_phrases(level)
        first, last = words.take(phrases.first), words.take(phrases.last)
        head[first], role[first] = words.take(phrases.head), phrases.role
        if name == LEVELS[-1] or not (chosen := _clausal(phrases)).any():
            break
        sure = _sureness(phrases)[chosen].tolist()
        edges = first[chosen].tolist(), last[chosen].tolist()
        clauses += map(Clause, *edges, [OBJECT] * len(sure), sure)
        level, inside = _as_sentences(phrases, chosen)
        words = words.take(inside)
    # The tree has `not` in the object of `is not a startup`.
    (loose,) = (negator & tree.follows(tree.related("cop")) & (head > tree.index)).nonzero()
    loose = loose[(head[loose + 1] < 0) & tree.related("advmod")[loose]]
    head[loose + 1], role[loose + 1] = head[loose], role[loose]
    head[loose], role[loose] = loose, ADVERBIAL
    (first,) = (head >= 0).nonzero()
    phrases = Phrases(tree, first, head[first], role[first])
    return Reading(phrases, phrases.headed(tree.related("nsubj")), _sureness(phrases), clauses)


def _clausal(phrases: Phrases) -> Bools:
    tree = phrases.tree
    clausal = tree.related("ccomp xcomp") & tree.has(tree.related("nsubj csubj")) & ~tree.root
    chosen = (phrases.role == OBJECT) & phrases.headed(clausal) & ~phrases.alone
    # 我买的 is a noun phrase, but 书是新的 is a clause.
    chosen &= ~tree.listed("attributive_de").take(phrases.last) | phrases.headed(tree.listed("be"))
    return chosen & (phrases.first <= phrases.head) & (phrases.head <= phrases.last)


def _as_sentences(phrases: Phrases, chosen: Bools) -> tuple[Tree, Ints]:
    """The chosen phrases, with the roles that their words would have alone; and those words."""
    from maxent_tag.conversion.role_rules import school_roles

    batch = phrases.tree.batch
    assert batch.role and batch.head is not None
    first, last, top = phrases.first[chosen], phrases.last[chosen], phrases.head[chosen]
    lengths = last - first + 1
    words = ranges(first, lengths)
    head, top = batch.head.take(words), top.repeat(lengths)
    inside = (head >= first.repeat(lengths)) & (head <= last.repeat(lengths))
    head = np.where(inside, head, top) - words + np.arange(len(words))
    line, start, end = batch.line[batch.sentence[first]], batch.start[words], batch.end[words]
    alone: Batch = batch.changed(line=line, lengths=lengths, start=start, end=end).with_answers(
        batch.labels_of(words) | {"head": np.where(words == top, ROOT, head)}
    )
    # The model's doubt about a word's role in the sentence holds for its role in the clause.
    role = replace(tree_roles(alone), confidence=batch.role.take(words).confidence)
    role = school_roles(Tree(alone.changed(role=role), school_lists()))
    return Tree(alone.changed(role=role), school_lists()), words


def _sureness(phrases: Phrases) -> Floats:
    """From the probabilities of the head word's tag, role and arc, and of the weakest arc inside.

    Each layer builds on the last, so their plain product would count one doubt several times.
    """
    tree, head = phrases.tree, phrases.head
    arc, role, tag = (
        _confidence(labels, len(tree.index))
        for labels in (tree.relation, tree.batch.role, tree.pos)
    )
    inside = np.where(tree.tagged("PUNCT"), 1, arc)
    inside[head] = 1
    arcs = np.minimum.reduceat(inside, phrases.first) * arc.take(head)
    return np.sqrt(role.take(head).clip(_BY_RULE) * tag.take(head).clip(_BY_RULE) * np.sqrt(arcs))
