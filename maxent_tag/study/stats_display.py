"""What `stats` found, as tables to read or as JSON."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from maxent_tag.corpus.printable import printable, printable_json
from maxent_tag.output.terminal import aligned, amount, finite_json, unit
from maxent_tag.study.stats_sample import Sample
from maxent_tag.study.stats_summary import Findings

_MOST_ROWS, _MOST_COLUMNS = 60, 20
_EXAMPLES = 10


def as_json(summary: Findings) -> str:
    fields: dict[str, Any] = {name: finite_json(v) for name, v in summary.measures.items()}
    if summary.sample.word is not None:
        cells = summary.pairs.most_common()
        fields["table"] = [{summary.x: x, summary.y: y, "count": n} for (x, y), n in cells]
    if summary.ranks:
        fields["templates"] = [rank._asdict() for rank in summary.ranks]
    return printable_json(fields)


def describe(summary: Findings) -> str:
    return "\n".join(_sections(summary))


def _sections(summary: Findings) -> Iterator[str]:
    sample, x, y = summary.sample, summary.x, summary.y
    yield _size(sample) + (f"against {_size(summary.other)}" if summary.other else "")
    if sample.word is not None or not (summary.other or summary.ranks):
        rows, columns = sample.counts(x), sample.counts(y)
        if len(rows) <= _MOST_ROWS and len(columns) <= _MOST_COLUMNS:
            yield _table(summary, rows, columns)
        elif summary.measures["conditional_entropy"]:
            yield _doubts(summary)
    if summary.other:
        yield _differences(summary, summary.other)
    if summary.ranks:
        yield _ranks(summary)
    names = {
        "entropy_x": ("entropy", f"H({x})"),
        "entropy_y": ("entropy", f"H({y})"),
        "joint_entropy": ("joint entropy", f"H({x}, {y})"),
        "conditional_entropy": ("conditional entropy", f"H({y} | {x})"),
        "mutual_information": ("mutual information", f"I({x}; {y})"),
        "divergence": ("relative entropy", f"D(p ‖ q) of {y}"),
        "jensen_shannon": ("Jensen-Shannon", f"JS(p, q) of {y}"),
    }
    first, *rest = [(*names[key], amount(v, summary.base)) for key, v in summary.measures.items()]
    yield aligned(first, rest, 2)


def _size(sample: Sample) -> str:
    count = sample.table.total()
    plural = "s" * (count != 1)
    what = f"word{plural}" if sample.word is None else f"use{plural} of {sample.word}"
    return printable(f"{sample.name}: {count:,} {what}") + "\n"


def _table(summary: Findings, rows: Counter[str], columns: Counter[str]) -> str:
    names, totals = zip(*columns.most_common(), strict=True)
    body = [(x, *(summary.pairs[x, y] for y in names), n) for x, n in rows.most_common()]
    header = (f"{summary.x} \\ {summary.y}", *names, "total")
    return aligned(header, [*body, ("total", *totals, rows.total())])


def _doubts(summary: Findings) -> str:
    """The values of x that add most to H(y | x)."""
    given: dict[str, Counter[str]] = defaultdict(Counter)
    for (x, y), count in summary.pairs.items():
        given[x][y] = count
    nats = {
        x: sum(n * math.log(total / n) for n in counts.values())
        for x, counts in given.items()
        if len(counts) > 1 and (total := counts.total())
    }
    rows = []
    for x in sorted(nats, key=lambda x: -nats[x])[:_EXAMPLES]:
        total = given[x].total()
        commonest = ", ".join(f"{y} {n / total:.0%}" for y, n in given[x].most_common(3))
        rows.append((x, commonest, total, f"{nats[x] / total / math.log(summary.base):.5f}"))
    header = (summary.x, f"commonest {summary.y}", "count", unit(summary.base))
    return f"Most of the doubt about {summary.y}:\n" + aligned(header, rows, 2)


def _differences(summary: Findings, other: Sample) -> str:
    """The terms of the relative entropy that are largest in size."""
    here, there = summary.sample.counts(summary.y), other.counts(summary.y)
    sizes = here.total(), there.total()
    shares = {y: (here[y] / sizes[0], there[y] / sizes[1]) for y, _ in (here + there).most_common()}
    terms = {
        y: p and (p * math.log(p / q, summary.base) if q else math.inf)
        for y, (p, q) in shares.items()
    }
    shown = sorted(terms, key=lambda y: -abs(terms[y]))[:_MOST_COLUMNS]
    rows = [(y, *(f"{figure:.5f}" for figure in (*shares[y], terms[y]))) for y in shown]
    text = aligned((summary.y, "p", "q", "p log(p/q)"), rows)
    if len(terms) > len(shown):
        text += f"and {len(terms) - len(shown):,} more\n"
    if missing := len(here.keys() - there.keys()):
        cause = f"{other.name} lacks {missing:,} of the {len(here):,} values of {summary.y}"
        text += f"{printable(cause)}, so D is infinite.\n"
        text += "The Jensen-Shannon divergence compares p and q with their mean, and is finite.\n"
    return text


def _ranks(summary: Findings) -> str:
    rows = [
        (rank.template, rank.values, f"{rank.mutual_information:.5f}", f"{rank.by_chance:.5f}")
        for rank in summary.ranks
    ]
    title = f"Mutual information with {summary.y}:\n"
    return title + aligned(("template", "values", unit(summary.base), "by chance"), rows)
