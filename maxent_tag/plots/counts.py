"""The first rows of a frequency list, a list of key words or a word sketch, as bars."""

from collections.abc import Mapping, Sequence
from typing import Any

from maxent_tag.corpus.files import FilePath
from maxent_tag.plots import canvas

_BARS = 30
_AXES = {"log_dice": "logDice", "log_likelihood": "log-likelihood (G²)", "count": "count"}


def plot(keys: Sequence[str], rows: Sequence[Mapping[str, Any]], path: FilePath) -> None:
    """The bars show what the rows are ranked by. Of too many rows, the longest bars are kept."""
    measure = next(key for key in _AXES if key in keys)
    longest = sorted(range(len(rows)), key=lambda row: -abs(rows[row][measure]))[:_BARS]
    shown = [rows[row] for row in sorted(longest)]
    groups: dict[str, list[int]] = {}
    for place, row in enumerate(shown):
        side = "commoner here" if row[measure] >= 0 else "commoner in the other corpus"
        groups.setdefault(str(row.get("group", row.get("relation", side))), []).append(place)
    with canvas.figure(path, 8, 1.4 + 0.27 * max(len(shown), 4)) as figure:
        axes = figure.add_subplot()
        for name, places in groups.items():
            axes.barh(places, [shown[place][measure] for place in places], label=name)
        axes.set_yticks(range(len(shown)), [canvas.label(row["item"]) for row in shown])
        axes.set(xlabel=_AXES[measure], ylim=(max(len(shown), 1) - 0.4, -0.6))
        axes.locator_params(axis="x", integer=True)
        axes.grid(axis="x", alpha=0.3)
        axes.set_axisbelow(True)
        if len(shown) < len(rows):
            axes.set_title(f"{len(shown)} of {len(rows):,} items")
        if groups and (measure != "count" or "group" in keys):
            figure.legend(loc="outside right upper")
