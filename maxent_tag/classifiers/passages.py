"""Stretches of a column or event file, which can be labelled apart from each other."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from maxent_tag.corpus.files import FilePath, line_error, read_record_groups
from maxent_tag.errors import DataError

# Only spaces and tabs separate fields. Any other blank, such as U+3000, can be a token.
split_fields = re.compile(r"[^ \t]+").findall

_LINE_END = re.compile(r"\r\n?|\n")


class Passage(NamedTuple):
    """width: in a column file, how many columns its first token has; 0 if that is not known."""

    path: FilePath
    first_line: int
    lines: list[str]
    width: int = 0

    @property
    def size(self) -> int:
        return sum(map(len, self.lines))

    def error(self, row: int, message: str) -> DataError:
        return line_error(self.path, self.first_line + row, message)


def read_passages(path: FilePath, encoding: str = "utf-8") -> Iterator[Passage]:
    line = 1
    for lines in read_record_groups(path, encoding):
        yield Passage(path, line, lines)
        line += len(lines)


def text_passage(text: str) -> Passage:
    return Passage("<text>", 1, _LINE_END.split(text.removeprefix("\ufeff")))
