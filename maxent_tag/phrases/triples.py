"""Who did what to whom: subject, predicate and object, as whole phrases in plain order."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from itertools import compress, groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints, ranges
from maxent_tag.conversion.role_rules import school_roles
from maxent_tag.corpus.batch import ROOT, Batch
from maxent_tag.grammar.lists import school_lists, simplified
from maxent_tag.grammar.masks import OBJECT, Tree
from maxent_tag.grammar.roles import tree_roles
from maxent_tag.phrases.from_tree import top_phrases
from maxent_tag.phrases.parts import parts
from maxent_tag.phrases.runs import Phrases
from maxent_tag.phrases.statements import Row, Spans, facts

# The scripts before Thai, and extended Latin and Greek, put spaces between their words.
_SPACED_SCRIPT = re.compile("[0-9A-Za-z\u00c0-\u0dff\u1e00-\u1fff]")
# Most triples under this confidence are wrong. Both numbers were chosen on the open checks.
_DOUBTFUL, _NEARLY = 0.25, 0.7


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


def triples(batch: Batch, negators: Collection[str] = ()) -> Triples:
    """Needs tags, a tree and roles, in either scheme."""
    found: list[tuple[int, Row]] = []
    clauses = simplified(batch)
    # First the sentences, then the clauses that are their objects (他说 警察抓住了小偷), and so on.
    while len(clauses):
        phrases = top_phrases(Tree(clauses, school_lists()))
        for _, its_parts in groupby(parts(phrases, negators), attrgetter("sentence")):
            for fact in facts(its_parts):
                found += [(fact.verb.spans[0][0], row) for row in fact.rows()]
        clauses = _object_clauses(phrases)
    found.sort(key=itemgetter(0))
    offsets = [offset for offset, _ in found]
    sentence = batch.start.take(batch.first).searchsorted(offsets, "right") - 1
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


def _object_clauses(phrases: Phrases) -> Batch:
    """The objects that have a subject of their own, each as a sentence."""
    tree, batch = phrases.tree, phrases.tree.batch
    assert batch.relation and batch.head is not None
    clausal = tree.related("ccomp xcomp") & tree.has(tree.related("nsubj csubj"))
    # What is denied or prevented is not asserted: 不认为他是医生, but 不知道他是医生.
    negation = tree.listed("negation") & tree.before
    denied = tree.has(negation) & ~tree.listed("knowing") | tree.listed("barring")
    clausal &= ~tree.under(denied)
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
    assert batch.role
    # The model's doubt about a word's role in the sentence holds for its role in the clause.
    role = replace(tree_roles(clauses), confidence=batch.role.take(words).confidence)
    clauses = clauses.changed(role=role)
    return clauses.changed(role=school_roles(Tree(clauses, school_lists())))
