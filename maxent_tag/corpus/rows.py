"""Tables for programs and spreadsheets: a line is a row, and no text runs as a formula."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from maxent_tag.arrays import Floats, Ints
from maxent_tag.corpus.batch import Labels
from maxent_tag.corpus.interleaving import Strings, interleave, number_column
from maxent_tag.corpus.printable import CONTROLS, printable

Printed: TypeAlias = Sequence[str] | Labels | Ints | Floats

_SIGNS = r"=+\-@＝＋－＠"
# Apostrophes count too, so that taking one off a cell that matches always gives the text back.
_FORMULA = re.compile(rf"[\s']*[{_SIGNS}].")
_SIGNED_NUMBER = re.compile(r"[-+][0-9]+(?:\.[0-9]+)?%?")
# The rest of the line is taken, so that a cell is found only once.
_SUSPECT = re.compile(f'[{CONTROLS}{_SIGNS}\t",;].*')
# Where the list separator is a semicolon, Excel divides a .csv file there, even inside our quotes.
_BEFORE_INNER_FORMULA = re.compile(rf"""(?<=;)(?=[\s'"]*[{_SIGNS}])""")
# LibreOffice divides any file at commas and semicolons, but respects quotes.
_INNER_FORMULA = re.compile(rf"[,;]\s*[{_SIGNS}]")


class Dialect(NamedTuple):
    """mark: what a file begins with."""

    separator: str
    mark: str = ""

    def header(self, *names: str) -> str:
        return self.mark + self.row(names) + "\n"

    def rows(self, *columns: Printed) -> str:
        """A line for each item of the columns, which hold strings, labels or numbers."""
        pieces = [piece for column in columns for piece in (self._column(column), self.separator)]
        return interleave(*pieces[:-1], "\n")

    def row(self, texts: Sequence[str]) -> str:
        """One row without its line end, for tables whose rows differ in length."""
        if _SUSPECT.search("".join(texts)) or any("\n" in text for text in texts):
            texts = list(map(self._cell, texts))
        return self.separator.join(texts)

    def _column(self, cells: Printed) -> Strings:
        if isinstance(cells, np.ndarray):
            return number_column(cells)
        if isinstance(cells, Labels):
            return Labels(tuple(self._column(cells.names)), cells.ids).strings()
        column, lines = list(cells), "\n".join(cells)
        if lines.count("\n") >= len(column):
            return list(map(self._cell, column))
        # Nearly every cell needs nothing, and one search finds the others.
        row = place = 0
        for found in _SUSPECT.finditer(lines):
            row += lines.count("\n", place, found.start())
            column[row], place = self._cell(column[row]), found.end()
        return column

    def _cell(self, text: str) -> str:
        text = printable(text)
        if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text):
            text = "'" + text
        is_csv = self.separator == ","
        if is_csv:
            text = _BEFORE_INNER_FORMULA.sub("'", text)
        if '"' in text or (is_csv and ("," in text or ";" in text)) or _INNER_FORMULA.search(text):
            return '"' + text.replace('"', '""') + '"'
        return text


def cell_text(cell: str) -> str:
    """The text of a cell, without the quotes and the apostrophe that writing it added."""
    if len(cell) > 1 and cell[0] == cell[-1] == '"':
        cell = cell[1:-1].replace('""', '"')
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


TSV = Dialect("\t")
# Without the byte-order mark, Excel reads the file in the system's encoding.
CSV = Dialect(",", "\ufeff")
