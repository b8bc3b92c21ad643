"""Gather the parts of a sentence around its verbs.

Chinese puts a verb's subject, 把, 被 and negation before it and its objects after it, so one pass
from left to right finds them. That is surer than the tree, which often hangs them all on the
last verb of a series.
"""

from collections.abc import Iterable

from maxent_tag.phrases.facts import Fact, Participant, Subject, each_of
from maxent_tag.phrases.moods import ASKED, REPORTED, STATED
from maxent_tag.phrases.parts import Kind, Part, Trait

_MOST_PREFIXES = 6  # handed from verb to verb, so that an endless sentence costs no more a verb


class Statements:
    """The facts of a sentence, and its subjects, named or not. Both are in order."""

    def __init__(self, parts: Iterable[Part]) -> None:
        self.facts: list[Fact] = []
        self.subjects: list[Subject] = []
        last = _Clause(self, 0, STATED).read(parts)
        if last and last.verb.traits & Trait.SAYING and last.subject.part and not last.objects:
            for fact in self.facts[: -1 if not (last.prefixes or last.results) else 0]:
                fact.mood = max(fact.mood, REPORTED)  # 工厂将停产，经理说。


class _Clause:
    """Reads parts in order, and holds those that wait for a verb."""

    def __init__(self, whole: Statements, depth: int, mood: int) -> None:
        self.whole, self.depth, self.own_mood, self.mood = whole, depth, mood, mood
        self.last: Fact | None = None
        self.previous: int = Kind.PAUSE
        self.after_person = False
        self.subject: Subject | None = None  # of the next verb
        self.paused = True  # no verb since the last pause
        self.cause: Fact | None = None  # the verb before a pivot
        self.asked: tuple[Fact, Subject] | None = None  # the last of those, and its pivot
        self.governing: list[Part] = []  # the prefixes that can reach the next verb too
        self.stranded: list[Part] = []  # those that a pause parts from their verb
        self.clear()

    def clear(self) -> None:
        self.in_pairs = False
        self.topics: list[Participant] = []
        self.prefixes: list[Part] = []
        self.patients: list[Participant] = []
        self.agents: list[Participant] | None = None

    def read(self, parts: Iterable[Part]) -> Fact | None:
        """Gives the last fact."""
        for part in parts:
            match part.kind:
                case Kind.VERB:
                    self.verb(part)
                case Kind.SUBJECT:
                    self.new_subject(part)
                case Kind.PAUSE:
                    self.pause(part)
                case Kind.THEN:
                    self.governing = []
                    continue
                case Kind.AND if part.traits & Trait.ALSO:  # 不予登记 并 说明理由
                    if any(word.denials for word in self.governing):
                        self.governing = []
                        continue
                case Kind.RESPECTIVELY:
                    self.in_pairs = True
                case Kind.PREFIX:
                    self.prefixes.append(part)
                case Kind.PATIENT | Kind.TOPIC:
                    self.patients = each_of(part)
                case Kind.AGENT:
                    self.agents = each_of(part)
                case Kind.PASSIVE:  # the second marker in 让弟弟给弄坏 leaves the agent be
                    self.agents = self.agents or []
                case _ if self.last:
                    self.after_verb(part, self.last)
            self.previous, self.after_person = part.kind, bool(part.traits & Trait.HUMAN)
        return self.last

    def pause(self, part: Part) -> None:
        if self.prefixes and self.prefixes[-1].spans[0][1] < part.spans[0][0]:  # not 不，我去
            self.stranded = self.stranded[-_MOST_PREFIXES:] + self.prefixes
        self.open_report(part)
        if self.subject and (self.subject.has_verb or self.cause):
            self.subject = None
        self.prefixes, self.governing, self.paused, self.cause = [], [], True, None

    def open_report(self, part: Part) -> None:
        """What follows 他表示， is his, wherever the model has ended that clause."""
        last = self.last
        if last and not self.paused and last.verb.traits & Trait.TELLING:
            told = last.verb.traits & (Trait.GIVING | Trait.ASKING) == Trait.GIVING
            told = told and len(last.objects) == 1 and self.after_person  # 告诉 记者
            if told or (part.spans[0][0] == last.verb.spans[0][1] and not last.patients):
                self.mood = max(self.mood, last.mood_inside())

    def new_subject(self, part: Part) -> None:
        self.open_report(part)
        subject, before = Subject(part, each_of(part), self.depth), self.subject
        if part.owner:
            owner = part.owner
            self.whole.subjects.append(Subject(owner, each_of(owner), self.depth, subject))
        if (
            before
            and before.part
            and not (before.has_verb or self.cause or self.previous == Kind.PAUSE)
        ):
            named = part.traits & Trait.NAME
            if named and not before.part.traits & Trait.HUMAN:  # 这本书 我 看过
                self.topics = before.each
            elif len(before.each) == 1 and not part.traits & Trait.PRONOUN:  # 他 身体 很好
                subject.each, before.owns = each_of(part, before.each[0].spans[-2:]), subject
            elif self.previous == Kind.SUBJECT and named:
                self.topics = before.each
        self.whole.subjects.append(subject)
        self.subject, self.cause, self.asked = subject, None, None

    def verb(self, part: Part) -> None:
        last = None if self.paused else self.last
        joined = self.previous == Kind.AND and not self.paused
        if not self.subject:
            if self.asked and any(word.traits & Trait.COMMAND for word in self.prefixes):
                self.cause, self.subject = self.asked  # 要求学校减少考试，不得排名
            else:
                self.subject = Subject(None, [], self.depth)
                self.whole.subjects.append(self.subject)
        subject, mood = self.subject, max(self.mood, part.mood)
        fact = Fact(part, subject, mood, self.topics, self.prefixes, self.patients, self.agents)
        fact.in_pairs = self.in_pairs
        fact.of_none = bool(subject.part and subject.part.traits & Trait.NONE_OF)
        # 不想 in 不想去图书馆借书 governs both verbs, as 不得 does in 不得变更或者终止.
        earlier = [word for word in self.governing + self.stranded if word.clause == part.clause]
        fact.prefixes[:0] = self.governing if joined else earlier
        self.stranded = [word for word in self.stranded if word.clause != part.clause]
        lacks = last and last.verb.traits & Trait.HAVING and last.negated()
        if lacks or (subject.part and subject.part.denials and subject.part.traits & Trait.HAVING):
            fact.unfounded = not part.traits & Trait.CAUSING
        if self.cause:
            _follow_pivot(fact, self.cause)
        elif last and not (last.objects or last.results or last.goal):
            if joined and not last.verb.traits & Trait.QUALITY:  # 讨论并通过了决议 has one object
                fact.objects, fact.patients = last.objects, fact.patients or last.patients
                fact.agents = last.agents if fact.agents is None else fact.agents
            elif last.verb.traits & Trait.GOVERNING and self.previous != Kind.SUBJECT:
                _take_in(fact, last)
        if part.traits & Trait.MINOR and not fact.prefixes:
            fact.has_rows = False
        else:
            subject.has_verb = True
        self.whole.facts.append(fact)
        self.last, self.governing, self.paused = fact, fact.prefixes[-_MOST_PREFIXES:], False
        self.clear()

    def after_verb(self, part: Part, fact: Fact) -> None:
        traits = fact.verb.traits
        full = fact.objects and not traits & Trait.GIVING
        if part.inner:
            self.inner_clause(part, fact)
            if not traits & Trait.LINKING and all(map(_describes, part.inner)):
                return  # 我穿 有点长 has no object
        if self.paused and (full or not (part.inner or traits & Trait.REPORTING)):
            if part.kind == Kind.PIVOT:
                self.new_subject(part)
            if part.kind != Kind.OBJECT or fact.objects or traits & Trait.QUALITY:
                return  # it belongs to a clause whose verb was not found
        match part.kind:
            case Kind.OBJECT if not (full and part.traits & Trait.ACTION):
                fact.objects += each_of(part)
                fact.of_none |= bool(part.traits & Trait.NONE_OF)
            case Kind.PIVOT:
                pivot = Subject(part, each_of(part), self.depth)
                if traits & (Trait.SAYING | Trait.KNOWING):  # its object is the whole clause
                    fact.has_rows = False
                elif traits & Trait.ACTION or fact.subject.part:
                    fact.objects += pivot.each
                else:  # 没有人 知道
                    verb = tuple(word.spans[0] for word in (*fact.prefixes, fact.verb))
                    pivot.each, fact.has_rows = each_of(part, verb), False
                self.cause, self.subject = self.asked = fact, pivot
            case Kind.RESULT:
                fact.results.append(part)
            case Kind.GOAL:
                fact.goal = part

    def inner_clause(self, clause: Part, fact: Fact) -> None:
        """One that names nobody is no statement, unless it is said: 喜欢喝茶, but 表示将辞职."""
        traits = fact.verb.traits
        named = any(part.kind in (Kind.SUBJECT, Kind.PIVOT) for part in clause.inner)
        if (named or traits & Trait.SAYING) and not traits & Trait.NEEDING:
            mood = max(fact.mood_inside(), self.mood, ASKED * bool(clause.traits & Trait.ASKING))
            _Clause(self.whole, self.depth + 1, mood).read(clause.inner)
        if clause.mood > fact.verb.mood:  # Quotation marks say where it ends.
            self.mood = self.own_mood


def _describes(part: Part) -> bool:
    return part.kind == Kind.VERB and bool(part.traits & Trait.QUALITY)


def _take_in(fact: Fact, governing: Fact) -> None:
    """禁止 and 吸烟 make one predicate. Apart, they would say that somebody smokes."""
    if governing.agents is not None or governing.patients:
        return
    verb = governing.verb
    if verb.traits & Trait.BARRING:
        verb = verb._replace(denials=1, traits=Trait.PARTICLE)
    own = [word for word in fact.prefixes if word not in governing.prefixes]
    fact.prefixes = [*governing.prefixes[-_MOST_PREFIXES:], verb, *own]
    governing.has_rows = False


def _follow_pivot(fact: Fact, cause: Fact) -> None:
    """不让他去 and 禁止他去 do not say that he goes, and 劝他去 says only that someone hopes so."""
    traits, negated = cause.verb.traits, cause.negated()
    if negated and traits & Trait.LETTING:
        inherited = cause.prefixes[-_MOST_PREFIXES:]
        fact.prefixes[:0] = [word for word in inherited if word not in fact.prefixes]
    elif traits & (Trait.TELLING | Trait.KNOWING):
        fact.mood = max(fact.mood, cause.mood_inside())
    elif traits & Trait.BARRING or (negated and cause.has_rows):
        fact.has_rows = any(word.denials for word in fact.prefixes)
    elif traits & (Trait.URGING | Trait.DENYING) or (negated and not traits & Trait.HAVING):
        fact.mood = max(fact.mood, cause.mood_inside())
