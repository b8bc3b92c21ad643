"""The features of a gap between two characters, and where each lies in the rows of its strings.

A string's row has its weight for each gap near it, and then its classes. A template such as
`word2[-1] & alone[0]` joins the classes of the strings that start so far from the character after
the gap. It has a weight for every combination of their values.
"""

import math
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from maxent_tag.archive import Dump, Section
from maxent_tag.arrays import Ints, run_starts
from maxent_tag.features.alphabet import REACH
from maxent_tag.features.string_table import ROW_BYTES

# By a string's length, the gaps that it has weights for. Gap 0 is the one before it.
OFFSETS = {1: range(-1, 3), 2: range(-1, 4), 3: range(4), 4: range(5)}
# Sums of products are exact in float32 below this.
_MOST_COMBINATIONS = 1 << 24
_TERM = re.compile(r"(\w+)\[(-?\d)\]")


class Byte(NamedTuple):
    """One byte of the row of the string of some length that starts so far from the gap."""

    start: int
    length: int
    column: int


WEIGHTS = tuple(
    Byte(-offset, length, column)
    for length, offsets in OFFSETS.items()
    for column, offset in enumerate(offsets)
)


class Class(NamedTuple):
    """A way of sorting the strings of one length. An unknown string has the first value."""

    length: int
    values: Sequence[str]


class Conjunctions:
    """Templates over classes. Each combination of a template's values has a number.

    bytes: those that the templates read. sizes: how many numbers each has, and size: all.
    """

    def __init__(self, classes: Mapping[str, Class], templates: Sequence[str]) -> None:
        self.classes, self.templates = classes, templates
        self._terms = [[self._term(term) for term in one.split(" & ")] for one in templates]
        self.bytes = list(dict.fromkeys(byte for terms in self._terms for _, byte in terms))
        self._shapes = [[len(classes[name].values) for name, _ in terms] for terms in self._terms]
        self.sizes = [math.prod(shape) for shape in self._shapes]
        self.size = sum(self.sizes)
        if self.size >= _MOST_COMBINATIONS:
            raise ValueError("the templates have too many combinations")
        self._starts = run_starts(np.array(self.sizes, np.intp))
        self._origins = self._starts[:, None].astype(np.float32)
        self._strides = np.zeros((len(templates), len(self.bytes)), np.float32)
        for strides, terms, shape in zip(self._strides, self._terms, self._shapes, strict=True):
            for number, (_, byte) in enumerate(terms):
                strides[self.bytes.index(byte)] += math.prod(shape[number + 1 :])

    def column(self, name: str) -> int:
        """Where a class lies in the row of a string."""
        length = self.classes[name].length
        alike = [other for other, kind in self.classes.items() if kind.length == length]
        return len(OFFSETS[length]) + alike.index(name)

    def _term(self, text: str) -> tuple[str, Byte]:
        if (term := _TERM.fullmatch(text)) and term[1] in self.classes:
            byte = Byte(int(term[2]), self.classes[term[1]].length, self.column(term[1]))
            if -REACH <= byte.start <= REACH - byte.length and byte.column < ROW_BYTES:
                return term[1], byte
        raise ValueError(f"{text} is no class within reach of a gap")

    def numbers(self, found: Ints) -> Ints:
        """(templates, gaps) from the (bytes, gaps) that they read."""
        numbers = self._strides.dot(found.astype(np.float32))
        numbers += self._origins
        return numbers.astype(np.intp)

    def names(self, numbers: Ints) -> list[str]:
        """Each template's feature in words, from its number."""
        found = []
        for terms, shape, own in zip(
            self._terms, self._shapes, numbers - self._starts, strict=True
        ):
            values = zip(terms, np.unravel_index(own % math.prod(shape), shape), strict=True)
            found.append(
                " & ".join(
                    f"{name}[{byte.start}]={self.classes[name].values[value]}"
                    for (name, byte), value in values
                )
            )
        return found

    def dump(self) -> Dump:
        classes = {name: one._asdict() for name, one in self.classes.items()}
        return Dump({"classes": classes, "templates": self.templates}, {})

    @classmethod
    def restore(cls, section: Section) -> Self:
        listed = section.part("classes")
        parts = {name: listed.part(name) for name in listed.fields}
        classes = {k: Class(p.field("length", int), p.strings("values")) for k, p in parts.items()}
        is_sound = all(one.length in OFFSETS and one.values for one in classes.values())
        section.require(is_sound, "classes")
        with section.archive.reading():
            return cls(classes, section.strings("templates"))


class Reader:
    """Picks some bytes for each gap from rows (LONGEST, places), each of which is one int64."""

    def __init__(self, wanted: Sequence[Byte]) -> None:
        start, length, column = np.array(wanted).T
        self._within, self._lines = (start + REACH) * ROW_BYTES + column, (length - 1) * ROW_BYTES

    def _offsets(self, places: int) -> Ints:
        return self._lines * places + self._within

    def __call__(self, rows: Ints) -> Ints:
        """(bytes, gaps) for the gaps whose whole reach is among the places."""
        places = rows.shape[1]
        gaps = places - 2 * REACH + 1
        shape = rows.nbytes - (gaps - 1) * ROW_BYTES, gaps
        return np.ndarray(shape, np.int8, rows, 0, (1, ROW_BYTES))[self._offsets(places)]

    def at(self, rows: Ints, gaps: Ints) -> Ints:
        """The same for some of the gaps."""
        return rows.view(np.int8).take(self._offsets(rows.shape[1])[:, None] + gaps * ROW_BYTES)
