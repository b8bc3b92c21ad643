"""A report as tables to read, and as a chart."""

from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np

from maxent_tag.arrays import Ints
from maxent_tag.corpus.files import FilePath
from maxent_tag.evaluation.report import Counts, Report
from maxent_tag.output.terminal import aligned

_CONFUSIONS_LISTED = 5
# A chart shows far fewer. This only bounds the matrix for a model with very many labels.
_MATRIX_LABELS = 500


def describe(report: Report) -> str:
    return "\n".join(_tables(report))


def _tables(report: Report) -> Iterator[str]:
    yield _counts_table("score", report.totals)
    if report.crossing is not None:
        yield f"{report.crossing:.2f} words in a thousand cross a gold word.\n"
    for score, labels in report.labels.items():
        commonest_first = sorted(labels.items(), key=lambda item: -item[1].gold)
        yield _counts_table(f"{score} by label", dict(commonest_first))
    if report.unknown:
        rows = [(score, f"{c.recall:.2f}", c.right, c.gold) for score, c in report.unknown.items()]
        yield aligned(("unknown words", "accuracy", "right", "gold"), rows)
    mistakes = [
        (score, gold, predicted, count)
        for score, pairs in report.pairs.items()
        for (gold, predicted), count in _confusions(pairs)
    ]
    if mistakes:
        yield aligned(("confusions", "gold", "predicted", "count"), mistakes, names=3)
    if report.calibration:
        figures = [
            (score, f"{found.error:.4f}", "-" if (area := found.auroc) is None else f"{area:.4f}")
            for score, found in report.calibration.items()
        ]
        yield aligned(("confidence", "calibration error", "AUROC"), figures)


def _confusions(pairs: Counter[tuple[str, str]]) -> list[tuple[tuple[str, str], int]]:
    wrong = Counter({pair: count for pair, count in pairs.items() if pair[0] != pair[1]})
    return wrong.most_common(_CONFUSIONS_LISTED)


def _counts_table(title: str, counts: Mapping[str, Counts]) -> str:
    rows = [
        (name, f"{c.precision:.2f}", f"{c.recall:.2f}", f"{c.f1:.2f}", *c)
        for name, c in counts.items()
    ]
    return aligned((title, "precision", "recall", "F1", "right", "gold", "predicted"), rows)


def draw(report: Report, path: FilePath) -> None:
    from maxent_tag.plots.evaluation import plot

    confusions = {score: _matrix(pairs) for score, pairs in report.pairs.items() if pairs}
    plot(confusions, report.calibration, path)


def _matrix(pairs: Counter[tuple[str, str]]) -> tuple[list[str], Ints]:
    """The commonest labels, and their counts with a row for each gold label."""
    uses: Counter[str] = Counter()
    for (gold, predicted), count in pairs.items():
        uses[gold] += count
        uses[predicted] += count
    names = [name for name, _ in uses.most_common(_MATRIX_LABELS)]
    return names, np.array([[pairs[gold, predicted] for predicted in names] for gold in names])
