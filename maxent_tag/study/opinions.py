"""What is said of what: 米饭 and 太软, with every word of degree and negation kept."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Ints
from maxent_tag.corpus.batch import Batch
from maxent_tag.study.word_classes import Spelling, is_punctuation, universal

LAYERS = ("pos", "role")

# No aspect or modifier is sought further from its adjective, which keeps the work linear.
_REACH = 12
_ASPECT_WORDS = 3
_AND = ("和", "与", "及", "以及", "跟", "、")


class Opinion(NamedTuple):
    """word: the one that it hangs on."""

    word: int
    aspect: str
    opinion: str


class _Words:
    """What each word of a tagged batch can do in an opinion. clause: a number for its clause."""

    def __init__(self, batch: Batch) -> None:
        assert batch.pos and batch.role
        self.batch, spelt, tags, role = batch, Spelling(batch), universal(batch.pos), batch.role
        self.joins = spelt.passing(_AND.__contains__)
        mark = is_punctuation(batch) & ~self.joins
        spaced = ~batch.touches_previous & (batch.text.codes[batch.start] > 0x2E7F)
        self.clause: Ints = ((batch.position == 0) | mark | np.roll(mark, 1) | spaced).cumsum()
        self.mark, self.de = mark, spelt.passing("的".__eq__)
        self.noun = tags.among("NOUN", "PROPN", "X")
        self.pronoun, self.subject = tags.among("PRON"), role.among("subject")
        self.verb, self.adverb = tags.among("VERB"), tags.among("ADV", "AUX", "SCONJ", "CCONJ")
        is_long = batch.end - batch.start > 1
        self.can_be_aspect = (self.noun | (self.verb & is_long)) & ~spelt.listed("stop")
        self.negator = spelt.negators()
        self.denies = self.negator | (
            spelt.passing(lambda w: w[0] in "不没") & ~spelt.listed("affirming")
        )
        self.degree, self.after = spelt.listed("degree"), spelt.listed("degree_after")
        self.supposes, self.attitude = spelt.listed("supposing"), spelt.listed("attitude")
        self.complement_de = spelt.passing("得".__eq__)
        self.is_particle = spelt.passing({"得", "了"}.__contains__)
        asks = spelt.passing({"吗", "么", "?", "？"}.__contains__)
        self.asked = np.isin(self.clause, self.clause[asks] - mark[asks])

        closes = self.next(mark | tags.among("PART") & ~self.de, True)
        is_modifier = (self.degree | self.negator) & self.next(
            tags.among("ADJ", "VERB", "ADV", "AUX")
        )
        graded = self.previous(self.degree | self.negator)
        adjective = (tags.among("ADJ") | spelt.listed("fault")) & ~is_modifier & ~self.negator
        adjective &= ~(self.after & self.previous(self.is_particle))  # 贵了点
        self.attribute = adjective & self.next(self.de & self.next(self.noun))
        says = role.among("predicate") | closes | (graded & ~self.next(self.noun | self.verb))
        says &= ~self.attribute & ~self.next(self.noun & ~self.subject)
        says &= graded | ~self.previous(self.verb)  # 修好了 is a result.
        self.head = (adjective & says) | (self.attribute & graded)
        self.head |= adjective & self.next(self.head) & ~self.previous(self.verb)  # 干净整洁
        self.head |= self.verb & graded & closes & ~self.negator & is_long
        self.head |= self.attitude & role.among("predicate")

    def next(self, mask: Bools, at_the_end: bool = False) -> Bools:
        return np.where(self.batch.remaining > 0, np.roll(mask, -1), at_the_end)

    def previous(self, mask: Bools) -> Bools:
        return np.roll(mask, 1) & (self.batch.position > 0)

    def text(self, first: int, last: int) -> str:
        return self.batch.text.string[self.batch.start[first] : self.batch.end[last]]

    def around(self, word: int, step: int) -> list[int]:
        """The words of its clause on one side, the nearest first."""
        near = range(word + step, word + step * (_REACH + 1), step)
        return [w for w in near if 0 <= w < len(self.batch) and self.clause[w] == self.clause[word]]


def opinions(batch: Batch) -> Iterator[Opinion]:
    """A clause with no subject speaks of the aspect before it: 房间很大，也很干净."""
    words = _Words(batch)
    aspects: list[str] = []
    previous = -1
    for head in np.flatnonzero(words.head & ~words.asked).tolist():
        before = words.around(head, -1)
        follows = previous >= 0 and batch.sentence[previous] == batch.sentence[head]
        follows &= words.clause[head] - words.clause[previous] <= 2
        own = [word for word in before if word > previous]
        topic = _topic(words, own)
        between = [word for word in own if topic is None or word > topic]
        beyond = [word for word in before if topic is not None and word < topic]
        if (words.attribute[head] or words.attitude[head]) and (last := _object(words, head)):
            aspects, between = _aspects(words, last), _modifiers(words, own)
            beyond = [word for word in before if word not in between]
        elif topic is not None:
            aspects = [] if words.pronoun[topic] else _aspects(words, topic)
        elif not follows or (words.verb[own] & ~words.denies[own] & ~words.degree[own]).any():
            aspects = []
        # 不觉得米饭软 and 希望房间大一点 do not say that it is so.
        if words.supposes[before].any() or (words.denies[beyond] & ~words.head[beyond]).any():
            aspects = [] if previous not in before else aspects
        first = _opening(words, head, between)
        opinion = words.text(
            first, head if words.degree[first:head].any() else _closing(words, head)
        )
        yield from (Opinion(head, aspect, opinion) for aspect in aspects)
        previous = head


def _topic(words: _Words, before: list[int]) -> int | None:
    """The last word of the nearest subject, or else of a noun with only adverbs after it."""
    near = next(iter(before[len(_modifiers(words, before)) :]), None)
    subject = next((w for w in before if words.subject[w]), None)
    if subject is not None:
        return subject
    return near if near is not None and words.noun[near] else None


def _object(words: _Words, head: int) -> int | None:
    """The last of the nouns that close the clause, or that follow an attribute's 的."""
    after = words.around(head, 1)
    if words.attribute[head]:
        return max(takewhile(words.noun.__getitem__, after[1:]), default=None)
    phrase = [*takewhile(lambda word: not words.verb[word], after)]
    return next((word for word in phrase[::-1] if words.noun[word]), None)


def _aspects(words: _Words, last: int) -> list[str]:
    """The compound that ends here, and any that are listed with it: 环境和服务."""
    found: list[str] = []
    while len(found) < _REACH:
        first = last
        for word in words.around(last, -1)[: _ASPECT_WORDS - 1]:
            if not words.noun[word]:
                break
            first = word
        if words.can_be_aspect[last]:
            found.insert(0, words.text(first, last))
        before = words.around(first, -1)
        if not (before[1:] and words.joins[before[0]] and words.noun[before[1]]):
            break
        last = before[1]
    return found


def _modifiers(words: _Words, before: list[int]) -> list[int]:
    return [*takewhile(lambda w: words.adverb[w] or words.degree[w] or words.denies[w], before)]


def _opening(words: _Words, head: int, between: list[int]) -> int:
    """The furthest negation, then any words of degree before it; and the verb of 做得很好."""
    first = min([head, *(word for word in between if words.denies[word])])
    while first - 1 in between and words.degree[first - 1]:
        first -= 1
    return first - 2 if first - 2 in between and words.complement_de[first - 1] else first


def _closing(words: _Words, head: int) -> int:
    """The end of a complement of degree: 好极了, 差得很, 贵了点."""
    tail = [*takewhile(words.after.__getitem__, words.around(head, 1))]
    while tail and words.is_particle[tail[-1]]:  # 太软了 is 太软.
        tail.pop()
    return tail[-1] if tail else head
