"""What a macro can make of a cell. Saved models rely on these: add names, never change one."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

_LONG_RUN = re.compile(r"(.)\1{4,}")
_RUN = re.compile(r"(.)\1+")
_CLASSES = {"Lu": "X", "Lt": "X", "Ll": "x", "Lo": "c", "Lm": "c", "Mn": "", "Mc": ""}


@cache
def _class_of(character: str) -> str:
    if character.isnumeric():
        return "d" if character.isdigit() else "n"
    return _CLASSES.get(unicodedata.category(character), character)


def shape(cell: str) -> str:
    """Case, digits and punctuation, with runs cut at four: McDonald's gives XxXxxxx'x."""
    return _LONG_RUN.sub(r"\1\1\1\1", "".join(map(_class_of, cell)))


def kind(cell: str) -> str:
    """The shape with no repeats: McDonald's gives XxXx'x."""
    return _RUN.sub(r"\1", shape(cell))


def _lowered(part: slice) -> Callable[[str], str]:
    return lambda cell: cell.lower()[part]


SPELLINGS: dict[str, Callable[[str], str]] = {
    "x": str,
    "lower": str.lower,
    "shape": shape,
    "kind": kind,
    **{f"prefix{size}": _lowered(slice(size)) for size in range(1, 5)},
    **{f"suffix{size}": _lowered(slice(-size, None)) for size in range(1, 5)},
}
