"""The lists that a user gives to a study: stop words, and the other names of things."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, Self, TypeAlias

import numpy as np

from maxent_tag.arrays import Bools, numbered
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.files import FilePath, line_error, quoted
from maxent_tag.errors import DataError
from maxent_tag.pretokenizer.word_lists import list_lines
from maxent_tag.study.word_classes import Spelling

DEFAULT = "default"

Stop: TypeAlias = FilePath | Iterable[str]
Aliases: TypeAlias = FilePath | Mapping[str, str | Iterable[str]]

_SEPARATORS = re.compile(r"[\t,，、;；|:：=]")


def _rows(path: FilePath, encoding: str) -> Iterator[tuple[int, list[str]]]:
    """A space parts two cells only beside a Chinese character, or in a row with no other mark."""
    for number, line in enumerate(list_lines(path, encoding), 1):
        if not re.match(r"\s*[#＃]\s", line):
            cells = _SEPARATORS.split(line) if _SEPARATORS.search(line) else line.split()
            parts = (
                part for cell in cells for part in (cell.split() if not cell.isascii() else [cell])
            )
            yield number, [name for part in parts if (name := part.strip(' "'))]


class StopWords(NamedTuple):
    """words: in lower case. bundled: those of the bundled list count too."""

    words: frozenset[str] = frozenset()
    bundled: bool = False

    @classmethod
    def of(cls, sources: Iterable[Stop], encoding: str = "utf-8") -> Self:
        """sources: each "default", a file or some words."""
        words: set[str] = set()
        bundled = False
        for source in sources:
            if isinstance(source, str) and source == DEFAULT:
                bundled = True
            elif isinstance(source, str | os.PathLike):
                words.update(word for _, row in _rows(source, encoding) for word in row)
            else:
                words.update(source)
        return cls(frozenset(map(str.lower, words)), bundled)

    def among(self, strings: list[str]) -> Bools:
        """Which strings are the user's own stop words."""
        if not self.words:
            return np.zeros(len(strings), bool)
        distinct, ids = numbered(strings)
        return np.array([string.lower() in self.words for string in distinct], bool)[ids]

    def stops(self, batch: Batch) -> Bools:
        """(words,)"""
        stops = self.among(batch.words()) if self.words else np.zeros(len(batch), bool)
        return stops | Spelling(batch).listed("stop") if self.bundled else stops


def read_aliases(source: Aliases | None, encoding: str = "utf-8") -> dict[str, str]:
    """Each name in the rows, and the first of its row. Rows may share their first."""
    rows: Iterable[tuple[int, list[str]]] = ()
    if isinstance(source, Mapping):
        rows = ((0, [k, *([v] if isinstance(v, str) else v)]) for k, v in source.items())
    elif source is not None:
        rows = _rows(source, encoding)
    names: dict[str, str] = {}
    for line, row in rows:
        for alias in row:
            if names.setdefault(alias, row[0]) != row[0]:
                both = f"{quoted(names[alias])} and {quoted(row[0])}"
                message = f"{quoted(alias)} is a name of both {both}. Keep it in one row."
                is_file = isinstance(source, str | os.PathLike)
                raise line_error(source, line, message) if is_file else DataError(message)  # type: ignore[arg-type]
    return names
