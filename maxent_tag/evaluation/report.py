"""What an evaluation found."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Floats

BINS = 10


class Calibration(NamedTuple):
    """The probability given to each chosen label, and whether the label was right."""

    confidence: Floats
    correct: Bools

    @property
    def error(self) -> float:
        """Expected calibration error: Σ share · |accuracy − mean confidence| over equal bins."""
        bins = np.minimum((self.confidence * BINS).astype(np.int64), BINS - 1)
        gaps = np.bincount(bins, self.correct - self.confidence.astype(np.float64))
        return float(np.abs(gaps).sum() / len(bins))

    @property
    def auroc(self) -> float | None:
        """The chance that a right label has more confidence than a wrong one; a tie counts half.

        None unless there are both right and wrong labels.
        """
        _, level = np.unique(self.confidence, return_inverse=True)
        right, wrong = np.bincount(level, self.correct), np.bincount(level, ~self.correct)
        pairs = right.sum() * wrong.sum()
        return float(right @ (wrong.cumsum() - wrong / 2) / pairs) if pairs else None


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
    """Each part is keyed by score: words, pos, las, role, names, constituents, chunks and so on.

    totals: over the whole file.
    labels: for each label on its own.
    pairs: how often each (gold, predicted) pair of labels fell on one word.
    unknown: over the gold words that the model never saw in training.
    calibration: how well the model's probabilities foretold its mistakes.
    notes: why a score is missing or means little.
    crossing: the predicted words in a thousand that cross a gold word, in the school scheme.
    """

    totals: dict[str, Counts] = field(default_factory=dict)
    labels: dict[str, dict[str, Counts]] = field(default_factory=dict)
    pairs: dict[str, Counter[tuple[str, str]]] = field(default_factory=dict)
    unknown: dict[str, Counts] = field(default_factory=dict)
    calibration: dict[str, Calibration] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)
    crossing: float | None = None

    @property
    def scores(self) -> dict[str, float]:
        """F1 in percent, and `crossing` if there is one."""
        scores = {name: counts.f1 for name, counts in self.totals.items()}
        return scores if self.crossing is None else scores | {"crossing": self.crossing}

    def __repr__(self) -> str:
        return f"<Report {', '.join(f'{name} {f1:.2f}' for name, f1 in self.scores.items())}>"


def _percent(part: int, whole: int) -> float:
    return 100 * part / whole if whole else 0.0
