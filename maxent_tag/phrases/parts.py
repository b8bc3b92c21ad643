"""What each top-level phrase of a clause contributes to a triple."""

from collections.abc import Collection, Iterator
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints
from maxent_tag.corpus.batch import Labels
from maxent_tag.grammar.masks import (
    ADVERBIAL,
    COMPLEMENT,
    NONE,
    OBJECT,
    PREDICATE,
    SUBJECT,
    Rules,
    apply,
    humans,
)
from maxent_tag.grammar.negation import among_negators, denials
from maxent_tag.phrases.runs import Phrases, conjuncts

_PARTS_AT_ONCE = 4096  # bounds the memory spent on Python objects
_LONGEST_NOUN_PREDICATE = 4  # words. A longer one is mostly a heading, or a clause misread
_BY_RULE = 0.3  # a label less likely than this came from a rule, which the model knows nothing of

Span = tuple[int, int]

# A part's traits are bits of a plain number, which is many times quicker to test than a Flag.
PRONOUN = 1 << 0  # 我, 他们
NAME = 1 << 1  # or any pronoun
HUMAN = 1 << 2
PLACE = 1 << 3  # 院子里
ACTION = 1 << 4  # something that a person can do
QUALITY = 1 << 5  # an adjective or a noun as predicate
STATE = 1 << 6  # 是, 有, 适合
WRITERS = 1 << 7  # what the unnamed writer of a review does: 买, 推荐
NAMING = 1 << 8  # its object says what something becomes or where it goes: 选为, 放进
COMMAND = 1 << 9  # 不得, 要
MINOR = 1 << 10  # a verb that serves as a preposition: 受 in 受暴雨影响
REPORTING = 1 << 11  # its object may follow a comma
GIVING = 1 << 12  # it takes two objects
LETTING = 1 << 13  # deny it, and its pivot's deed is denied: 不让他去
BARRING = 1 << 14  # its pivot's deed does not happen: 禁止
GOVERNING = 1 << 15  # with no object, it governs the next verb: 鼓励 创业
ALSO = 1 << 16  # 并, which a negation does not reach past
PARTICLE = 1 << 17  # a plain negation, which undoes an earlier one: 不能 不 去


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
    VERDICT = auto()  # 发货 很快
    AND = auto()  # 讨论 并 通过
    THEN = auto()  # 没刷牙 就 睡觉
    NEXT_TIME = auto()  # 下次 还来
    PAUSE = auto()


class Part(NamedTuple):
    """A phrase that matters to triples.

    spans: its conjuncts. Those of a GOAL come after its preposition.
    clause: the word that heads its clause.
    denials: its negative morphemes, if they bear on the verb.
    sure: from 0 to 1, how sure the model is of the phrase and its role.
    """

    spans: list[Span]
    kind: int
    sentence: int
    clause: int
    traits: int
    denials: int
    sure: float


def parts(phrases: Phrases, negators: Collection[str]) -> Iterator[Part]:
    """The parts of every sentence, in order."""
    tree, batch = phrases.tree, phrases.tree.batch
    negative, denying = _denials(phrases, negators)
    rules = _nominal_kinds(phrases) + _verbal_kinds(phrases, negative)
    kind = apply(rules, np.zeros_like(phrases.first))
    used = kind.nonzero()[0]
    head, verb = phrases.head, kind == PartKind.VERB
    own_clause = verb & ~phrases.headed(tree.related("cop"))
    columns = [
        column.take(used)
        for column in (
            kind,
            batch.sentence.take(head),
            np.where(own_clause, head, tree.head.take(head)),
            _traits(phrases),
            denying,
            _sureness(phrases),
        )
    ]
    phrase, start, end = _spans(phrases, kind)
    edges = np.append(phrase.searchsorted(used), len(phrase))
    for low in range(0, len(used), _PARTS_AT_ONCE):
        some = edges[low : low + _PARTS_AT_ONCE + 1]
        wanted = slice(some[0], some[-1])
        spans = list(zip(start[wanted].tolist(), end[wanted].tolist(), strict=True))
        bounds = (some - some[0]).tolist()
        by_phrase = map(spans.__getitem__, map(slice, bounds, bounds[1:]))
        yield from map(Part, by_phrase, *(c[low : low + _PARTS_AT_ONCE].tolist() for c in columns))


def _spans(phrases: Phrases, kind: Ints) -> tuple[Ints, Ints, Ints]:
    """The phrase, start and end of each span of a Part."""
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


def _denials(phrases: Phrases, negators: Collection[str]) -> tuple[Bools, Ints]:
    """Which phrases are negative, and how often each denies its verb."""
    tree, listed = phrases.tree, phrases.tree.listed
    count, head = denials(tree), phrases.head.take(phrases.of_word)
    if negators:
        count = among_negators(tree.batch, negators).astype(np.int64)
    # The head or its adverb, but not a word deep inside: 对不合格的产品.
    count *= (tree.index == head) | (
        ((tree.head == head) | (tree.head == tree.head.take(head)))
        & ~tree.tagged("NOUN")
        & ~tree.related("amod acl nmod")
    )
    negative = np.add.reduceat(count, phrases.first) > 0
    # An idiom or a manner denies nothing: 络绎不绝, 不安地.
    count[(tree.size > 3) & ~tree.tagged("ADV AUX") | listed("undenying")] = 0
    manner = listed("adverbial_de").take(phrases.last)
    return negative, np.add.reduceat(count, phrases.first) * ~manner


def _traits(phrases: Phrases) -> Ints:
    tree, listed, tagged = phrases.tree, phrases.tree.listed, phrases.tree.tagged
    verb = tagged("VERB AUX")
    of_head = (
        PRONOUN * listed("personal_pronoun")
        + NAME * tagged("PRON PROPN")
        + HUMAN * humans(tree)
        + ACTION * (tagged("VERB") & ~listed("impersonal"))
        + QUALITY * ~verb
        + STATE * (listed("state") | tree.ending("state_tail"))
        + WRITERS * listed("writers")
        + COMMAND * listed("command")
        + MINOR * (listed("minor") & tree.before)
        + REPORTING * listed("reporting")
        + GIVING * listed("giving")
        + LETTING * listed("letting")
        + BARRING * listed("barring")
        + GOVERNING * listed("causative barring wanting")
        + ALSO * listed("and")
        + PARTICLE * listed("negation")
    )
    of_last = PLACE * listed("localiser") + NAMING * (
        tree.ending("naming_tail placing_tail") & tagged("VERB ADP")
    )
    return of_head.take(phrases.head) + of_last.take(phrases.last)


def _sureness(phrases: Phrases) -> Floats:
    """From the probabilities of the head word's tag, role and arc, and of the weakest arc inside.

    Each layer builds on the last, so their plain product would count one doubt several times.
    """
    tree, head = phrases.tree, phrases.head

    def of(labels: Labels | None) -> Floats:
        known = labels.confidence if labels else None
        return np.ones(len(tree.index)) if known is None else known.astype(np.float64)

    arc = of(tree.relation)
    inside = np.where(tree.tagged("PUNCT"), 1, arc)
    inside[head] = 1
    arcs = np.minimum.reduceat(inside, phrases.first) * arc.take(head)
    role, tag = (of(labels).take(head).clip(_BY_RULE) for labels in (tree.batch.role, tree.pos))
    return np.sqrt(role * tag * np.sqrt(arcs))


def _passive(phrases: Phrases) -> Bools:
    tree = phrases.tree
    return phrases.opens(tree.listed("bei") | (tree.listed("passive") & tree.related("aux:pass")))


def _nominal_kinds(phrases: Phrases) -> Rules:
    tree, role, opens, headed = phrases.tree, phrases.role, phrases.opens, phrases.headed
    listed, tagged = tree.listed, tree.tagged
    introduced = (role == ADVERBIAL) & ~phrases.alone
    causative = (role == PREDICATE) & headed(listed("causative"))
    governed = phrases.follows(causative) & headed(tagged("NOUN PROPN PRON"))
    leads_on = phrases.precedes((role == PREDICATE) | (role == ADVERBIAL))
    pivot = (role == OBJECT) & headed(tree.related("nsubj"))
    pivot |= governed & leads_on & ((role == OBJECT) | (role == SUBJECT))
    # A bare noun that opens a clause is its subject, whatever role it was given.
    bare = headed(tagged("NOUN PROPN PRON") & tree.related("nsubj") & ~listed("time next_time"))
    bare &= ~phrases.follows(role != NONE) & ~phrases.follows(headed(listed("aspect passive by")))
    bare &= leads_on & ~opens(tagged("ADP") | listed("passive by"))
    # 他 什么 都 不吃, 他 连饭 都 没吃
    fronted = phrases.follows((role == SUBJECT) & headed(tagged("PRON PROPN")))
    fronted &= phrases.precedes(phrases.word(listed("both also")))
    goal = ~phrases.alone & opens(listed("link")) & phrases.follows(role != NONE)
    # None of these takes part: 优点：, 从发展状况, a stray quotation mark.
    label = phrases.precedes(phrases.word(listed("colon"))) & ~headed(tagged("PROPN"))
    circumstance = opens(tagged("ADP") & ~listed("even") & tree.related("case"))
    circumstance &= (tree.head.take(phrases.first) == phrases.head) | ~headed(
        tree.has(tree.has(listed("attributive_de")))
    )
    hollow = phrases.word(tagged("PUNCT PART") | listed("be"))
    return [
        (
            (role == SUBJECT)
            & ~label
            & ~circumstance
            & ~phrases.word(listed("impression"))
            & ~hollow,
            PartKind.SUBJECT,
        ),
        (fronted & (role == SUBJECT) & opens(listed("anything")), PartKind.TOPIC),
        (fronted & ~phrases.alone & opens(listed("even")), PartKind.PATIENT),
        ((role == OBJECT) & ~hollow, PartKind.OBJECT),
        (pivot, PartKind.PIVOT),
        (bare & ((role == OBJECT) | (role == ADVERBIAL)), PartKind.SUBJECT),
        (introduced & opens(listed("ba") & ~tagged("ADV")), PartKind.PATIENT),
        (introduced & (_passive(phrases) | opens(listed("by"))), PartKind.AGENT),
        ((role == COMPLEMENT) & ~phrases.alone & opens(listed("link")), PartKind.GOAL),
        (goal & (role == OBJECT) & opens(tagged("ADP")), PartKind.GOAL),
        (headed(listed("next_time")) & (role != PREDICATE), PartKind.NEXT_TIME),
    ]


def _verbal_kinds(phrases: Phrases, negative: Bools) -> Rules:
    tree, role, word, headed = phrases.tree, phrases.role, phrases.word, phrases.headed
    listed, tagged, follows = tree.listed, tree.tagged, phrases.follows
    # A noun is a predicate in 今天星期五, but not in a heading.
    has_subject = headed(tree.has(tree.related("nsubj"))) | follows(role == SUBJECT)
    has_subject &= (phrases.last - phrases.first < _LONGEST_NOUN_PREDICATE) | headed(
        tagged("NUM CLF")
    )
    has_subject &= ~phrases.opens(tagged("ADP") | listed("by"))
    verb = (role == PREDICATE) & (headed(tagged("VERB ADJ AUX")) | has_subject)
    # 去 in 去游泳 and 请 in 请坐 are no events of their own.
    leads_on = phrases.precedes((role == PREDICATE) | (role == ADVERBIAL))
    passive = _passive(phrases)

    modal = word(listed("modal_verb seldom") | (tagged("AUX") & ~listed("aspect passive be")))
    modal |= headed(listed("seldom") & tagged("ADJ ADV"))
    modal |= headed(listed("hedge hardly_tail")) & follows(negative)  # 不 太, 难 以
    modal |= (
        word(tree.single & tagged("ADJ VERB")) & follows(word(listed("negation"))) & ~verb
    )  # 不 易
    modal |= phrases.opens(listed("not_have")) & headed(tree.related("nsubj"))
    modal |= negative & (phrases.alone | ~phrases.opens(tagged("ADP") | listed("ba by passive")))
    aside = (role == ADVERBIAL) | ((role == NONE) & ~headed(tagged("PUNCT")))
    aside &= ~headed(tree.has(listed("when") & tree.after))  # 不忙时
    governs = verb & phrases.precedes(verb) & ~headed(listed("negative_verb"))

    infix = word(listed("aspect")) & follows(verb) & phrases.precedes(word(listed("result")))
    short = phrases.last - phrases.first <= 1
    result = (role == COMPLEMENT) & follows(verb | infix) & short
    result &= headed(tagged("VERB ADJ") | (listed("aspect result") & ~tagged("CLF")))
    # 吹 跑 and 咬 不动, taken for two verbs or for a verb and its object
    plain = verb & ~headed(listed("linking wanting causative state reporting"))
    ending = headed(listed("result ruin") & ~listed("motion") & tagged("VERB ADJ")) & short
    result |= ending & follows(plain & word(tree.single & ~listed("motion")))
    poorly = negative & (role == COMPLEMENT) & headed(tagged("ADJ"))  # 做 得 不好
    de = word(listed("complement_de")) & follows(verb) & phrases.precedes(poorly)
    result |= de | follows(de)
    verdict = (role == OBJECT) & headed(tagged("ADJ") & ~tree.has(tree.related("nsubj")))
    verdict &= phrases.opens(tagged("ADV")) & ~phrases.alone & ~follows(verb & ~plain)
    return [
        (word(listed("then")) & ~verb & (role != COMPLEMENT), PartKind.THEN),
        (verb & ~(word(listed("motion please manner_verb")) & leads_on), PartKind.VERB),
        (passive & phrases.alone & ~verb, PartKind.PASSIVE),
        (word(tree.related("cc") | listed("separator and")) & ~verb, PartKind.AND),
        (modal & (aside | governs), PartKind.PREFIX),
        (verdict, PartKind.VERDICT),
        (result, PartKind.RESULT),
        (word(listed("pause")), PartKind.PAUSE),
    ]
