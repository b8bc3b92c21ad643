"""Gather the parts of a sentence around its verbs.

Chinese puts a verb's subject, 把, 被 and negation before it and its objects after it, so one pass
from left to right finds them. That is surer than the tree, which often hangs them all on the
last verb of a series.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from maxent_tag.phrases.parts import (
    ACTION,
    ALSO,
    BARRING,
    COMMAND,
    GIVING,
    GOVERNING,
    HUMAN,
    LETTING,
    MINOR,
    NAME,
    NAMING,
    PARTICLE,
    PLACE,
    PRONOUN,
    QUALITY,
    REPORTING,
    STATE,
    WRITERS,
    Part,
    PartKind,
    Span,
)

Spans = tuple[Span, ...]

# What is left of a triple's confidence when its subject is from another clause, or is missing.
_CARRIED, _MISSING = 0.8, 0.6
_MOST_PREFIXES = 6  # handed from verb to verb, so that an endless sentence costs no more a verb


class Participant(NamedTuple):
    """One conjunct of a subject or an object."""

    spans: Spans
    sure: float


_NOBODY, _NOTHING = [Participant((), _MISSING)], [Participant((), 1.0)]


def _each(part: Part, before: Spans = ()) -> list[Participant]:
    return [Participant((*before, span), part.sure) for span in part.spans]


def _carried(subjects: list[Participant]) -> list[Participant]:
    return [Participant(spans, sure * _CARRIED) for spans, sure in subjects]


class Row(NamedTuple):
    subject: Spans
    predicate: Spans
    object: Spans
    negated: bool
    confidence: float


@dataclass(slots=True)
class Fact:
    """A verb and its participants as the sentence has them."""

    verb: Part
    subjects: list[Participant]
    topics: list[Participant]
    prefixes: list[Part]
    patients: list[Participant]
    agents: list[Participant] | None  # not None in a passive
    objects: list[Participant] = field(default_factory=list)
    results: list[Part] = field(default_factory=list)
    goal: Part | None = None
    asserted: bool = True

    def negated(self) -> bool:
        """不能不去 is not, and 不得无故缺席 is."""
        negative = [word for word in (*self.prefixes, self.verb, *self.results) if word.denials]
        if not negative:
            return False
        undoing = sum(word.denials for word in negative[1:] if word.traits & PARTICLE)
        return (negative[0].denials + undoing) % 2 == 1

    def governs(self) -> bool:
        return bool(self.verb.traits & GOVERNING) and self.agents is None and not self.patients

    def share_object_of(self, last: "Fact") -> None:
        """讨论并通过了决议 has one object for both."""
        self.objects = last.objects
        self.patients = self.patients or last.patients
        self.agents = last.agents if self.agents is None else self.agents

    def take_in(self, governing: "Fact") -> None:
        """禁止 and 吸烟 make one predicate. Apart, they would say that somebody smokes."""
        verb = governing.verb
        if verb.traits & BARRING:
            verb = verb._replace(denials=1, traits=PARTICLE)
        own = [word for word in self.prefixes if word not in governing.prefixes]
        self.prefixes = [*governing.prefixes[-_MOST_PREFIXES:], verb, *own]
        governing.asserted = False

    def follow_pivot_of(self, cause: "Fact") -> None:
        """不让他去 and 禁止他去 do not say that he goes."""
        negated = cause.negated()
        if negated and cause.verb.traits & LETTING:
            inherited = cause.prefixes[-_MOST_PREFIXES:]
            self.prefixes[:0] = [word for word in inherited if word not in self.prefixes]
        elif negated or cause.verb.traits & BARRING:
            self.asserted = any(word.denials for word in self.prefixes)

    def rows(self) -> list[Row]:
        """Subject, predicate and object in plain order, a row for each pair of conjuncts."""
        verb, goal = self.verb, self.goal
        if not self.asserted:
            return []
        predicate = tuple([word.spans[0] for word in (*self.prefixes, verb, *self.results)])
        negated = self.negated()
        subjects, patients, objects = self.subjects, self.patients, self.objects
        if self.agents is not None:
            subjects, patients = self.agents, patients or subjects
        naming = verb.traits & NAMING
        if goal and not objects:
            predicate, naming = (*predicate, goal.spans[0]), NAMING
            objects = _each(goal)[1:]
        predicates = [Participant(predicate, verb.sure)]
        if patients and objects and naming:  # 把他 选为 班长, 把书 放 在桌上
            predicates = [Participant(predicate + name, verb.sure * p) for name, p in objects]
            objects = []
        objects = patients + objects
        if not objects and verb.traits & ACTION:
            objects = self.topics
        return [
            Row(subject, action, patient, negated, of_subject * of_action * of_patient)
            for subject, of_subject in subjects or _NOBODY
            for action, of_action in predicates
            for patient, of_patient in objects or _NOTHING
        ]


@dataclass(slots=True)
class _Subject:
    """owner: 他 in 他身体很好. fact: the first that it is the subject of."""

    each: list[Participant]
    traits: int
    owner: "_Subject | None" = None
    fact: Fact | None = None


class _Sentence:
    """Reads parts in order, and holds those that wait for a verb."""

    def __init__(self) -> None:
        self.facts: list[Fact] = []
        self.previous: int = PartKind.PAUSE
        self.subject: _Subject | None = None  # the latest, which later verbs may share
        self.subjects_seen = 0
        self.subjectless: list[Fact] = []  # those before the first subject
        self.stated = False  # the subject stands in this clause
        self.paused = True  # no verb since the last pause
        self.pivots: list[Participant] = []
        self.asked: list[Participant] = []  # the pivots of an earlier clause
        self.governing: list[Part] = []  # the prefixes that can reach the next verb too
        self.stranded: list[Part] = []  # those that a pause parts from their verb
        self.clear()

    def clear(self) -> None:
        self.topics: list[Participant] = []
        self.prefixes: list[Part] = []
        self.patients: list[Participant] = []
        self.agents: list[Participant] | None = None

    def read(self, part: Part) -> None:
        match part.kind:
            case PartKind.VERB:
                self.verb(part)
            case PartKind.SUBJECT:
                self.new_subject(part)
            case PartKind.PAUSE:
                self.pause(part)
            case PartKind.THEN:
                self.governing = []
                return
            case PartKind.AND if part.traits & ALSO:  # 不予登记 并 说明理由
                if any(word.denials for word in self.governing):
                    self.governing = []
                    return
            case PartKind.PREFIX:
                self.prefixes.append(part)
            case PartKind.PATIENT | PartKind.TOPIC:
                self.patients = _each(part)
            case PartKind.AGENT:
                self.agents = _each(part)
            case PartKind.PASSIVE:  # the second marker in 让弟弟给弄坏 leaves the agent be
                self.agents = self.agents or []
            case PartKind.NEXT_TIME:
                subject = self.subject
                if subject and subject.fact and not self.stated and not subject.traits & PRONOUN:
                    self.subject = None
            case _ if self.facts:
                self.after_verb(part, self.facts[-1])
        self.previous = part.kind

    def pause(self, part: Part) -> None:
        if self.prefixes and self.prefixes[-1].spans[0][1] < part.spans[0][0]:  # not 不，我去
            self.stranded = self.stranded[-_MOST_PREFIXES:] + self.prefixes
        self.asked = self.pivots or self.asked
        self.pivots, self.prefixes, self.governing = [], [], []
        self.stated, self.paused = False, True

    def new_subject(self, part: Part) -> None:
        subject, before = _Subject(_each(part), part.traits), self.subject
        if before and not before.fact and self.stated:
            if part.traits & NAME and not before.traits & HUMAN:  # 这本书 我 看过
                self.topics = before.each
            elif len(before.each) == 1 and not part.traits & PRONOUN and not before.owner:
                subject = _Subject(_each(part, before.each[0].spans), part.traits, before)
            elif self.previous == PartKind.SUBJECT and part.traits & NAME:
                self.topics = before.each
        if part.traits & HUMAN and self.paused:  # 吃完饭，他 走了
            for fact in self.subjectless:
                if part.traits & PRONOUN or not fact.verb.traits & WRITERS:
                    fact.subjects = _carried(subject.each)
        self.subject, self.stated = subject, True
        self.pivots, self.asked, self.subjectless = [], [], []
        self.subjects_seen += 1

    def subjects_of(self, verb: Part) -> list[Participant]:
        if self.pivots:
            return self.pivots
        if self.asked and any(word.traits & COMMAND for word in self.prefixes):
            return _carried(self.asked)  # 要求学校减少考试，不得排名
        if not self.subject:
            return []
        if self.stated or not self.subject.fact:
            return self.subject.each
        self.subject = self.likely_subject(self.subject, self.subject.fact, verb)
        return _carried(self.subject.each) if self.subject else []

    def likely_subject(self, subject: _Subject, fact: Fact, verb: Part) -> _Subject | None:
        """Who does `verb` in a clause that names nobody, given the last subject and its fact.

        What has only been described is seldom what acts next: 屏幕不错，用了三天.
        """
        if subject.owner and not verb.traits & QUALITY:
            subject.owner.fact, subject = fact, subject.owner
        quality = verb.traits & (QUALITY | WRITERS) == QUALITY
        if subject.traits & PRONOUN or quality or self.agents is not None:
            return subject
        described = fact.verb.traits & QUALITY or subject.traits & PLACE
        if verb.traits & STATE:
            return None if described and self.subjects_seen > 2 else subject
        acted = fact.verb.traits & ACTION and not fact.verb.traits & STATE and not described
        if acted and (fact.objects or fact.patients or fact.goal or subject.traits & HUMAN):
            return subject
        if verb.traits & WRITERS or (described and not subject.traits & HUMAN):
            return None
        return subject

    def verb(self, part: Part) -> None:
        last = None if self.paused else self.facts[-1]
        joined = self.previous == PartKind.AND and not self.paused
        subjects = self.subjects_of(part)
        fact = Fact(part, subjects, self.topics, self.prefixes, self.patients, self.agents)
        # 不想 in 不想去图书馆借书 governs both verbs, as 不得 does in 不得变更或者终止.
        earlier = [word for word in self.governing + self.stranded if word.clause == part.clause]
        fact.prefixes[:0] = self.governing if joined else earlier
        self.stranded = [word for word in self.stranded if word.clause != part.clause]
        if last and self.pivots and last.objects[-1:] == self.pivots[-1:]:
            fact.follow_pivot_of(last)
        elif last and not (last.objects or last.results or last.goal):
            if joined:
                fact.share_object_of(last)
            elif last.governs() and self.previous != PartKind.SUBJECT:
                fact.take_in(last)
        if part.traits & MINOR and not fact.prefixes:
            fact.asserted = False
        elif self.subject and not self.subject.fact:
            self.subject.fact = fact
        if not (self.subjects_seen or subjects) and part.traits & (ACTION | REPORTING) == ACTION:
            self.subjectless.append(fact)
        self.facts.append(fact)
        self.governing, self.paused = fact.prefixes[-_MOST_PREFIXES:], False
        self.clear()

    def after_verb(self, part: Part, fact: Fact) -> None:
        traits = fact.verb.traits
        full = fact.objects and not traits & GIVING
        if self.paused and (full or not traits & REPORTING):
            if part.kind == PartKind.PIVOT:
                self.new_subject(part)
            if part.kind != PartKind.OBJECT or fact.objects or traits & QUALITY:
                return  # it belongs to a clause whose verb was not found
        match part.kind:
            case PartKind.OBJECT if not (full and part.traits & ACTION):
                fact.objects += _each(part)
            case PartKind.PIVOT if not (
                traits & ACTION or (fact.subjects and self.stated)
            ):  # 没有人 知道
                self.pivots = _each(
                    part, (*(w.spans[0] for w in fact.prefixes), fact.verb.spans[0])
                )
                fact.asserted = False
            case PartKind.PIVOT:
                self.pivots = _each(part)
                fact.objects += self.pivots
            case PartKind.RESULT:
                fact.results.append(part)
            case PartKind.GOAL:
                fact.goal = part
            case PartKind.VERDICT if not (fact.prefixes or fact.patients or fact.agents):
                # What is judged is the whole deed: 卖家发货 很快.
                doer = fact.subjects[0].spans if self.stated and len(fact.subjects) == 1 else ()
                deed = [*doer, *fact.verb.spans, *(word.spans[0] for word in fact.results)]
                deed += [span for each in fact.objects for span in each.spans]
                subjects = [Participant(tuple(deed), fact.verb.sure * _CARRIED)]
                self.facts[-1] = Fact(part, subjects, [], [], [], None)
                if self.subject and self.subject.fact is fact:
                    self.subject.fact = self.facts[-1]


def facts(parts: Iterable[Part]) -> Iterator[Fact]:
    """The facts of one sentence."""
    sentence = _Sentence()
    for part in parts:
        sentence.read(part)
        if part.kind == PartKind.SUBJECT:  # nothing later changes the facts before the last
            yield from sentence.facts[:-1]
            del sentence.facts[:-1]
    yield from sentence.facts
