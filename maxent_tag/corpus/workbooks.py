"""The sheets of an Excel workbook as lines of CSV, so that they are read as any other table."""

import csv
import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import datetime
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import Any

from maxent_tag.corpus.files import FilePath, GivenText, suffix_of
from maxent_tag.corpus.signatures import not_text
from maxent_tag.errors import DataError, MaxentTagError

SUFFIXES = (".xlsx", ".xlsm")
_ROWS_AT_ONCE = 1000


def is_workbook(path: FilePath) -> bool:
    return suffix_of(path) in SUFFIXES and not isinstance(path, GivenText)


def sheets(path: FilePath) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """Each visible sheet's name for a message, and its rows in groups. A row is one string."""
    try:
        from openpyxl import load_workbook
    except ImportError:
        cure = "Install it with: pip install 'maxent-tag[excel]'"
        raise MaxentTagError(f"{os.fspath(path)}: a workbook needs openpyxl. {cure}") from None
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles and the like.
            book = load_workbook(path, read_only=True, data_only=True, keep_links=False)
    except Exception as error:
        raise _unreadable(path, error) from None
    with closing(book):
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in visible:
            sheet.reset_dimensions()  # Some programs state too few rows.
            name = os.fspath(path) + f"[{sheet.title}]" * (len(visible) > 1)
            yield name, _groups(_lines(sheet.values), path)


def _groups(lines: Iterator[str], path: FilePath) -> Iterator[list[str]]:
    while True:
        try:
            with warnings.catch_warnings(action="ignore"):
                group = list(islice(lines, _ROWS_AT_ONCE))
        except Exception as error:
            raise _unreadable(path, error) from None
        if not group:
            return
        yield group


def _lines(rows: Iterable[tuple[Any, ...]]) -> Iterator[str]:
    """No row is narrower than those above it, or than two cells, as a blank line would be."""
    from openpyxl.utils.escape import unescape

    width = 2
    for row in rows:
        cells = [unescape(cell) if isinstance(cell, str) else _shown(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        width = max(width, len(cells))
        csv.writer(line := StringIO()).writerow(cells + [""] * (width - len(cells)))
        yield line.getvalue()


def _shown(value: object) -> str:
    """As Excel shows it with no format."""
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() else f"{value:.15g}"
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value).upper() if isinstance(value, bool) else str(value)


def _unreadable(path: FilePath, error: Exception) -> DataError:
    """A damaged workbook fails in the zip reader, the XML parser or openpyxl, each in its way."""
    name = os.fspath(path)
    if isinstance(error, OSError) and error.strerror:
        return DataError(f"{name}: cannot read: {error.strerror}.")
    with Path(path).open("rb") as stream:
        opening = stream.read(16)
    cure = "Save it again as .xlsx, or end its name in .csv if it is text."
    other = None if opening.startswith(b"PK") else not_text(opening, name)
    return DataError(f"{name}: {other or f'this is not a whole Excel workbook. {cure}'}")
