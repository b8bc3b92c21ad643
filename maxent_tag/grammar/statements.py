"""Gather the parts of a sentence around its verbs.

Chinese puts a verb's subject, 把, 被 and negation before it and its objects after it, so one pass
from left to right finds them. That is surer than the tree, which often hangs them all on the
last verb of a series.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product

from maxent_tag.grammar.parts import Part, PartKind

# The scripts before Thai, and extended Latin and Greek, put spaces between their words.
_SPACED_SCRIPT = re.compile("[0-9A-Za-z\u00c0-\u0dff\u1e00-\u1fff]")
_CLITIC = re.compile("(?i)n['’]t")


def joined(phrase: str, *others: str) -> str:
    """Phrases that need not be neighbours, as one: 不 and 想 give 不想, do and think `do think`."""
    for other in filter(None, others):
        apart = _SPACED_SCRIPT.match(phrase[-1:]) and _SPACED_SCRIPT.match(other)
        phrase += " " + other if apart and not _CLITIC.match(other) else other
    return phrase


@dataclass(slots=True)
class Fact:
    """A verb and its participants as the sentence has them."""

    verb: Part
    subjects: list[str]
    topics: list[str]
    prefixes: list[Part]
    patients: list[str]
    agents: list[str] | None  # not None in a passive
    objects: list[str] = field(default_factory=list)
    result: str = ""
    goal: list[str] | None = None

    def rows(self) -> Iterator[tuple[str, str, str]]:
        """Subject, predicate and object in plain order, a row for each pair of conjuncts."""
        predicate = joined(*(part.texts[0] for part in (*self.prefixes, self.verb)), self.result)
        subjects, patients, objects = self.subjects, self.patients, self.objects
        if self.agents is not None:
            subjects, patients = self.agents, patients or subjects
        if patients and objects and self.verb.naming:  # 把他 选为 班长
            return product(
                subjects or [""], [joined(predicate, name) for name in objects], patients
            )
        objects = patients + objects
        if not objects and self.goal:
            predicate, objects = joined(predicate, self.goal[0]), self.goal[1:]
        if not objects and self.verb.personal:
            objects = self.topics
        return product(subjects or [""], [predicate], objects or [""])


class _Sentence:
    """Reads parts in order, and holds those that wait for a verb."""

    def __init__(self) -> None:
        self.facts: list[Fact] = []
        self.previous: int = PartKind.PAUSE
        self.subjects: list[str] = []  # the latest, which later verbs share
        self.pivots: list[str] = []
        self.governing: list[Part] = []  # the prefixes that can reach the next verb too
        self.clear()

    def clear(self) -> None:
        self.topics: list[str] = []
        self.prefixes: list[Part] = []
        self.patients: list[str] = []
        self.agents: list[str] | None = None

    def read(self, part: Part) -> None:
        match part.kind:
            case PartKind.VERB:
                self.verb(part)
            case PartKind.SUBJECT:
                self.subject(part)
            case PartKind.PAUSE:
                self.pivots, self.prefixes, self.governing = [], [], []
            case PartKind.THEN:
                self.governing = []
                return
            case PartKind.PREFIX:
                self.prefixes.append(part)
            case PartKind.PATIENT | PartKind.TOPIC:
                self.patients = part.texts
            case PartKind.AGENT:
                self.agents = part.texts
            case PartKind.PASSIVE:
                self.agents = []
            case _ if self.facts:
                self.after_verb(part, self.facts[-1])
        self.previous = part.kind

    def subject(self, part: Part) -> None:
        if self.previous == PartKind.SUBJECT and part.personal:  # 这本书 我 看过
            self.topics = self.subjects
        if not self.subjects:  # 吃完饭，他 走了
            for fact in self.facts:
                if fact.verb.personal and not fact.subjects:
                    fact.subjects = part.texts
        self.subjects, self.pivots = part.texts, []

    def verb(self, part: Part) -> None:
        subjects = self.pivots or self.subjects
        fact = Fact(part, subjects, self.topics, self.prefixes, self.patients, self.agents)
        # 不想 in 不想去图书馆借书 governs both verbs.
        fact.prefixes[:0] = [word for word in self.governing if word.clause == part.clause]
        self.governing = fact.prefixes
        if self.facts:
            last = self.facts[-1]
            # 讨论并通过了决议 has one object for both.
            if self.previous == PartKind.AND and not (last.objects or last.result or last.goal):
                fact.objects = last.objects
                fact.patients = fact.patients or last.patients
                fact.agents = last.agents if fact.agents is None else fact.agents
        self.facts.append(fact)
        self.clear()

    def after_verb(self, part: Part, fact: Fact) -> None:
        match part.kind:
            case PartKind.OBJECT:
                fact.objects += part.texts
            case PartKind.PIVOT if not (fact.verb.personal or fact.subjects):  # 没有人 知道
                self.pivots = [joined(fact.verb.texts[0], text) for text in part.texts]
                self.facts.pop()
            case PartKind.PIVOT:
                fact.objects += part.texts
                self.pivots = part.texts
            case PartKind.RESULT:
                fact.result = part.texts[0]
            case PartKind.GOAL:
                fact.goal = part.texts


def facts(parts: Iterable[Part]) -> Iterator[Fact]:
    """The facts of one sentence."""
    sentence = _Sentence()
    for part in parts:
        sentence.read(part)
        if part.kind == PartKind.SUBJECT:  # nothing later changes the facts before the last
            yield from sentence.facts[:-1]
            del sentence.facts[:-1]
    yield from sentence.facts
