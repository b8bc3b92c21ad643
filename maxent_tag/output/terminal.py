"""Tables and figures for a terminal, aligned by the width that text is drawn with."""

import math
import re
from collections.abc import Sequence

from wcwidth import wcswidth

from maxent_tag.corpus.printable import printable

# wcwidth gives a soft hyphen a cell, and takes a joiner between letters for part of an emoji.
_UNDRAWN = re.compile(r"\xad|(?<=\w)\u200d")

_UNITS = {2: "bits", math.e: "nats", 3: "trits", 10: "hartleys"}


def aligned(header: Sequence[str], rows: Sequence[Sequence[object]], names: int = 1) -> str:
    """The first `names` columns are set to the left, and the figures to the right."""
    cells = [[printable(str(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(map(display_width, column)) for column in zip(*cells, strict=True)]

    def padded(column: int, cell: str) -> str:
        padding = " " * (widths[column] - display_width(cell))
        return cell + padding if column < names else padding + cell

    return "".join("  ".join(map(padded, range(len(row)), row)) + "\n" for row in cells)


def display_width(text: str) -> int:
    """How many cells of a terminal a printable text fills."""
    return wcswidth(_UNDRAWN.sub("", text))


def unit(base: float) -> str:
    return _UNITS.get(base, f"units of base {base:g}")


def amount(value: float, base: float) -> str:
    return f"{round(value, 5) + 0.0:.5f} {unit(base)}"  # Adding 0 turns -0 into 0.


def finite_json(value: float) -> float | str:
    """JSON has no infinity, so that becomes "inf" or "-inf"."""
    return value if math.isfinite(value) else str(value)
