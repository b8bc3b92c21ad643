"""What each phrase of a clause contributes to a triple."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Ints
from maxent_tag.grammar.lists import WordLists
from maxent_tag.grammar.masks import (
    ADVERBIAL,
    COMPLEMENT,
    NONE,
    OBJECT,
    PREDICATE,
    SUBJECT,
    Rules,
    Tree,
    apply,
    humans,
    some,
)
from maxent_tag.grammar.negation import among_negators, denials
from maxent_tag.phrases.clauses import Clause, Reading, reading
from maxent_tag.phrases.moods import moods
from maxent_tag.phrases.runs import Phrases, conjuncts

_PARTS_AT_ONCE = 4096  # bounds the memory spent on Python objects

Span = tuple[int, int]


class Trait:
    """Bits of a plain number, which is many times quicker to test than a Flag."""

    PRONOUN = 1 << 0  # 我, 他们
    NAME = 1 << 1  # or any pronoun
    HUMAN = 1 << 2
    PLACE = 1 << 3  # 院子里
    ASPECT = 1 << 4  # what a thing is judged by: 价格
    NONE_OF = 1 << 5  # nobody, no company
    ACTION = 1 << 6  # something that a person can do
    QUALITY = 1 << 7  # an adjective or a noun as predicate
    STATE = 1 << 8  # 是, 有, 适合
    NAMING = 1 << 9  # its object says what something becomes or where it goes: 选为, 放进
    GOVERNING = 1 << 10  # with no object, it governs the next verb: 鼓励 创业
    ALSO = 1 << 11  # 并, which a negation does not reach past
    PARTICLE = 1 << 12  # a plain negation, which undoes an earlier one: 不能 不 去
    LINKING = 1 << 29  # an adjective can be its object: 觉得 很贵
    # Each of these is a list in grammar/data, which says what it means.
    WRITERS, COMMAND, MINOR, REPORTING, GIVING, LETTING, BARRING, HAVING = (
        1 << bit for bit in range(13, 21)
    )
    KNOWING, CAUSING, DENYING, ASKING, NEEDING, SAYING, TELLING, URGING = (
        1 << bit for bit in range(21, 29)
    )


_OF_LAST_WORD = Trait.PLACE | Trait.NAMING
_LISTED = {
    Trait.PRONOUN: "personal_pronoun",
    Trait.ASPECT: "trait",
    Trait.STATE: "state",
    Trait.GOVERNING: "causative barring wanting",
    Trait.LINKING: "linking wanting reporting telling saying knowing causing",
    Trait.ALSO: "and",
    Trait.PARTICLE: "negation",
    Trait.WRITERS: "writers",
    Trait.COMMAND: "command",
    Trait.MINOR: "minor",
    Trait.REPORTING: "reporting",
    Trait.GIVING: "giving",
    Trait.LETTING: "letting",
    Trait.BARRING: "barring",
    Trait.HAVING: "having",
    Trait.KNOWING: "knowing",
    Trait.CAUSING: "causing",
    Trait.DENYING: "denying",
    Trait.ASKING: "asking",
    Trait.NEEDING: "needing",
    Trait.SAYING: "saying",
    Trait.TELLING: "telling saying asking",
    Trait.URGING: "urging",
}


class Kind:
    SUBJECT = 1
    OBJECT = 2
    PIVOT = 3  # an object that is the subject of the next verb: 请 他 吃饭
    PATIENT = 4  # 把作业
    AGENT = 5  # 被弟弟, 由政府
    TOPIC = 6  # an object before its verb: 他 什么 都吃
    GOAL = 7  # 住 在上海
    # The kinds above are cut into conjuncts, and those below are not.
    VERB = 8
    PASSIVE = 9  # 被 with no agent
    PREFIX = 10  # a negation or a modal verb
    RESULT = 11  # 洗 干净, 听 不懂
    AND = 12  # 讨论 并 通过
    THEN = 13  # 没刷牙 就 睡觉
    RESPECTIVELY = 14  # 分别
    PAUSE = 15


class Part(NamedTuple):
    """A phrase that matters to triples.

    spans: its conjuncts. Those of a GOAL come after its preposition.
    head, clause, opening: its main word, that of its clause, and the first after the last pause.
    denials: its negative morphemes, if they bear on the verb.
    sure: from 0 to 1, how sure the model is of the phrase and its role.
    owner: 酒店 in the subject 酒店位置. inner: the parts of a clause.
    """

    spans: list[Span]
    kind: int
    sentence: int
    head: int
    clause: int
    opening: int
    traits: int
    denials: int
    mood: int
    sure: float
    owner: "Part | None" = None
    inner: Sequence["Part"] = ()


def sentence_parts(tree: Tree, negators: Collection[str]) -> Iterator[tuple[int, list[Part]]]:
    """The number and the parts of each sentence that has any."""
    negator = among_negators(tree.batch, negators) if negators else np.zeros_like(tree.root)
    found, mood = reading(tree, negator), moods(tree)
    clauses = {
        number: list(own)
        for number, own in groupby(sorted(found.clauses), lambda c: tree.batch.sentence[c.first])
    }
    for number, own in groupby(_parts(found, negator, mood), attrgetter("sentence")):
        parts = list(own)
        for clause in sorted(clauses.get(number, ()), key=lambda one: one.last - one.first):
            _gather(parts, clause, tree)
        yield number, parts


def _gather(parts: list[Part], clause: Clause, tree: Tree) -> None:
    """Put one part in the place of those of the clause."""
    low = bisect_left(parts, clause.first, key=attrgetter("head"))
    high = bisect_left(parts, clause.last + 1, key=attrgetter("head"))
    if low == high:
        return
    words, inner = slice(clause.first, clause.last + 1), parts[low:high]
    # 谁偷了钱 asks, and 谁都知道 does not.
    asks = some(tree.listed("question_word")[words])
    asks = asks and not some(tree.listed("both also not_have")[words])
    parts[low:high] = [
        inner[0]._replace(
            spans=[(int(tree.batch.start[clause.first]), int(tree.batch.end[clause.last]))],
            kind=Kind.SUBJECT if clause.role == SUBJECT else Kind.OBJECT,
            traits=Trait.ACTION | Trait.ASKING * asks,
            denials=0,
            sure=clause.sure,
            owner=None,
            inner=inner,
        )
    ]


def _parts(found: Reading, negator: Bools, mood: Ints) -> Iterator[Part]:
    phrases, tree = found.phrases, found.phrases.tree
    phrases.part_at([word for one in found.clauses for word in (one.first, one.last + 1)])
    negative, denying = _denials(phrases, negator)
    rules = _nominal_kinds(phrases, found.is_pivot) + _verbal_kinds(phrases, negative)
    rules += _passive_kinds(phrases)
    after_verb = phrases.word(negator & tree.after) | phrases.follows(
        phrases.word(tree.related("cop"))
    )
    rules.append((phrases.word(negator) & after_verb & (phrases.role != OBJECT), Kind.RESULT))
    kind = apply(rules, np.zeros_like(phrases.first))
    used, head, traits = kind.nonzero()[0], phrases.head, _traits(tree, negator)
    own_clause = (kind == Kind.VERB) & ~phrases.headed(tree.related("cop"))
    opens = ~tree.continues | tree.follows(tree.listed("pause"))
    at_edges = traits.take(phrases.last) & _OF_LAST_WORD | traits.take(phrases.first) & Trait.HAVING
    columns = [
        column.take(used)
        for column in (
            kind,
            tree.batch.sentence.take(head),
            head,
            np.where(own_clause, head, tree.head.take(head)),
            np.maximum.accumulate(tree.index * opens).take(head),
            traits.take(head) & ~_OF_LAST_WORD | at_edges,
            denying,
            mood.take(head),
            found.sure,
        )
    ]
    owners = _owners(phrases, kind == Kind.SUBJECT, traits)
    phrase, start, end = _spans(phrases, kind)
    edges = np.append(phrase.searchsorted(used), len(phrase))
    for low in range(0, len(used), _PARTS_AT_ONCE):
        own = edges[low : low + _PARTS_AT_ONCE + 1]
        spans = list(zip(*(c[own[0] : own[-1]].tolist() for c in (start, end)), strict=True))
        bounds = (own - own[0]).tolist()
        by_phrase = map(spans.__getitem__, map(slice, bounds, bounds[1:]))
        for part in map(Part, by_phrase, *(c[low:][:_PARTS_AT_ONCE].tolist() for c in columns)):
            if part.head in owners and len(part.spans) == 1:
                word, stop, its_traits = owners[part.head]
                owner = part._replace(
                    spans=[(part.spans[0][0], stop)], head=word, traits=its_traits
                )
                yield part._replace(owner=owner)
            else:
                yield part


def _owners(phrases: Phrases, subject: Bools, traits: Ints) -> dict[int, list[int]]:
    """By the head of a subject such as 酒店的位置: its owner's last word, end and traits."""
    tree, head = phrases.tree, phrases.head
    last = head - 1 - tree.listed("attributive_de").take(head - 1)
    owned = (
        subject & (last >= phrases.first) & tree.tagged("NOUN PROPN PRON").take(last, mode="clip")
    )
    owned &= phrases.headed(tree.tagged("NOUN VERB") & ~humans(tree) & ~tree.listed("localiser"))
    last = last[owned]
    found = np.stack([last, tree.batch.end.take(last), traits.take(last)], axis=1)
    return dict(zip(head[owned].tolist(), found.tolist(), strict=True))


def _spans(phrases: Phrases, kind: Ints) -> tuple[Ints, Ints, Ints]:
    """The phrase, start and end of each span of a Part."""
    batch = phrases.tree.batch
    introduced = (kind == Kind.PATIENT) | (kind == Kind.AGENT) | (kind == Kind.GOAL)
    introduced &= ~phrases.follows((kind == Kind.PASSIVE) & (phrases.role == PREDICATE))
    phrase, first, last = conjuncts(phrases, (kind > 0) & (kind < Kind.VERB), introduced)
    whole = (kind >= Kind.GOAL).nonzero()[0]
    whole_last = np.where(kind == Kind.GOAL, phrases.first, phrases.last).take(whole)
    phrase = np.append(whole, phrase)
    order = phrase.argsort(kind="stable")
    first = np.append(phrases.first.take(whole), first).take(order)
    last = np.append(whole_last, last).take(order)
    return phrase.take(order), batch.start.take(first), batch.end.take(last)


def _denials(phrases: Phrases, negator: Bools) -> tuple[Bools, Ints]:
    """Which phrases are negative, and how often each denies its verb."""
    tree, listed = phrases.tree, phrases.tree.listed
    count, head = denials(tree) + negator, phrases.head.take(phrases.of_word)
    # The head or its adverb, but not a word deep inside: 对不合格的产品.
    near = (tree.head == head) | (tree.head == tree.head.take(head))
    near &= ~tree.tagged("NOUN") & ~tree.related("amod acl nmod")
    opening = np.zeros_like(near)
    opening[phrases.first[phrases.last - phrases.first == 1]] = True  # 无 可
    count *= ((tree.index == head) | near | opening) & ~tree.precedes(listed("merely"))
    negative = np.add.reduceat(count, phrases.first) > 0
    # An idiom or a manner denies nothing: 络绎不绝, 不安地.
    count[(tree.size > 3) & ~tree.tagged("ADV AUX") & ~negator | listed("undenying")] = 0
    manner = listed("adverbial_de").take(phrases.last)
    return negative, np.add.reduceat(count, phrases.first) * ~manner


@cache
def _listed_traits(lists: WordLists) -> Ints:
    return np.sum([trait * lists.members(names) for trait, names in _LISTED.items()], axis=0)


def _traits(tree: Tree, negator: Bools) -> Ints:
    """(words,)"""
    listed, tagged = tree.listed, tree.tagged
    return _listed_traits(tree.lists).take(tree.entries) | (
        Trait.NAME * tagged("PRON PROPN")
        + Trait.HUMAN * humans(tree)
        + Trait.PLACE * listed("localiser")
        + Trait.NONE_OF * (negator | tree.has(negator & tree.related("det")))
        + Trait.ACTION * (tagged("VERB") & ~listed("impersonal"))
        + Trait.QUALITY * ~tagged("VERB AUX")
        + Trait.STATE * tree.ending("state_tail")
        + Trait.NAMING * (tree.ending("naming_tail placing_tail") & tagged("VERB ADP"))
    )


def _passive_kinds(phrases: Phrases) -> Rules:
    """让, 叫 and 给 mean 被 where a thing is done away with or spoilt: 钱包让小偷偷走了."""
    tree, role, headed, precedes = phrases.tree, phrases.role, phrases.headed, phrases.precedes
    listed, follows, word = tree.listed, phrases.follows, phrases.word
    perfect = word(listed("aspect"))
    spoilt = headed(tree.ending("ruin") & ~tree.single) | precedes(word(listed("ruin")))
    spoilt |= headed(listed("handling")) & precedes(perfect)
    spoilt &= (role == PREDICATE) & headed(tree.tagged("VERB") & ~listed("unforced"))
    spoilt &= ~precedes((role == OBJECT) | (perfect & precedes(role == OBJECT)))
    second = word(listed("everyday_passive")) & precedes(spoilt)  # 让弟弟 给 弄坏
    thing = (role == SUBJECT) & ~headed(humans(tree) | listed("cause"))
    marker = phrases.opens(listed("everyday_passive")) & ~second
    marker &= follows(thing | (follows(thing) & (role == ADVERBIAL)))
    agent = precedes(spoilt | second) & (role != PREDICATE)
    apart = marker & phrases.alone & precedes(agent)
    plain = phrases.opens(listed("bei") | (listed("passive") & tree.related("aux:pass")))
    introduced = (plain | (marker & agent) | phrases.opens(listed("by"))) & (role == ADVERBIAL)
    return [
        (plain & phrases.alone & (role != PREDICATE), Kind.PASSIVE),
        (apart, Kind.PASSIVE),
        ((introduced & ~phrases.alone) | follows(apart), Kind.AGENT),
    ]


def _nominal_kinds(phrases: Phrases, is_pivot: Bools) -> Rules:
    tree, role, opens, headed = phrases.tree, phrases.role, phrases.opens, phrases.headed
    listed, tagged = tree.listed, tree.tagged
    introduced = (role == ADVERBIAL) & ~phrases.alone
    causative = headed(listed("causative urging there_is saying telling denying knowing"))
    governed = phrases.follows((role == PREDICATE) & causative) & headed(tagged("NOUN PROPN PRON"))
    governed &= ~headed(listed("means time duration"))
    leads_on = phrases.precedes((role == PREDICATE) | (role == ADVERBIAL))
    pivot = (role == OBJECT) & is_pivot
    pivot |= governed & leads_on & (role == OBJECT)
    pivot |= phrases.follows(headed(listed("causative")) & (role == PREDICATE)) & (role == SUBJECT)
    # 他 什么 都 不吃, 他 连饭 都 没吃
    fronted = phrases.follows((role == SUBJECT) & headed(tagged("PRON PROPN")))
    fronted &= phrases.precedes(phrases.word(listed("both also")))
    return [
        (role == SUBJECT, Kind.SUBJECT),
        (fronted & (role == SUBJECT) & opens(listed("anything")), Kind.TOPIC),
        (fronted & ~phrases.alone & opens(listed("even")), Kind.PATIENT),
        (role == OBJECT, Kind.OBJECT),
        (pivot, Kind.PIVOT),
        (introduced & opens(listed("ba") & ~tagged("ADV")), Kind.PATIENT),
        ((role == COMPLEMENT) & ~phrases.alone & opens(listed("link")), Kind.GOAL),
    ]


def _verbal_kinds(phrases: Phrases, negative: Bools) -> Rules:
    tree, role, word, headed = phrases.tree, phrases.role, phrases.word, phrases.headed
    listed, tagged, follows = tree.listed, tree.tagged, phrases.follows
    # A noun is a predicate in 今天星期五, but not in a heading.
    has_subject = headed(tree.has(tree.related("nsubj"))) | follows(role == SUBJECT)
    verb = (role == PREDICATE) & (headed(tagged("VERB ADJ AUX")) | has_subject)
    # 去 in 去游泳 and 请 in 请坐 are no events of their own.
    leads_on = phrases.precedes((role == PREDICATE) | ((role == ADVERBIAL) & ~word(listed("then"))))

    modal = word(
        listed("modal_verb auxiliary seldom") | (tagged("AUX") & ~listed("aspect passive be"))
    )
    modal |= headed(listed("seldom") & tagged("ADJ ADV"))
    modal |= headed(listed("hedge hardly_tail")) & follows(negative)  # 不 太, 难 以
    modal |= (
        word(tree.single & tagged("ADJ VERB")) & follows(word(listed("negation"))) & ~verb
    )  # 不 易
    modal |= phrases.opens(listed("not_have")) & ~verb  # 没有我 高
    modal |= negative & (phrases.alone | ~phrases.opens(tagged("ADP") | listed("ba by passive")))
    aside = (role == ADVERBIAL) | ((role == NONE) & ~headed(tagged("PUNCT")))
    before_verb = phrases.precedes(verb)
    before_verb |= phrases.precedes(word(listed("hardly_tail")) & before_verb)  # 不 足 以 证明
    governs = verb & before_verb & ~headed(listed("negative_verb"))

    infix = word(listed("aspect")) & follows(verb) & phrases.precedes(word(listed("result")))
    short = phrases.last - phrases.first <= 1
    result = (role == COMPLEMENT) & follows(verb | infix) & short
    result &= headed(tagged("VERB ADJ") | (listed("aspect result") & ~tagged("CLF")))
    # 吹 跑 and 咬 不动, taken for two verbs or for a verb and its object
    plain = verb & ~headed(listed("linking wanting causative state reporting"))
    ending = headed(listed("result ruin") & ~listed("motion") & tagged("VERB ADJ")) & short
    result |= ending & follows(plain & word(tree.single & ~listed("motion")))
    result |= (
        (role == COMPLEMENT) & follows(verb) & phrases.opens(tree.begin_like("not"))
    )  # 装 不了
    poorly = negative & (role == COMPLEMENT) & headed(tagged("ADJ"))  # 做 得 不好
    de = word(listed("complement_de")) & follows(verb) & phrases.precedes(poorly)
    result |= de | follows(de)
    return [
        (word(listed("then")) & ~verb & (role != COMPLEMENT), Kind.THEN),
        (verb & ~(word(listed("motion please manner_verb")) & leads_on), Kind.VERB),
        (word(tree.related("cc") | listed("separator and")) & ~verb, Kind.AND),
        (modal & (aside | governs), Kind.PREFIX),
        (result, Kind.RESULT),
        (word(listed("respectively")) & ~verb, Kind.RESPECTIVELY),
        (word(listed("pause")), Kind.PAUSE),
    ]
