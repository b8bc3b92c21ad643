"""Text for a terminal: safe to print, and aligned by the width that it is drawn with."""

import json
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

# These would move the cursor, recolour the terminal or turn the rest of the row around.
CONTROLS = "\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069"
_CONTROL = re.compile(f"[{CONTROLS}\t\n]")
_CONTROL_IN_LINES = re.compile(f"[{CONTROLS}]")
_PICTURE = re.compile("[\u200d\ufe0f\U0001f1e6-\U0001f1ff\U0001f3fb-\U0001f3ff]")


def printable(text: str) -> str:
    """The text with control characters spelt out, so that they cannot act on a terminal."""
    return _CONTROL.sub(_spelt_out, text)


def printable_lines(text: str) -> str:
    """As `printable`, but tabs and line ends stay."""
    return _CONTROL_IN_LINES.sub(_spelt_out, text)


def printable_json(value: object) -> str:
    """One line of JSON. The standard lets some control characters stand bare, but this does not."""
    line = json.dumps(value, ensure_ascii=False)
    return _CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", line)


def _spelt_out(control: re.Match[str]) -> str:
    return ascii(control[0])[1:-1]


def aligned(header: Sequence[str], rows: Sequence[Sequence[object]], names: int = 1) -> str:
    """The first `names` columns are set to the left, and the figures to the right."""
    cells = [[printable(str(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(map(display_width, column)) for column in zip(*cells, strict=True)]

    def padded(column: int, cell: str) -> str:
        padding = " " * (widths[column] - display_width(cell))
        return cell + padding if column < names else padding + cell

    return "".join("  ".join(map(padded, range(len(row)), row)) + "\n" for row in cells)


def display_width(text: str) -> int:
    """How many cells of a terminal the text fills."""
    if not _PICTURE.search(text):
        return sum(map(_character_width, text))
    import regex

    clusters = regex.findall(r"\X", text)
    return sum(2 if _is_picture(c) else sum(map(_character_width, c)) for c in clusters)


def _is_picture(cluster: str) -> bool:
    """An emoji sequence is drawn as one wide picture. A joiner among letters makes none."""
    return bool(_PICTURE.search(cluster)) and unicodedata.category(cluster[0])[0] not in "LMC"


@lru_cache(maxsize=1 << 14)
def _character_width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
