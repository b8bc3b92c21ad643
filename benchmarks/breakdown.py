"""Where the time of tagging goes, and how much of it the fetches of weights alone would take.

Usage: python benchmarks/breakdown.py TEXT [MODEL]
Times are CPU time in a warm process, with no reading or printing.
"""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from maxent_tag.features.frame import Rows
from maxent_tag.layers.candidates import Candidates
from maxent_tag.layers.cutter import Cutter
from maxent_tag.layers.table import ROWS_AT_ONCE, Table
from maxent_tag.model import store
from maxent_tag.model.model import Model
from maxent_tag.parallel.machine import tune_memory
from maxent_tag.tagging.pipeline import Pipeline

LINES_AT_ONCE = 1500


def fetches(table: Table, rows: Rows) -> Iterator[tuple[int, float]]:
    """How many rows of weights are gathered, and in what time if their places are known."""
    for low in range(0, len(rows), ROWS_AT_ONCE):
        keys = table.templates.keys(rows.part(slice(low, low + ROWS_AT_ONCE)))
        places = table.index.rows(keys).astype(np.intp)
        started = time.process_time()
        for own in places:
            table.weights.take(own, axis=0, mode="clip")
        yield places.size, time.process_time() - started


def breakdown(lines: Sequence[str], path: str | None = None) -> None:
    model = store.load(path)
    assert isinstance(model, Model)
    pipeline, words, running = Pipeline(model), 0, []
    seconds: dict[str, float] = dict.fromkeys([*model.layers, "tree search", "all"], 0.0)
    scoring, fetching = dict.fromkeys(seconds, 0.0), dict.fromkeys(seconds, 0.0)
    counts: Counter[str] = Counter()
    scored: list[tuple[str, Table, Rows]] = []
    sums = Table.sums

    def timed(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def run(*arguments: Any) -> Any:
            running.append(name)
            started, result = time.process_time(), function(*arguments)
            seconds[running.pop()] += time.process_time() - started
            return result

        return run

    def recorded(table: Table, rows: Rows) -> Any:
        started, result = time.process_time(), sums(table, rows)
        scoring[running[-1]] += time.process_time() - started
        scored.append((running[-1], table, rows))
        return result

    pipeline.text(lines[:LINES_AT_ONCE])
    parts: list[tuple[str, type, str]] = [
        (name, type(layer), "scores" if isinstance(layer, Cutter) else "run")
        for name, layer in model.layers.items()
    ]
    parts.append(("tree search", Candidates, "best_tree"))
    with ExitStack() as stack:
        stack.enter_context(patch.object(Table, "sums", recorded))
        for name, kind, method in parts:
            stack.enter_context(patch.object(kind, method, timed(name, getattr(kind, method))))
        for low in range(0, len(lines), LINES_AT_ONCE):
            words += len(timed("all", pipeline.text)(lines[low : low + LINES_AT_ONCE]))
            while scored:
                name, table, rows = scored.pop()
                for count, taken in fetches(table, rows):
                    counts[name] += count
                    fetching[name] += taken
    scoring["all"], fetching["all"] = sum(scoring.values()), sum(fetching.values())
    counts["all"] = counts.total()
    print(f"{'a word':<14}{'µs':>8}{'scoring':>10}{'fetching':>10}{'fetches':>10}")
    for name in seconds:
        whole, own, least = (1e6 * each[name] / words for each in (seconds, scoring, fetching))
        print(f"{name:<14}{whole:8.2f}{own:10.2f}{least:10.2f}{counts[name] / words:10.0f}")
    print("The tree search is part of syntax, and fetching is part of scoring.")


if __name__ == "__main__":
    tune_memory()
    breakdown(Path(sys.argv[1]).read_text("utf-8").splitlines(), *sys.argv[2:])
