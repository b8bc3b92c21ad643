"""The answer to a problem file, as tables to read or as JSON."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from maxent_tag.arrays import Floats
from maxent_tag.corpus.printable import printable, printable_json
from maxent_tag.information.answer import Answer
from maxent_tag.information.solutions import Density
from maxent_tag.information.variables import Discrete, spelling
from maxent_tag.output.terminal import aligned, amount, finite_json

_MOST_ROWS = 1000


def as_json(answer: Answer) -> str:
    problem, density = answer.problem, answer.density
    fields: dict[str, Any] = {
        "entropy": answer.entropy,
        "lambda": [finite_json(weight) for weight in answer.lambdas.tolist()],
    }
    if problem.discrete:
        names = [*(variable.name for variable in problem.discrete), "p"]
        cells = product(*(variable.values for variable in problem.discrete))
        rows = zip(cells, answer.table.ravel().tolist(), strict=True)
        fields["table"] = [dict(zip(names, (*cell, p), strict=True)) for cell, p in rows]
    if density and problem.continuous:
        x = np.linspace(*answer.span, 101)
        points = zip(x.tolist(), density.pdf(x).tolist(), strict=True)
        fields["family"] = density.family
        fields["parameters"] = {name: finite_json(v) for name, v in density.parameters.items()}
        fields["density"] = [{problem.continuous.name: point, "p": p} for point, p in points]
    return printable_json(fields)


def describe(answer: Answer, base: float) -> str:
    return "\n".join(_sections(answer, base))


def _sections(answer: Answer, base: float) -> Iterator[str]:
    problem = answer.problem
    variables = problem.discrete
    if variables:
        yield _probabilities(variables, answer.table)
    if len(variables) > 1:
        for axis, variable in enumerate(variables):
            yield _probabilities([variable], answer.marginal(axis))
        for axis in range(len(variables)):
            yield _conditionals(answer, axis)
    if answer.density and problem.continuous:
        yield _density(problem.continuous.name, answer.density, answer.span)
    if problem.constraints:
        weights = zip(problem.constraints, answer.lambdas, strict=True)
        yield aligned(("constraint", "λ"), [(c.text, f"{weight:.6g}") for c, weight in weights])
    yield f"entropy: {amount(answer.entropy, base)}\n"


def _probabilities(variables: list[Discrete], table: Floats) -> str:
    names = [variable.name for variable in variables]
    title = printable(f"p({', '.join(names)})")
    if table.size > _MOST_ROWS:
        return f"{title} has {table.size:,} rows. Use --json to see them.\n"
    rows = [(*cell, _share(p)) for cell, p in zip(_cells(variables), table.flat, strict=True)]
    return aligned((*names, title), rows, len(names))


def _conditionals(answer: Answer, axis: int) -> str:
    """One variable given all the others."""
    others = answer.problem.discrete.copy()
    variable = others.pop(axis)
    names = [other.name for other in others]
    title = printable(f"p({variable.name} | {', '.join(names)})")
    table = np.moveaxis(answer.table, axis, -1).reshape(-1, len(variable.values))
    if table.size > _MOST_ROWS:
        return f"{title} has {table.size:,} entries, too many to show.\n"
    rows = [
        (*cell, *(_share(p / row.sum()) if row.any() else "-" for p in row))
        for cell, row in zip(_cells(others), table, strict=True)
    ]
    return f"{title}\n" + aligned((*names, *map(spelling, variable.values)), rows, len(names))


def _density(name: str, density: Density, span: tuple[float, float]) -> str:
    x = _round_points(*span)
    # Enough digits to tell the points apart, however far from 0 they lie.
    digits = min(15, 6 + max(0, int(math.log10(abs(x).max() / (np.ptp(x) or 1) or 1))))
    rows = [(f"{point:.{digits}g}", f"{p:.6g}") for point, p in zip(x, density.pdf(x), strict=True)]
    table = aligned((name, "density"), rows, 0)
    if density.family is None:
        return table
    shape = ", ".join(
        f"{key} {value:.{6 if key in ('rate', 'variance') else digits}g}"
        for key, value in density.parameters.items()
    )
    return f"{printable(name)} is {density.family}: {shape}\n\n{table}"


def _round_points(low: float, high: float) -> Floats:
    if low == high:  # Narrower than floating point can show at this distance from 0.
        return np.array([low])
    power = 10.0 ** math.floor(math.log10((high - low) / 12))
    step = next(power * size for size in (1, 2, 5, 10) if power * size * 12 >= high - low)
    return (np.arange(math.ceil(low / step), math.floor(high / step) + 1) * step).clip(low, high)


def _cells(variables: list[Discrete]) -> Iterator[tuple[str, ...]]:
    return product(*(map(spelling, variable.values) for variable in variables))


def _share(p: float) -> str:
    return f"{p:.2e}" if 0 < p < 1e-5 else f"{p:.5f}"
