"""Whose is a verb that has no subject in its clause? A maxent choice among the sentence's subjects.

p(subject | verb) ∝ exp(Σ λ f), where nobody has the score 0. models/carrying.py fits the weights.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from math import exp
from pathlib import Path
from typing import NamedTuple

from maxent_tag.phrases.facts import Fact, Participant, Subject
from maxent_tag.phrases.parts import Trait
from maxent_tag.phrases.statements import Statements

WEIGHTS = Path(__file__).parents[1] / "grammar/data/carrying.tsv"
_NEAREST = 3
_SUBJECTS = {
    "pronoun": Trait.PRONOUN,
    "place": Trait.PLACE,
    "person": Trait.HUMAN,
    "deed": Trait.ACTION,
    "aspect": Trait.ASPECT,
}
_VERBS = {
    "writer's": Trait.WRITERS,
    "quality": Trait.QUALITY,
    "state": Trait.STATE,
    "telling": Trait.TELLING,
    "action": Trait.ACTION,
}


class Candidate(NamedTuple):
    subject: Subject
    features: list[str]


class _Setting(NamedTuple):
    """earlier: the candidate's own fact. back: 1 for the last subject, and 0 for the next.

    is_current: the last verb was the candidate's.
    """

    earlier: Fact | None
    back: int
    is_current: bool
    style: str


# Gives the subject of a fact, or None, and its probability.
Chooser = Callable[[Fact, Sequence[Candidate]], tuple[Subject | None, float]]


@cache
def _weights() -> dict[str, float]:
    rows = (line.split("\t") for line in WEIGHTS.read_text("utf-8").splitlines()[1:])
    return {feature: float(weight) for feature, weight in rows}


def likeliest(
    fact: Fact, candidates: Sequence[Candidate], weights: Mapping[str, float] | None = None
) -> tuple[Subject | None, float]:
    weight = (_weights() if weights is None else weights).get
    odds = [1.0, *(exp(sum([weight(f, 0.0) for f in one.features])) for one in candidates)]
    best = odds.index(max(odds))
    return candidates[best - 1].subject if best else None, odds[best] / sum(odds)


def carry(statements: Statements, words: Sequence[str], choose: Chooser = likeliest) -> None:
    """Fill in the subjects that their clauses do not name. words: all those of the batch."""
    named = [subject for subject in statements.subjects if subject.part]
    if not named or len(named) == len(statements.subjects):
        return
    # Reviews describe things, and their writers go unnamed.
    described = sum(bool(fact.verb.traits & Trait.QUALITY) for fact in statements.facts)
    style = f"described={min(described, 2)}"
    first = {fact.subject: fact for fact in reversed(statements.facts) if fact.has_rows}
    seen, current = 0, None
    for subject in statements.subjects:
        if subject.part:
            seen, current = seen + 1, subject
        elif fact := first.get(subject):
            places = {0, *range(max(seen - _NEAREST, 0), seen)} if seen else {0, 1}
            candidates = []
            for place in sorted(place for place in places if place < len(named)):
                one, back = named[place], seen - place
                setting = _Setting(first.get(one.owns or one), back, one is current, style)
                candidates.append(Candidate(one, [*_features(fact, one, setting, words)]))
            current, sure = choose(fact, candidates)
            if current:
                subject.each = [Participant(spans, own * sure) for spans, own in current.each]


def _class(traits: int, classes: Mapping[str, int]) -> str:
    return next((name for name, trait in classes.items() if traits & trait), "other")


def _features(
    fact: Fact, subject: Subject, setting: _Setting, words: Sequence[str]
) -> Iterator[str]:
    (earlier, back, is_current, style), part, owns = setting, subject.part, subject.owns
    assert part
    verb = words[fact.verb.head]
    does, kind = _class(fact.verb.traits, _VERBS), _class(part.traits, _SUBJECTS)
    did = _class(earlier.verb.traits, _VERBS) if earlier else "nothing"
    # The staff that a review describes are like its things: 店员很热情，下次还来.
    reviewed = (did, does) == ("quality", "writer's") and not part.traits & Trait.NAME
    kind = "aspect" if reviewed else kind
    animate = "person" if part.traits & Trait.HUMAN and not reviewed else "thing"
    place = "next" if back <= 0 else "current" if is_current else "earlier"
    yield f"place={place}"
    yield f"place={place} back={min(back, _NEAREST + 1)}"
    yield f"place={place} subject={kind}"
    yield f"place={place} {animate} does={does}"
    yield f"place={place} {animate} object={bool(fact.objects)}"
    yield f"place={place} depth={max(-1, min(fact.subject.depth - subject.depth, 1))}"
    yield f"place={place} mood={fact.verb.mood} after={part.mood}"
    yield f"place={place} {style}"
    yield f"{style} does={does}"
    yield f"place={place} letters={min(len(verb), 3)} object={bool(fact.objects)}"
    yield f"did={did} does={does}"
    if back <= 0:  # 放下书包，他走了
        deed = fact.verb.traits & Trait.ACTION and did != "quality"
        yield f"next {animate} deed={bool(deed)} object={bool(fact.objects or fact.results)}"
        yield f"next {animate} deed={bool(deed)} pronoun={bool(part.traits & Trait.PRONOUN)}"
    if part.traits & Trait.PRONOUN:
        yield f"place={place} pronoun={words[part.head]}"
    if owns and owns.part:
        yield "owner"
        yield f"{animate} owner of={_class(owns.part.traits, _SUBJECTS)}"
    yield f"subject={kind} does={does}"
    yield f"{animate} did={did} does={does}"
    yield f"verb={verb}"
    yield f"{animate} verb={verb}"
    yield f"{animate} does={does} object={bool(fact.objects)} passive={fact.agents is not None}"
    if earlier:
        yield f"did={did} object={bool(earlier.objects or earlier.patients)}"
    opening, head = fact.verb.opening, fact.verb.head
    yield f"pause={words[opening - 1] if back > 0 else ''}"
    for word in dict.fromkeys(
        [*words[opening : min(opening + 2, head)], *words[max(opening, head - 3) : head]]
    ):
        yield f"before={word}"
        yield f"{animate} before={word}"
