"""How a model did: its training objective, its confusions, and how true its confidence is."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints
from maxent_tag.corpus.files import FilePath
from maxent_tag.plots import canvas

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_LABELS = 25
_BINS = 10
_TITLES = {"las": "relation", "accuracy": "label"}
_COLUMNS = 3


def plot(
    confusions: Mapping[str, tuple[Sequence[str], Ints]],
    calibration: Mapping[str, tuple[Floats, Bools]],
    path: FilePath,
) -> None:
    """A panel for each layer's matrix (gold by predicted), and one for all calibration curves."""
    panels = len(confusions) + bool(calibration)
    columns = 1 if panels <= 1 else 2
    rows = max(-(-panels // columns), 1)
    with canvas.figure(path, 7.5 * columns, 7 * rows) as figure:
        for place, (layer, (names, matrix)) in enumerate(confusions.items(), 1):
            _draw_matrix(figure.add_subplot(rows, columns, place), layer, names, np.asarray(matrix))
        if calibration:
            _draw_calibration(figure.add_subplot(rows, columns, panels), calibration)


def _draw_matrix(axes: "Axes", layer: str, names: Sequence[str], matrix: Ints) -> None:
    uses = matrix.sum(axis=0) + matrix.sum(axis=1)
    used = np.count_nonzero(uses)
    shown = np.sort(np.argsort(-uses, kind="stable")[: min(used, _MOST_LABELS)])
    counts = matrix[np.ix_(shown, shown)]
    shares = counts / np.maximum(matrix.sum(axis=1)[shown, None], 1)
    # The root makes rare confusions visible beside the diagonal.
    axes.imshow(np.sqrt(shares), cmap="Blues", vmin=0, vmax=1)
    size = min(11, 520 / max(len(shown), 1) / max(len(str(counts.max(initial=0))), 3))
    for row, column in np.argwhere(counts):
        colour = "white" if shares[row, column] > 0.4 else "black"
        count = str(counts[row, column])
        axes.text(column, row, count, ha="center", va="center", color=colour, size=size)
    labels = [canvas.label(names[index]) for index in shown]
    axes.set_xticks(range(len(shown)), labels, rotation=45, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(len(shown)), labels)
    part = f": the {len(shown)} commonest of {used} labels" if used > len(shown) else ""
    axes.set(title=_TITLES.get(layer, layer) + part, xlabel="predicted", ylabel="gold")


def _draw_calibration(axes: "Axes", calibration: Mapping[str, tuple[Floats, Bools]]) -> None:
    axes.plot([0, 1], [0, 1], "--", color="grey", label="perfect")
    for layer, (confidence, correct) in calibration.items():
        bins = np.minimum((confidence * _BINS).astype(int), _BINS - 1)
        counts = np.bincount(bins)
        filled = counts > 0
        stated = np.bincount(bins, confidence)[filled] / counts[filled]
        right = np.bincount(bins, correct)[filled] / counts[filled]
        (line,) = axes.plot(stated, right, label=layer)
        areas = 10 + 400 * counts[filled] / counts.sum()
        axes.scatter(stated, right, areas, color=line.get_color(), alpha=0.6, clip_on=False)
    axes.set(xlim=(0, 1), ylim=(0, 1), aspect="equal", xlabel="confidence", ylabel="share right")
    axes.set_title("calibration (a larger dot holds more decisions)")
    axes.grid(alpha=0.3)
    axes.legend(loc="upper left")


def plot_objective(curves: Mapping[str, Sequence[float]], path: FilePath) -> None:
    """A panel for each named curve, since the layers' objectives differ in size."""
    columns = min(max(len(curves), 1), _COLUMNS)
    rows = max(-(-len(curves) // columns), 1)
    with canvas.figure(path, 1 + 4 * columns, 3.4 * rows) as figure:
        for place, (name, values) in enumerate(curves.items(), 1):
            axes = figure.add_subplot(rows, columns, place)
            axes.plot(range(1, len(values) + 1), values, marker="." if len(values) < 40 else "")
            axes.set(title=canvas.label(name), xlabel="iteration", ylabel="objective")
            axes.set_ylim(bottom=0)
            axes.locator_params(axis="x", integer=True, min_n_ticks=1)
            axes.grid(alpha=0.3)
