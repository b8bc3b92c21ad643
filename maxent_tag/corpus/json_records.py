"""Records from JSON Lines: an object a line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from maxent_tag.corpus.files import FilePath, line_error, quoted, read_exact_groups
from maxent_tag.corpus.printable import CONTROLS, printable_json
from maxent_tag.corpus.records import (
    DEFAULT_FIELD,
    Fields,
    Record,
    field_twice,
    no_such_field,
    places_of,
)
from maxent_tag.errors import DataError

# Numbers stay as they are written, so an id of twenty digits or 1.10 is not changed.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda name: None)
_CONTROL = re.compile(f"[{CONTROLS}\t]")
_STRING_OR_CONSTANT = re.compile(r'("(?:[^"\\]++|\\.)*+")|NaN|-?Infinity')
_SURROGATE = re.compile("[\ud800-\udfff]")
_ONE_A_LINE = "Each line must be one whole object; `jq -c '.[]'` turns an array into such lines."


def read(path: FilePath, encoding: str, fields: Fields) -> Iterator[Record | None]:
    """A record for each line that is not blank, and None where the input pauses."""
    number = 0
    for lines in read_exact_groups(path, encoding):
        for line in lines:
            number += 1
            if content := line.lstrip("\ufeff").rstrip():
                try:
                    yield _record(content, fields)
                except DataError as error:
                    raise line_error(path, number, str(error)) from None
        yield None


def _record(line: str, fields: Fields) -> Record:
    try:
        members = _DECODER.decode(line)
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at').lower()} at column {error.colno}"
        raise DataError(f"this is not JSON: {cause}. {_ONE_A_LINE}") from None
    except RecursionError:
        raise DataError("the record is nested too deeply. Flatten it.") from None
    if not isinstance(members, dict):
        raise DataError(f"this is not a JSON object. {_ONE_A_LINE}")
    text = _value(members, "--field", fields.text)
    id = "" if fields.id is None else _value(members, "--id", fields.id).strip()
    return Record(text, id, _as_written(line) if fields.whole else "")


def _value(members: dict[str, Any], option: str, name: str | None) -> str:
    """A member as text. `a.b` reaches into an object, unless a member has that very name."""
    wanted = DEFAULT_FIELD if name is None else name
    if wanted in members:
        value = members[wanted]
    else:
        keys = list(members)
        places, (outer, _, inner) = places_of(wanted, keys), wanted.partition(".")
        if not places and inner and isinstance(members.get(outer), dict):
            return _value(members[outer], option, inner)
        if len(places) != 1:
            raise DataError(field_twice(wanted) if places else no_such_field(option, name, keys))
        value = members[keys[places[0]]]
    if isinstance(value, dict | list):
        cure = f"Name another with {option}; a.b names the member b of an object a."
        raise DataError(f"the field {quoted(wanted)} holds a list or an object, not text. {cure}")
    return json.dumps(value) if isinstance(value, bool) else value or ""


def _legible(found: re.Match[str]) -> str:
    """Escaped Chinese as itself, and null for the NaN that Python writes, which is not JSON."""
    if not found[1]:
        return "null"
    text = json.loads(found[1])
    return found[1] if _SURROGATE.search(text) else printable_json(text)


def _as_written(line: str) -> str:
    if "\\u" in line or "NaN" in line or "Infinity" in line:
        line = _STRING_OR_CONSTANT.sub(_legible, line)
    # A bare tab can only be between values, and any other control only inside a string.
    return _CONTROL.sub(lambda c: " " if c[0] == "\t" else f"\\u{ord(c[0]):04x}", line.strip())
