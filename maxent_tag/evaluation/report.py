"""What an evaluation found."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from maxent_tag.evaluation.calibration import Calibration


class Counts(NamedTuple):
    """How many items are right, of those in the gold and those predicted. Rates are in percent."""

    right: int
    gold: int
    predicted: int

    @property
    def precision(self) -> float:
        return _percent(self.right, self.predicted)

    @property
    def recall(self) -> float:
        return _percent(self.right, self.gold)

    @property
    def f1(self) -> float:
        return _percent(2 * self.right, self.gold + self.predicted)


@dataclass(repr=False)
class Report:
    """Each part is keyed by score: words, pos, uas, las, role, accuracy or chunks.

    totals: over the whole file.
    labels: for each label on its own.
    pairs: how often each (gold, predicted) pair of labels fell on one word.
    unknown: over the gold words that the model never saw in training.
    calibration: how well the model's probabilities foretold its mistakes.
    notes: why a score is missing or means little.
    """

    totals: dict[str, Counts] = field(default_factory=dict)
    labels: dict[str, dict[str, Counts]] = field(default_factory=dict)
    pairs: dict[str, Counter[tuple[str, str]]] = field(default_factory=dict)
    unknown: dict[str, Counts] = field(default_factory=dict)
    calibration: dict[str, Calibration] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)

    @property
    def scores(self) -> dict[str, float]:
        """F1 in percent."""
        return {name: counts.f1 for name, counts in self.totals.items()}

    def __repr__(self) -> str:
        return f"<Report {', '.join(f'{name} {f1:.2f}' for name, f1 in self.scores.items())}>"


def _percent(part: int, whole: int) -> float:
    return 100 * part / whole if whole else 0.0
