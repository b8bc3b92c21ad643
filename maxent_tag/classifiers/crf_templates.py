"""Templates in the syntax of CRF++, such as `U05:%x[-1,0]/%x[0,0]`, and the default ones."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from maxent_tag.corpus.files import FilePath, display_name, line_error, quoted, read_lines
from maxent_tag.errors import DataError

_LONG_RUN = re.compile(r"(.)\1{4,}")
_RUN = re.compile(r"(.)\1+")
_CLASSES = {"Lu": "X", "Lt": "X", "Ll": "x", "Lo": "c", "Lm": "c", "Mn": "", "Mc": ""}
REACH = 8

_MACRO = re.compile(r"%([a-z0-9]+)\[(-?[0-9]{1,9}),([0-9]{1,9})\]")

# Only these use macros other than %x.
_WORD_TEMPLATES = """
%x[0,0] %lower[-2,0] %lower[-1,0] %lower[0,0] %lower[1,0] %lower[2,0]
%lower[-1,0]/%lower[0,0] %lower[0,0]/%lower[1,0] %lower[-1,0]/%lower[1,0]
%prefix1[0,0] %prefix2[0,0] %prefix3[0,0] %prefix4[0,0]
%suffix1[0,0] %suffix2[0,0] %suffix3[0,0] %suffix4[0,0] %suffix3[-1,0] %suffix3[1,0]
%shape[0,0] %kind[-2,0] %kind[-1,0] %kind[0,0] %kind[1,0] %kind[2,0]
%kind[-1,0]/%kind[0,0] %kind[0,0]/%kind[1,0] %kind[-1,0]/%kind[0,0]/%kind[1,0]
%lower[-1,0]/%kind[0,0] %kind[0,0]/%lower[1,0]
"""
_TAG_TEMPLATES = """
%x[-2,#] %x[-1,#] %x[0,#] %x[1,#] %x[2,#]
%x[-2,#]/%x[-1,#] %x[-1,#]/%x[0,#] %x[0,#]/%x[1,#] %x[1,#]/%x[2,#]
%x[-2,#]/%x[-1,#]/%x[0,#] %x[-1,#]/%x[0,#]/%x[1,#] %x[0,#]/%x[1,#]/%x[2,#]
%lower[0,0]/%x[0,#] %x[-1,#]/%lower[0,0] %lower[0,0]/%x[1,#]
"""
_FURTHER_TEMPLATES = "%x[-1,#] %x[0,#] %x[1,#]"
_TAG_COLUMNS = 2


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


# What a macro can make of a cell. Saved models rely on these: add names, never change one.
SPELLINGS: dict[str, Callable[[str], str]] = {
    "x": str,
    "lower": str.lower,
    "shape": shape,
    "kind": kind,
    **{f"prefix{size}": _lowered(slice(size)) for size in range(1, 5)},
    **{f"suffix{size}": _lowered(slice(-size, None)) for size in range(1, 5)},
}


class Macro(NamedTuple):
    """The cell `row` tokens away in `column`, in one of the SPELLINGS."""

    spelling: str
    row: int
    column: int


class Template(NamedTuple):
    """It expands to literals[0], macros[0], literals[1], ..., literals[-1]."""

    text: str
    literals: tuple[str, ...]
    macros: tuple[Macro, ...]

    @property
    def is_step(self) -> bool:
        """Whether it is paired with the previous label as well as the current one."""
        return self.text.startswith("B")

    @property
    def inputs(self) -> int:
        """How many columns a token must have."""
        return max((macro.column + 1 for macro in self.macros), default=1)


def parse_template(text: str, *, built_in: bool = False) -> Template:
    """Raises ValueError with the cause and the cure."""
    macros = []
    for sign in re.finditer("%", text):
        match = _MACRO.match(text, sign.start())
        if not match or match[1] not in (SPELLINGS if built_in else ("x",)):
            cure = "Write %x[row,column] with no space or plus sign, such as %x[-1,0]."
            raise ValueError(f"{quoted(text[sign.start() :])} is not a macro. {cure}")
        if abs(int(match[2])) > REACH:
            raise ValueError(f"{match[0]} looks too far. Use rows from -{REACH} to {REACH}.")
        macros.append(Macro(match[1], int(match[2]), int(match[3])))
    return Template(text, tuple(_MACRO.split(text)[:: _MACRO.groups + 1]), tuple(macros))


def read_templates(
    path: FilePath, inputs: int, encoding: str, warn: Callable[[str], object]
) -> tuple[Template, ...]:
    """The templates for a corpus with `inputs` columns before its label."""
    templates, skipped = [], []
    for number, line in enumerate(read_lines(path, encoding), 1):
        text = line.rstrip(" \t")
        if text.startswith(("U", "B")):
            try:
                templates.append(_within(parse_template(text), inputs))
            except ValueError as error:
                raise line_error(path, number, str(error)) from None
        elif text.strip() and not text.lstrip().startswith("#"):
            cause = f"{quoted(text)} does not start with U or B, so it is no template"
            skipped.append(line_error(path, number, f"{cause}. Write it like U01:%x[0,0]."))
    if not templates:
        cause = f"{display_name(path)}: there are no templates. Write lines like U01:%x[0,0]."
        raise skipped[0] if skipped else DataError(cause)
    for problem in skipped:
        warn(f"skipping {problem}")
    return tuple(templates)


def default_templates(inputs: int) -> tuple[Template, ...]:
    """A chain over the spelling of the first column, and windows of the others."""
    bodies = ["bias", *_WORD_TEMPLATES.split()]
    for column in range(1, inputs):
        chosen = _TAG_TEMPLATES if column <= _TAG_COLUMNS else _FURTHER_TEMPLATES
        bodies += chosen.replace("#", str(column)).split()
    texts = [f"U{number:02}:{body}" for number, body in enumerate(bodies)]
    return tuple(parse_template(text, built_in=True) for text in [*texts, "B"])


def _within(template: Template, inputs: int) -> Template:
    if template.inputs > inputs:
        column = template.inputs - 1
        cause = "holds the label" if column == inputs else "is not in the corpus"
        choice = f"columns 0 to {inputs - 1}" if inputs > 1 else "column 0"
        raise ValueError(f"column {column} {cause}. Use {choice}.")
    return template
