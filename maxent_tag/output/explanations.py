"""Explanations as text for people, and as JSON."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from maxent_tag.arrays import Floats
from maxent_tag.core.accounts import Decision
from maxent_tag.corpus.names import OUTSIDE
from maxent_tag.corpus.printable import printable
from maxent_tag.grammar.lists import chinese_name
from maxent_tag.output.terminal import aligned

_LARGEST_EXPONENT = 700
# A word has several atoms, so their tables are kept short.
_FEATURES_OF_AN_ATOM = 4
# The table for names is left out where a word is at least this surely in none.
_NO_NAME = 0.9


class Name(NamedTuple):
    text: str
    type: str
    probability: float


class Word(NamedTuple):
    """A word at some stage. head: as in 3:学习. name: the one that it is in."""

    text: str
    start: int
    end: int
    pos: str | None
    role: str | None
    relation: str | None
    head: str | None
    name: Name | None
    pos_confidence: float | None
    role_confidence: float | None

    def answer(self, field: str) -> str:
        if field == "name":
            return f"{self.name.text}/{self.name.type}" if self.name else OUTSIDE
        return getattr(self, field)


class Change(NamedTuple):
    """field: the answer that a rule changed or fixed, or "words" if it joined or split them."""

    rule: str
    reason: str
    field: str
    before: Sequence[Word]
    after: Sequence[Word]


class Boundary(NamedTuple):
    """The place between two atoms.

    cut, probability: the model's answer, and its probability of a cut.
    printed: whether there is a cut after the rules. rule: what left the model no choice.
    """

    left: str
    right: str
    cut: bool
    probability: float
    printed: bool
    rule: str | None


class Explanation(NamedTuple):
    """One of the model's words, or a token or an event, and the decisions about it by name.

    printed: the words that `tag` makes of it. atoms: the decision on the place of each.
    name: the name that the model puts it in.
    """

    item: str
    decisions: dict[str, Decision]
    printed: Sequence[Word] = ()
    changes: Sequence[Change] = ()
    atoms: Sequence[tuple[str, Decision]] = ()
    boundaries: Sequence[Boundary] = ()
    name: Name | None = None


class Totals(NamedTuple):
    """weights: (features, labels). entropy: in bits."""

    weights: Floats
    sums: Floats
    log_z: float
    probabilities: Floats
    entropy: float

    @classmethod
    def of(cls, decision: Decision) -> "Totals":
        weights = decision.weights.astype(np.float64)
        sums = weights.sum(axis=0)
        log_z = float(np.logaddexp.reduce(sums))
        p = np.exp(sums - log_z)
        return cls(weights, sums, log_z, p, float(p @ (log_z - sums)) / math.log(2))


def in_chinese(found: Explanation, fields: Sequence[str]) -> Explanation:
    """With the labels of these fields in Chinese. Features keep the names that the model has."""

    def decision(name: str, one: Decision) -> Decision:
        return one._replace(labels=[*map(_chinese, one.labels)]) if name in fields else one

    def words(some: Sequence[Word]) -> list[Word]:
        return [word._replace(**dict(_chinese_answers(word, fields))) for word in some]

    return found._replace(
        decisions={name: decision(name, one) for name, one in found.decisions.items()},
        printed=words(found.printed),
        changes=[c._replace(before=words(c.before), after=words(c.after)) for c in found.changes],
        atoms=[(text, decision("place", one)) for text, one in found.atoms],
    )


def _chinese_answers(word: Word, fields: Sequence[str]) -> Iterator[tuple[str, Any]]:
    for field in fields:
        if label := getattr(word, field, None):
            yield field, _chinese(label)


def _chinese(label: str) -> str:
    """A subtype with no name of its own stays, so that NOUN:NNB is not taken for NOUN."""
    name, (kind, colon, subtype) = chinese_name(label), label.partition(":")
    return name + colon + subtype if name != label and name == chinese_name(kind) else name


def as_json(found: Explanation) -> dict[str, Any]:
    shown = {name: _decision_json(found.item, one) for name, one in found.decisions.items()}
    if "name" in shown:
        shown["name"]["span"] = found.name and found.name._asdict()
    if not found.printed:
        return shown
    return shown | {
        "places": [_decision_json(*atom) for atom in found.atoms],
        "boundaries": [boundary._asdict() for boundary in found.boundaries],
        "printed": [_word_json(word) for word in found.printed],
        "rules": [
            change._asdict() | dict(zip(("before", "after"), _sides(change), strict=True))
            for change in found.changes
        ],
    }


def _word_json(word: Word) -> dict[str, Any]:
    fields = ("text", "pos", "role", "head", "relation")
    shown = {field: label for field in fields if (label := getattr(word, field)) is not None}
    sure = {"pos": word.pos_confidence, "role": word.role_confidence}
    return shown | {
        "name": word.name and word.name._asdict(),
        "confidence": {field: p for field, p in sure.items() if p is not None},
    }


def _decision_json(item: str, decision: Decision) -> dict[str, Any]:
    totals = Totals.of(decision)

    def by_label(values: Floats) -> dict[str, float]:
        return dict(zip(decision.labels, values.tolist(), strict=True))

    return {
        "text": decision.about or item,
        "label": decision.labels[decision.chosen],
        "probabilities": by_label(totals.probabilities),
        "entropy": totals.entropy,
        "features": [
            {"name": name, "weights": by_label(weights)}
            for name, weights in zip(decision.features, totals.weights, strict=True)
        ],
    }


def as_text(found: Explanation, most: int | None) -> Iterator[str]:
    """Paragraphs, each ending in a newline. most: features in a table, or None for everything."""
    yield "".join(f"{printable(line)}\n" for line in _heading(found))
    for name, decision in found.decisions.items():
        if name != "name" or most is None or _may_be_a_name(decision):
            yield _table(name, decision, most) + (_span(found.name) if name == "name" else "")
    if found.boundaries:
        yield _boundaries(found.boundaries)
    for text, decision in found.atoms:
        if len(decision.labels) > 1:
            title = f"gap {text}" if "cut" in decision.labels else f"place of {text}"
            yield _table(title, decision, most and _FEATURES_OF_AN_ATOM)


def _heading(found: Explanation) -> Iterator[str]:
    yield f"{found.item}, tagged as {_slashed(found.printed)}" if found.printed else found.item
    for name in dict.fromkeys(word.name for word in found.printed if word.name):
        yield f"  in the name {name.text}, {name.type}"
    for change in found.changes:
        before, after = _sides(change)
        whose = change.after[0].text
        other = f" of {whose}" if change.field != "words" and whose != found.item else ""
        what = after if before == after else f"{before} → {after}"
        yield f"  {change.field}{other}: {what}  [{change.rule}]"
        yield f"    {change.reason}"


def _sides(change: Change) -> tuple[str, str]:
    if change.field == "words":
        return _slashed(change.before), _slashed(change.after)
    return change.before[0].answer(change.field), change.after[0].answer(change.field)


def _slashed(words: Sequence[Word]) -> str:
    return " ".join("/".join(filter(None, (word.text, word.pos, word.role))) for word in words)


def _may_be_a_name(decision: Decision) -> bool:
    is_outside = decision.labels[decision.chosen] == OUTSIDE
    return not is_outside or Totals.of(decision).probabilities[decision.chosen] < _NO_NAME


def _span(name: Name | None) -> str:
    if not name:
        return ""
    return printable(f"  p({name.text} as a whole is {name.type}) = {name.probability:.4f}") + "\n"


def _boundaries(boundaries: Sequence[Boundary]) -> str:
    def row(one: Boundary) -> list[str]:
        why = one.rule or "the weights"
        if one.printed != one.cut:
            why += f", but a rule {'cuts here' if one.printed else 'joins them'}"
        answer = "cut" if one.cut else "no cut"
        return [f"  {one.left}|{one.right}", answer, why, f"{one.probability:.4f}"]

    return aligned(["boundaries", "answer", "decided by", "p(cut)"], [*map(row, boundaries)], 3)


def _table(name: str, decision: Decision, most: int | None) -> str:
    """The winner against the runner-up, with the `most` features that part them furthest."""
    totals, winner = Totals.of(decision), decision.chosen
    rivals = [label for label in np.argsort(-totals.sums, kind="stable") if label != winner]
    pair = [winner, *rivals[:1]]
    labels = [printable(decision.labels[label]) for label in pair]
    weights = totals.weights[:, pair]
    order = np.argsort(-np.ptp(weights, axis=1), kind="stable")
    listed, rest = np.split(order, [len(order) if most is None else most])

    def row(title: str, values: Floats, style: str = "+.3f") -> list[str]:
        return [f"  {title}", *(format(value, style) for value in values)]

    rows = [row(decision.features[feature], weights[feature]) for feature in listed]
    if len(rest):
        rows.append(row(f"{len(rest)} more", weights[rest].sum(axis=0)))
    rows += [row("Σλf", totals.sums[pair]), row("p(y|x)", totals.probabilities[pair], ".4f")]
    about = decision.about and f" {printable(decision.about)}"
    is_plain = abs(totals.log_z) < _LARGEST_EXPONENT
    z = f"{math.exp(totals.log_z):.6g}" if is_plain else f"exp({totals.log_z:.3f})"
    ending = f"  Z = {z} over {len(decision.labels)} choices; entropy {totals.entropy:.4f} bits\n"
    if totals.sums[winner] < totals.sums.max():
        ending += (
            f"  {labels[0]} is not the likeliest, but a rule or the other words call for it.\n"
        )
    return aligned([f"{name}{about}: {labels[0]}", *labels], rows) + ending
