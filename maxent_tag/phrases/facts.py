"""A verb with its participants, and the triples that they make."""

from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from maxent_tag.phrases.moods import ASKED, DENIED, REPORTED, STATED
from maxent_tag.phrases.parts import Part, Span, Trait

Spans = tuple[Span, ...]

_MISSING = 0.8  # what is left of a triple's confidence when it has no subject


class Participant(NamedTuple):
    """One conjunct of a subject or an object."""

    spans: Spans
    sure: float


_NOBODY, _NOTHING = [Participant((), _MISSING)], [Participant((), 1.0)]


def each_of(part: Part, before: Spans = ()) -> list[Participant]:
    return [Participant((*before, span), part.sure) for span in part.spans]


class Row(NamedTuple):
    subject: Spans
    predicate: Spans
    object: Spans
    negated: bool
    mood: int
    confidence: float


@dataclass(slots=True, eq=False)
class Subject:
    """Whom some verbs share. With no `part`, their clause names nobody, and `each` is found later.

    depth: how many clauses hold it. owns: the subject that it is the owner in, as 他 in 他身体.
    """

    part: Part | None
    each: list[Participant]
    depth: int
    owns: "Subject | None" = None
    has_verb: bool = False


@dataclass(slots=True, eq=False)
class Fact:
    """A verb and its participants as the sentence has them."""

    verb: Part
    subject: Subject
    mood: int = STATED
    topics: list[Participant] = field(default_factory=list)
    prefixes: list[Part] = field(default_factory=list)
    patients: list[Participant] = field(default_factory=list)
    agents: list[Participant] | None = None  # not None in a passive
    objects: list[Participant] = field(default_factory=list)
    results: list[Part] = field(default_factory=list)
    goal: Part | None = None
    has_rows: bool = True
    in_pairs: bool = False  # 甲和乙分别是一和二
    of_none: bool = False  # no company, nothing
    unfounded: bool = False  # 没有证据 表明

    def negated(self) -> bool:
        """不能不去 is not, and 不得无故缺席 is."""
        negative = [word for word in (*self.prefixes, self.verb, *self.results) if word.denials]
        if not negative:
            return self.of_none
        undoing = sum(word.denials for word in negative[1:] if word.traits & Trait.PARTICLE)
        return (negative[0].denials + undoing) % 2 == 1

    def mood_inside(self) -> int:
        """That of the clause, or of the pivot's verb, that this verb governs."""
        traits = self.verb.traits
        if traits & Trait.KNOWING:
            own = REPORTED
        elif (self.negated() or self.unfounded) != bool(traits & Trait.DENYING):
            own = DENIED
        else:
            opinion = self.subject.part and self.subject.part.traits & Trait.TELLING  # 一种观点 是
            own = STATED if traits & Trait.CAUSING and not opinion else REPORTED
            own = ASKED if traits & Trait.ASKING else own
        return max(own, self.mood)

    def rows(self) -> list[Row]:
        """Subject, predicate and object in plain order, a row for each pair of conjuncts."""
        verb, goal = self.verb, self.goal
        if not self.has_rows:
            return []
        predicate = tuple([word.spans[0] for word in (*self.prefixes, verb, *self.results)])
        subjects, patients, objects = self.subject.each, self.patients, self.objects
        if self.agents is not None:
            # 逾期不改的，由法院处以罚款 has its object already.
            spare = objects and not self.subject.part and not verb.traits & Trait.NAMING
            subjects, patients = self.agents, patients or ([] if spare else subjects)
        naming = verb.traits & Trait.NAMING
        if goal and not objects:
            predicate, naming = (*predicate, goal.spans[0]), Trait.NAMING
            objects = each_of(goal)[1:]
        predicates = [Participant(predicate, verb.sure)]
        if patients and objects and naming:  # 把他 选为 班长, 把书 放 在桌上
            predicates = [Participant(predicate + name, verb.sure * p) for name, p in objects]
            objects = []
        objects = patients + objects
        if not objects and verb.traits & Trait.ACTION:
            objects = self.topics
        negated, paired = self.negated(), self.in_pairs and len(subjects) == len(objects) > 1
        pairs = (zip if paired else product)(subjects or _NOBODY, objects or _NOTHING)
        return [
            Row(subject, action, patient, negated, self.mood, of_subject * of_action * of_patient)
            for (subject, of_subject), (patient, of_patient) in pairs
            for action, of_action in predicates
        ]
