"""Decisions as tables for people, and as JSON."""

import math
from typing import Any, NamedTuple

import numpy as np

from maxent_tag.arrays import Floats
from maxent_tag.core.accounts import Decision
from maxent_tag.corpus.printable import printable
from maxent_tag.output.terminal import aligned

_LARGEST_EXPONENT = 700


class _Totals(NamedTuple):
    """weights: (features, labels). entropy: in bits."""

    weights: Floats
    sums: Floats
    log_z: float
    probabilities: Floats
    entropy: float

    @classmethod
    def of(cls, decision: Decision) -> "_Totals":
        weights = decision.weights.astype(np.float64)
        sums = weights.sum(axis=0)
        log_z = float(np.logaddexp.reduce(sums))
        p = np.exp(sums - log_z)
        return cls(weights, sums, log_z, p, float(p @ (log_z - sums)) / math.log(2))


def as_json(item: str, decision: Decision) -> dict[str, Any]:
    totals = _Totals.of(decision)

    def by_label(values: Floats) -> dict[str, float]:
        return dict(zip(decision.labels, values.tolist(), strict=True))

    return {
        "text": item,
        "label": decision.labels[decision.chosen],
        "probabilities": by_label(totals.probabilities),
        "entropy": totals.entropy,
        "features": [
            {"name": name, "weights": by_label(weights)}
            for name, weights in zip(decision.features, totals.weights, strict=True)
        ],
    }


def as_table(name: str, decision: Decision, most: int | None) -> str:
    """The winner against the runner-up, with the `most` features that part them furthest."""
    totals, winner = _Totals.of(decision), decision.chosen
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
    is_plain = abs(totals.log_z) < _LARGEST_EXPONENT
    z = f"{math.exp(totals.log_z):.6g}" if is_plain else f"exp({totals.log_z:.3f})"
    ending = f"  Z = {z} over {len(decision.labels)} choices; entropy {totals.entropy:.4f} bits\n"
    if totals.sums[winner] < totals.sums.max():
        ending += (
            f"  {labels[0]} is not the likeliest, but a rule or the other words call for it.\n"
        )
    return aligned([f"{name}: {labels[0]}", *labels], rows) + ending
