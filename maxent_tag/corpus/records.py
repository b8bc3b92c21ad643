"""What CSV and JSON Lines share: records, of which one field is the text and one may be an id."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from maxent_tag.corpus.files import GROUP_CHARACTERS, LINE_LIMIT, quoted

RECORD_LIMIT = LINE_LIMIT
DEFAULT_FIELD = "text"
_NAMES_SHOWN = 30


class Fields(NamedTuple):
    """The names that the user gave. whole: also keep all of each record."""

    text: str | None = None
    id: str | None = None
    whole: bool = False


class Record(NamedTuple):
    """id and json are "" unless they were asked for."""

    text: str
    id: str
    json: str


def grouped(records: Iterable[Record | None]) -> Iterator[list[Record]]:
    """Groups of about GROUP_CHARACTERS. None, for a pause in the input, also ends one."""
    group: list[Record] = []
    size = 0
    for record in records:
        if record is not None:
            group.append(record)
            size += len(record.text) + len(record.json) // 16 + 1
        if group and (record is None or size >= GROUP_CHARACTERS):
            yield group
            group, size = [], 0
    if group:
        yield group


def places_of(name: str, names: Sequence[str]) -> list[int]:
    """Where `name` is. Letter case, width and whitespace count only to tell two names apart."""
    if name in names:
        return [place for place, other in enumerate(names) if other == name]
    wanted = _folded(name)
    return [place for place, other in enumerate(names) if _folded(other) == wanted]


def _folded(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).split()).casefold()


def no_such_field(option: str, name: str | None, names: Sequence[str]) -> str:
    shown = [quoted(other) for other in names if other.strip()]
    listed = ", ".join(shown[:_NAMES_SHOWN]) + (" ..." if len(shown) > _NAMES_SHOWN else "")
    known = f"The fields are {listed}." if shown else "The record is empty."
    if name is None:
        cure = "Name one with --field, or read the file as plain text with -i text."
        return f"which field holds the text? {known} {cure}"
    return f"there is no field {quoted(name)} for {option}. {known}"


def field_twice(name: str) -> str:
    return f"several fields are called {quoted(name)}. Rename all but one."
