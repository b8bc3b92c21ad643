"""A stretch of a corpus once it is analysed."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from maxent_tag.arrays import Ints, numbered
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.files import quoted
from maxent_tag.errors import SettingError
from maxent_tag.output.style import offsets
from maxent_tag.study.word_classes import spellings

Row: TypeAlias = dict[str, Any]

DECIMALS = 4
FILE = "file"


class Passage(NamedTuple):
    """names: the number or id of each line of the batch.

    places: where each word starts and ends in its line, if the batch's text is not the original.
    tags: the parts of speech that the model could have given; None if they came with the input.
    files: the file of each line, if they came from files. shows_files: whether rows say which.
    """

    batch: Batch
    names: Sequence[Any]
    places: tuple[Ints, Ints] | None = None
    tags: Collection[str] | None = None
    files: Sequence[str] = ()
    shows_files: bool = False

    def where(self, line: int) -> Row:
        """How a row about this line of the batch begins."""
        file: Row = {"file": self.files[line]} if self.shows_files else {}
        return file | {"line": self.names[line]}

    def groups(self, by: str | None) -> tuple[list[Any], Ints]:
        """The distinct groups, and that of each line. A field is read as the lines' names."""
        lines = len(self.batch.line_start)
        each = [None] * lines if by is None else self.files if by == FILE else self.names
        return numbered(each[:lines])

    def offsets(self, words: Ints) -> tuple[Ints, Ints]:
        if self.places is None:
            return offsets(self.batch, words)
        return self.places[0][words], self.places[1][words]


def check_tags(wanted: Iterable[str], known: Collection[str] | None) -> None:
    """Refuse a tag that no word can have, since it would quietly match nothing."""
    for tag in wanted:
        if known is not None and not spellings([tag]) <= spellings(known):
            cure = f"Choose from {', '.join(sorted(known))}."
            raise SettingError(f"the model has no tag {quoted(tag)}. {cure}")
