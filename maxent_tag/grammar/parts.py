"""What each top-level phrase of a clause contributes to a triple."""

from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Ints
from maxent_tag.corpus.text import Text
from maxent_tag.grammar.masks import (
    ADVERBIAL,
    COMPLEMENT,
    OBJECT,
    PREDICATE,
    SUBJECT,
    Rules,
    apply,
)
from maxent_tag.grammar.phrases import Phrases, conjuncts

_PARTS_AT_ONCE = 4096  # bounds the memory spent on Python objects


class PartKind(IntEnum):
    SUBJECT = auto()
    OBJECT = auto()
    PIVOT = auto()  # an object that is the subject of the next verb: 请 他 吃饭
    PATIENT = auto()  # 把作业
    AGENT = auto()  # 被弟弟, 由政府
    TOPIC = auto()  # an object before its verb: 他 什么 都吃
    GOAL = auto()  # 住 在上海
    # The kinds above are cut into conjuncts, and those below are not.
    VERB = auto()
    PASSIVE = auto()  # 被 with no agent
    PREFIX = auto()  # a negation or a modal verb
    RESULT = auto()  # 洗 干净, 听 不懂
    AND = auto()  # 讨论 并 通过
    THEN = auto()  # 没刷牙 就 睡觉
    PAUSE = auto()


class Part(NamedTuple):
    """A phrase that matters to triples.

    texts: its conjuncts. Those of a GOAL come after its preposition.
    clause: the word that heads its clause.
    personal: for a SUBJECT, a pronoun or a name; for a VERB, something that a person can do.
    naming: for a VERB, its object says what something becomes or where it goes: 选为, 放进.
    """

    texts: list[str]
    kind: int
    start: int
    sentence: int
    clause: int
    personal: bool
    naming: bool


def parts(phrases: Phrases, text: Text) -> Iterator[Part]:
    """The parts of every sentence, in order, with their texts taken from `text`."""
    tree, batch = phrases.tree, phrases.tree.batch
    kind = apply(_nominal_kinds(phrases) + _verbal_kinds(phrases), np.zeros_like(phrases.first))
    used = kind.nonzero()[0]
    head, verb = phrases.head.take(used), kind.take(used) == PartKind.VERB
    acts = tree.tagged("VERB") & ~tree.listed("impersonal")
    columns = (
        kind.take(used),
        batch.start.take(head),
        batch.sentence.take(head),
        np.where(verb & ~tree.related("cop").take(head), head, tree.head.take(head)),
        np.where(verb, acts.take(head), tree.tagged("PRON PROPN").take(head)),
        (tree.ending("naming_tail placing_tail") & tree.tagged("VERB ADP")).take(
            phrases.last.take(used)
        ),
    )
    phrase, start, end = _spans(phrases, kind)
    edges = np.append(phrase.searchsorted(used), len(phrase))
    for low in range(0, len(used), _PARTS_AT_ONCE):
        some = edges[low : low + _PARTS_AT_ONCE + 1]
        texts = text.slices(start[some[0] : some[-1]], end[some[0] : some[-1]])
        bounds = (some - some[0]).tolist()
        by_phrase = map(texts.__getitem__, map(slice, bounds, bounds[1:]))
        yield from map(Part, by_phrase, *(c[low : low + _PARTS_AT_ONCE].tolist() for c in columns))


def _spans(phrases: Phrases, kind: Ints) -> tuple[Ints, Ints, Ints]:
    """The phrase, start and end of each text of a Part."""
    batch = phrases.tree.batch
    introduced = (kind == PartKind.PATIENT) | (kind == PartKind.AGENT) | (kind == PartKind.GOAL)
    phrase, first, last = conjuncts(phrases, (kind > 0) & (kind < PartKind.VERB), introduced)
    whole = (kind >= PartKind.GOAL).nonzero()[0]
    whole_last = np.where(kind == PartKind.GOAL, phrases.first, phrases.last).take(whole)
    phrase = np.append(whole, phrase)
    order = phrase.argsort(kind="stable")
    first = np.append(phrases.first.take(whole), first).take(order)
    last = np.append(whole_last, last).take(order)
    return phrase.take(order), batch.start.take(first), batch.end.take(last)


def _passive(phrases: Phrases) -> Bools:
    tree = phrases.tree
    return phrases.opens(tree.listed("bei") | (tree.listed("passive") & tree.related("aux:pass")))


def _nominal_kinds(phrases: Phrases) -> Rules:
    tree, role, opens = phrases.tree, phrases.role, phrases.opens
    listed = tree.listed
    introduced = (role == ADVERBIAL) & ~phrases.alone
    governed = phrases.follows((role == PREDICATE) & phrases.headed(listed("causative")))
    pivot = phrases.headed(tree.related("nsubj")) | (governed & phrases.precedes(role == PREDICATE))
    # 他 什么 都 不吃, 他 连饭 都 没吃
    fronted = phrases.follows((role == SUBJECT) & phrases.headed(tree.tagged("PRON PROPN")))
    fronted &= phrases.precedes(phrases.word(listed("both also")))
    return [
        (role == SUBJECT, PartKind.SUBJECT),
        (fronted & (role == SUBJECT) & opens(listed("anything")), PartKind.TOPIC),
        (fronted & ~phrases.alone & opens(listed("even")), PartKind.PATIENT),
        (role == OBJECT, PartKind.OBJECT),
        ((role == OBJECT) & pivot, PartKind.PIVOT),
        (introduced & opens(listed("ba") & ~tree.tagged("ADV")), PartKind.PATIENT),
        (introduced & (_passive(phrases) | opens(listed("by"))), PartKind.AGENT),
        ((role == COMPLEMENT) & ~phrases.alone & opens(listed("link")), PartKind.GOAL),
    ]


def _verbal_kinds(phrases: Phrases) -> Rules:
    tree, role, word = phrases.tree, phrases.role, phrases.word
    listed, tagged = tree.listed, tree.tagged
    verbal = phrases.headed(tagged("VERB ADJ AUX"))
    # A noun is a predicate in 今天星期五, but not in a heading.
    has_subject = phrases.headed(tree.has(tree.related("nsubj"))) | phrases.follows(role == SUBJECT)
    verb = (role == PREDICATE) & (verbal | has_subject)
    modal = word(listed("negation") | (tagged("AUX") & ~listed("aspect passive be")))
    negation, hedge = listed("negation"), phrases.headed(listed("hedge"))
    modal |= hedge & (phrases.opens(negation) | phrases.follows(word(negation)))  # 不太, 不常
    modal |= phrases.opens(listed("not_have")) & phrases.headed(tree.related("nsubj"))
    infix = (
        word(listed("aspect")) & phrases.follows(verb) & phrases.precedes(word(listed("result")))
    )
    result = (
        (role == COMPLEMENT) & phrases.follows(verb | infix) & (phrases.last - phrases.first <= 1)
    )
    result &= phrases.headed(tagged("VERB ADJ") | (listed("aspect result") & ~tagged("CLF")))
    # 去 in 去游泳 and 请 in 请坐 are no events of their own.
    leads_on = phrases.precedes((role == PREDICATE) | (role == ADVERBIAL))
    return [
        (word(listed("then")) & ~verb & (role != COMPLEMENT), PartKind.THEN),
        (verb & ~(word(listed("motion please")) & leads_on), PartKind.VERB),
        (_passive(phrases) & phrases.alone & ~verb, PartKind.PASSIVE),
        (modal & ((role == ADVERBIAL) | (verb & phrases.precedes(verb))), PartKind.PREFIX),
        (result, PartKind.RESULT),
        (word(tree.related("cc") | listed("separator and")), PartKind.AND),
        (word(listed("pause")), PartKind.PAUSE),
    ]
