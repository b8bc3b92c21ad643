"""Records from a table with a header, as spreadsheets save it."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple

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
_HEADER_HEIGHT = 5
_QUOTING = 'Put such a cell in quotes, and write a quote inside it as "".'


class _Lines:
    """The lines of a file with their ends, counted, with a limit on those of one record."""

    def __init__(self, path: FilePath, encoding: str) -> None:
        self.path, self._groups = path, read_exact_groups(path, encoding)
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
    separator: str
    padded: bool
    names: list[str]

    @property
    def width(self) -> int:
        return sum(bool(name.strip()) for name in self.names)

    def is_shaped_as(self, above: "_Header") -> bool:
        """Whether this could be a row of a table that has that header."""
        same = (self.separator, len(self.names)) == (above.separator, len(above.names))
        return same and above.width > 1


def read(path: FilePath, encoding: str, fields: Fields) -> Iterator[Record | None]:
    """The rows below the header but for empty ones, and None where the input pauses."""
    csv.field_size_limit(max(csv.field_size_limit(), RECORD_LIMIT))
    lines = _Lines(path, encoding)
    if (header := _find_header(lines, fields)) is None:
        return
    text = _column(path, header, "--field", fields.text)
    id = None if fields.id is None else _column(path, header, "--id", fields.id)
    keys, least = _keys(header.names), max(text, id or 0) + 1
    for row in _rows(lines, header):
        if row is None:
            yield None
            continue
        if len(row) < least or "".join(row[len(keys) :]).strip():
            cause = f"the header has {len(keys)} cells, and this row has {len(row)}"
            cure = f"A cell may hold a separator or a line break. {_QUOTING}"
            raise line_error(path, lines.opening, f"{cause}. {cure}")
        whole = _as_json(keys, header.names, row) if fields.whole else ""
        yield Record(row[text], "" if id is None else row[id].strip(), whole)


def _rows(lines: _Lines, header: _Header) -> Iterator[list[str] | None]:
    source = iter(lines)
    deque(islice(source, header.above), 0)
    lines.begin_record()
    single = len(header.names) == 1
    try:
        for row in csv.reader(
            source, delimiter=header.separator, skipinitialspace=header.padded, strict=True
        ):
            is_header = row == header.names and (not single or lines.opening == header.above + 1)
            if not is_header and ("".join(row).strip() or (single and row == [""])):
                yield row
            if not lines.waiting:
                yield None
            lines.begin_record()
    except csv.Error as error:
        cause = "a quoted cell of this record goes on after its closing quote"
        if "end of data" in str(error):
            cause = "a quote in this record is never closed"
        raise line_error(lines.path, lines.opening, f"{cause}. {_QUOTING}") from None


def _find_header(lines: _Lines, fields: Fields) -> _Header | None:
    """The row that names the field; failing that the likeliest, for the error to list."""
    name = DEFAULT_FIELD if fields.text is None else fields.text
    rows: list[_Header] = []
    lone = None
    for readings in _opening_rows(lines):
        naming = [header for header in readings if places_of(name, header.names)]
        alike = [header for header in readings if rows and header.is_shaped_as(rows[-1])]
        row = max(naming or alike or readings, key=lambda header: (header.width, len(header.names)))
        # Below a row as wide, the name is a value. But a title may be a pair, such as Date,today.
        too_wide = max(row.width, 2 if fields.text is None else 3)
        if naming and row.width > 1 and all(title.width < too_wide for title in rows):
            return row
        if lone:  # So it was no title that happens to be the field's name.
            break
        if naming and all(title.width < too_wide for title in rows):
            lone = row
        rows.append(row)
    if lone:
        return lone._replace(separator=_NO_SEPARATOR) if len(lone.names) == 1 else lone
    topmost = (row for row, below in pairwise(rows) if below.is_shaped_as(row))
    return next(topmost, rows[0] if rows else None)


def _opening_rows(lines: _Lines) -> Iterator[list[_Header]]:
    """Each of the first lines that are not empty, as each separator would divide it."""
    separators, is_first = _SEPARATORS, True
    above = 0
    while above < _HEADER_WITHIN and (line := lines.peek(above)) is not None:
        if is_first and line.lstrip().startswith('{"'):
            raise line_error(lines.path, above + 1, "this is JSON, not a table. Use -i jsonl.")
        if is_first and (stated := _STATED_SEPARATOR.fullmatch(line)):
            separators = stated[1]
        elif readings := [h for s in separators if (h := _reading(lines, above, s)) and h.width]:
            is_first = False
            yield readings
        above += 1
    if is_first and above == _HEADER_WITHIN:
        cure = "Remove the empty rows at the top."
        raise line_error(lines.path, above, f"there is still no header. {cure}")


def _reading(lines: _Lines, above: int, separator: str) -> _Header | None:
    """The row that begins after `above` lines, if it were the header."""
    ahead = (lines.peek(above + more) or "" for more in range(_HEADER_HEIGHT))
    line = lines.peek(above) or ""
    padded = 0 < line.count(separator) == line.count(separator + " ")
    with suppress(csv.Error):
        names = next(csv.reader(ahead, delimiter=separator, skipinitialspace=padded))
        return _Header(above, separator, padded, names)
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
    cells = zip(keys, names, row + [""] * (len(keys) - len(row)), strict=False)
    return printable_json({key: cell for key, name, cell in cells if cell or name.strip()})
