"""Records from a table with a header, as spreadsheets save it."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, count, islice, repeat
from typing import NamedTuple

from maxent_tag.corpus import workbooks
from maxent_tag.corpus.files import FilePath, line_error, read_exact_groups
from maxent_tag.corpus.printable import printable_json
from maxent_tag.corpus.records import (
    DEFAULT_FIELD,
    RECORD_LIMIT,
    Fields,
    Record,
    field_twice,
    no_such_field,
    places_of,
)

_SEPARATORS = ",\t;|"
# A table of one column has none, so a comma there is part of the text.
_NO_SEPARATOR = "\uffff"
_STATED_SEPARATOR = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*\s*', re.IGNORECASE)
_HEADER_WITHIN = 50
_FIGURE = re.compile(r"\s*[-+]?\d[\d\s.,:/%-]*")
_QUOTING = 'Put such a cell in quotes, and write a quote inside it as "".'


class _Lines:
    """The lines of a file with their ends, counted, with a limit on those of one record."""

    def __init__(self, path: FilePath, groups: Iterator[list[str]], is_sheet: bool = False) -> None:
        self.path, self._groups, self.is_sheet = path, groups, is_sheet
        self.waiting: deque[str] = deque()
        self.taken = self._size = 0
        self.opening = 1

    def peek(self, ahead: int) -> str | None:
        while len(self.waiting) <= ahead:
            if (group := next(self._groups, None)) is None:
                return None
            self.waiting.extend(group)
        return self.waiting[ahead]

    def begin_record(self) -> None:
        self.opening, self._size = self.taken + 1, 0

    def __iter__(self) -> Iterator[str]:
        while self.waiting or self.peek(0) is not None:
            line = self.waiting.popleft()
            self.taken += 1
            self._size += len(line)
            if self._size > RECORD_LIMIT:
                cause = f"the record is over {RECORD_LIMIT:,} characters long"
                cure = "Close any quote that it leaves open, or break it up."
                raise line_error(self.path, self.opening, f"{cause}. {cure}")
            # Files joined by `cat` keep their byte-order marks.
            yield line.lstrip("\ufeff") if self._size == len(line) else line


class _Header(NamedTuple):
    """above: how many lines come before it. padded: a space follows each separator."""

    above: int
    height: int
    separator: str
    padded: bool
    names: list[str]

    @property
    def width(self) -> int:
        return sum(bool(name.strip()) for name in self.names)


def read(path: FilePath, encoding: str, fields: Fields) -> Iterator[Record | None]:
    """The rows below the header, and None where the input pauses.

    Of a workbook, those of each sheet that has the field.
    """
    csv.field_size_limit(max(csv.field_size_limit(), RECORD_LIMIT))
    if workbooks.is_workbook(path):
        tables = (_Lines(name, groups, is_sheet=True) for name, groups in workbooks.sheets(path))
    else:
        tables = (_Lines(one, read_exact_groups(one, encoding)) for one in [path])
    name = DEFAULT_FIELD if fields.text is None else fields.text
    others, is_found = [], False
    for lines in tables:
        if (header := _find_header(lines, name)) and places_of(name, header.names):
            is_found = True
            yield from _records(lines, header, fields)
        elif header:
            others.append((lines.path, header))
    if others and not is_found:
        _column(*max(others, key=lambda other: other[1].width), "--field", fields.text)


def _records(lines: _Lines, header: _Header, fields: Fields) -> Iterator[Record | None]:
    text = _column(lines.path, header, "--field", fields.text)
    id = None if fields.id is None else _column(lines.path, header, "--id", fields.id)
    keys, least, empty = _keys(header.names), max(text, id or 0) + 1, 0
    for row in _rows(lines, header):
        if row is None:
            yield None
            continue
        if len(row) > 1 and not "".join(row).strip():
            empty += 1  # It counts only if a row follows.
            continue
        if len(row) > len(keys) and lines.is_sheet:
            header = header._replace(names=header.names + [""] * (len(row) - len(keys)))
            keys = _keys(header.names)
        if (len(row) < least and any(row)) or "".join(row[len(keys) :]).strip():
            cause = f"the header has {len(keys)} cells, and this row has {len(row)}"
            cure = f"A cell may hold a separator or a line break. {_QUOTING}"
            raise line_error(lines.path, lines.opening, f"{cause}. {cure}")
        for cells in chain(repeat([], empty), [row]) if empty else [row]:
            cells = cells + [""] * (len(keys) - len(cells))
            whole = _as_json(keys, header.names, cells) if fields.whole else ""
            yield Record(cells[text], "" if id is None else cells[id].strip(), whole)
        empty = 0


def _rows(lines: _Lines, header: _Header) -> Iterator[list[str] | None]:
    """As pandas counts them: a blank line is no row, but a row of empty cells is."""
    source, separator = iter(lines), header.separator
    deque(islice(source, header.above + header.height), 0)
    lines.begin_record()
    for line in source:
        is_plain = '"' not in line and not header.padded
        if is_plain or (separator == "\t" and _has_plain_quotes(line, lines, len(header.names))):
            row = line.rstrip("\r\n").split(separator)
        else:
            row = _row(chain([line], source), header, lines)
        is_header = row == header.names and len(row) > 1  # Files joined by `cat` repeat it.
        if not is_header and (len(row) > 1 or line.strip()):
            yield row
        if not lines.waiting:
            yield None
        lines.begin_record()


def _row(source: Iterator[str], header: _Header, lines: _Lines) -> list[str]:
    separator, padded = header.separator, header.padded
    try:
        return next(csv.reader(source, delimiter=separator, skipinitialspace=padded, strict=True))
    except csv.Error as error:
        cause = "a quoted cell of this record goes on after its closing quote"
        if "end of data" in str(error):
            cause = "a quote in this record is never closed"
        raise line_error(lines.path, lines.opening, f"{cause}. {_QUOTING}") from None


def _has_plain_quotes(line: str, lines: _Lines, width: int) -> bool:
    """Tab-separated files often have no quoting. So a quote never joins two whole rows."""
    try:
        next(csv.reader([line], delimiter="\t", strict=True))
        return False
    except csv.Error as error:
        if "end of data" not in str(error):
            return True
    if line.count("\t") + 1 < width:
        return False
    below = next(one for one in map(lines.peek, count()) if one is None or one.strip("\r\n"))
    return below is None or below.count("\t") + 1 == width


def _find_header(lines: _Lines, name: str) -> _Header | None:
    """The first row that names the field; failing that the likeliest, for the error to list."""
    titles: list[_Header] = []
    rows = _opening_rows(lines, name)
    for row in rows:
        places = places_of(name, row.names)
        if places == [0] and row.width == 1:
            # It may be a title that happens to be the field's name.
            below = next(rows, row)
            if below.width > 1 and places_of(name, below.names):
                return below
            return row._replace(separator=_NO_SEPARATOR) if len(row.names) == 1 else row
        if places and any(title.width >= row.width > 1 for title in titles):
            # Below a row as wide, it may be a value: one beside figures, or one that recurs.
            again = (other for other in rows if other.names != row.names)
            if any(map(_FIGURE.fullmatch, row.names)) or any(
                places_of(name, other.names) == places for other in again
            ):
                break
        if places:
            return row
        titles.append(row)
    # The first row with the commonest separator and length. A title has one cell filled.
    shapes = [(row.separator, len(row.names)) for row in titles]
    return max(
        titles, key=lambda r: (r.width > 1, shapes.count((r.separator, len(r.names)))), default=None
    )


def _opening_rows(lines: _Lines, name: str) -> Iterator[_Header]:
    """Each of the first rows that are not empty, divided so as to name the field or be widest."""
    separators, is_first = "," if lines.is_sheet else _SEPARATORS, True
    above, shape = 0, None
    while above < _HEADER_WITHIN and (line := lines.peek(above)) is not None:
        if is_first and line.lstrip().startswith(('{"', '[{"')):
            raise line_error(lines.path, above + 1, "this is JSON, not a table. Use -i jsonl.")
        height = 1
        if is_first and (stated := _STATED_SEPARATOR.fullmatch(line)):
            separators = stated[1]
        elif line.strip(separators + ' "\r\n'):
            readings = filter(None, (_reading(lines, above, mark) for mark in separators))
            if row := max(readings, key=partial(_fit, name, shape), default=None):
                is_first, height = False, row.height
                shape = (row.separator, len(row.names)) if row.width > 1 else None
                yield row
        above += height
    if is_first and above == _HEADER_WITHIN:
        cure = "Remove the empty rows at the top."
        raise line_error(lines.path, above, f"there is still no header. {cure}")


def _fit(name: str, shape_above: object, row: _Header) -> tuple[int, ...]:
    length = len(row.names)
    return (
        bool(places_of(name, row.names)),
        (row.separator, length) == shape_above,
        row.width,
        length,
    )


def _reading(lines: _Lines, above: int, separator: str) -> _Header | None:
    """The row that begins after `above` lines, if it were the header."""
    line = lines.peek(above) or ""
    padded = 0 < line.count(separator) == line.count(separator + " ")
    ahead = (lines.peek(above + more) or "" for more in range(_HEADER_WITHIN))
    reader = csv.reader(ahead, delimiter=separator, skipinitialspace=padded)
    with suppress(csv.Error):
        names = next(reader)
        if reader.line_num < _HEADER_WITHIN:  # Or else a quote is never closed.
            return _Header(above, reader.line_num, separator, padded, names)
    return None


def _column(path: FilePath, header: _Header, option: str, name: str | None) -> int:
    wanted = DEFAULT_FIELD if name is None else name
    places = places_of(wanted, header.names)
    if len(places) != 1:
        message = field_twice(wanted) if places else no_such_field(option, name, header.names)
        raise line_error(path, header.above + 1, message)
    return places[0]


def _keys(names: list[str]) -> list[str]:
    """A distinct key for each column, so that no cell of a record is lost."""
    keys: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        key = name.strip() or f"column {number}"
        while key in keys:
            key += f" (column {number})"
        keys[key] = None
    return list(keys)


def _as_json(keys: list[str], names: list[str], row: list[str]) -> str:
    cells = zip(keys, names, row, strict=False)
    return printable_json({key: cell for key, name, cell in cells if cell or name.strip()})
