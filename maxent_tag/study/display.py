"""The rows of `count`, `find` and `keywords`: for a program, or aligned for a person."""

import re
from collections.abc import Sequence
from typing import Any

import click

from maxent_tag.corpus.printable import printable, printable_json
from maxent_tag.corpus.rows import TSV
from maxent_tag.output.terminal import aligned, display_width
from maxent_tag.study.passages import Row

KEYWORD_KEYS = ("text", "weight")

_BREAKS = re.compile(r"\r\n|[\r\n\t]")
_NAME_CELLS = 6


def json_lines(rows: Sequence[Row]) -> str:
    return "".join(printable_json(row) + "\n" for row in rows)


def with_file_in_line(row: Row) -> Row:
    """For a table, whose line column reads FILE:LINE. An id stands alone."""
    if "file" not in row or "line" not in row:
        return row
    line = f"{row['file']}:{row['line']}" if isinstance(row["line"], int) else row["line"]
    return {key: value for key, value in row.items() if key != "file"} | {"line": line}


def tsv_lines(rows: Sequence[Row]) -> str:
    return "".join(TSV.row([_cell(value, 4) for value in row.values()]) + "\n" for row in rows)


def table(keys: Sequence[str], rows: Sequence[Row]) -> str:
    cells = [[_cell(value, 2) for value in row.values()] for row in rows]
    return aligned(keys, cells, names=keys.index("count"))


def _cell(value: Any, decimals: int) -> str:
    return f"{value:.{decimals}f}" if isinstance(value, float) else str(value)


def row_a_keyword(rows: Sequence[Row]) -> list[Row]:
    return [{"line": _place(row), **keyword} for row in rows for keyword in row["keywords"]]


def _place(row: Row) -> Any:
    return row["line"] if "line" in row else row["file"]


class Margin:
    """Rows that come a few at a time, after their lines' names in a column that only widens."""

    def __init__(self) -> None:
        self._cells = _NAME_CELLS

    def _beside(self, rows: Sequence[Row], texts: Sequence[str]) -> str:
        names = [printable(str(_place(row))) for row in rows]
        self._cells = max([self._cells, *map(display_width, names)])
        pairs = zip(names, texts, strict=True)
        return "".join(f"{_to_the_right(name, self._cells)}  {text}\n" for name, text in pairs)

    def keywords(self, rows: Sequence[Row]) -> str:
        terms = ([f"{k['text']} {k['weight']:.2f}" for k in row["keywords"]] for row in rows)
        return self._beside(rows, [printable("  ".join(some)) for some in terms])

    def matches(self, rows: Sequence[Row], width: int, colour: bool) -> str:
        """The matches begin in one column. A Chinese character fills two cells."""
        texts = []
        for row in rows:
            left, match, right = (
                printable(_BREAKS.sub(" ", row[key])) for key in ("left", "match", "right")
            )
            while (extra := display_width(left) - 2 * width) > 0:
                left = left[(extra + 1) // 2 :]
            shown = click.style(match, fg="red", bold=True) if colour else match
            texts.append(f"{_to_the_right(left, 2 * width)} {shown} {right}")
        return self._beside(rows, texts)


def _to_the_right(text: str, cells: int) -> str:
    return " " * (cells - display_width(text)) + text
