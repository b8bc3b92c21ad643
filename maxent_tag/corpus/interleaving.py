"""Output text from columns of strings, an item a word, with no Python loop over the words."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TypeAlias

import numpy as np

from maxent_tag.arrays import Bools, Ints, ranges
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.text import from_code_points

Strings: TypeAlias = list[str]

_WORDS_AT_ONCE = 5_000
_SPACE = re.compile(r"[^\S\n]")
_LAST_SPACE = 0x3000


def word_runs(batch: Batch) -> Iterator[Ints]:
    """The indices of the words, a limited number at a time."""
    for low in range(0, len(batch), _WORDS_AT_ONCE):
        yield np.arange(low, min(low + _WORDS_AT_ONCE, len(batch)))


def word_lines(batch: Batch) -> str:
    """The words, each followed by LF, which no word holds."""
    if not len(batch):
        return ""
    lengths = batch.end - batch.start + 1
    codes = batch.text.codes.take(ranges(batch.start, lengths), mode="clip")
    codes[lengths.cumsum() - 1] = ord("\n")
    return from_code_points(codes)


def with_endings(lines: str, endings: Strings) -> str:
    """Replace each LF by the next ending. As a format string the lines stay one object: faster."""
    return lines.replace("%", "%%").replace("\n", "%s") % tuple(endings)


def number_column(numbers: Ints) -> Strings:
    distinct, ids = np.unique(numbers, return_inverse=True)
    return Labels(tuple(map(str, distinct.tolist())), ids).strings()


def interleave(*columns: Strings | str) -> str:
    """The rows end to end. A plain string is in every row: ["a", "b"] and "," give "a,b,"."""
    rows = next(len(column) for column in columns if not isinstance(column, str))
    pieces = [column if isinstance(column, str) else "" for column in columns] * rows
    for place, column in enumerate(columns):
        if not isinstance(column, str):
            pieces[place :: len(columns)] = column
    return "".join(pieces)


def tagged_lines(batch: Batch, *tags: Labels) -> str:
    """A line for each of the batch's, with spaces between its words and /TAG after each word."""
    lines = len(batch.line_start)
    if not len(batch):
        return "\n" * lines
    steps = np.diff(batch.line, append=lines)
    last, breaks = (batch.first + batch.lengths - 1)[steps > 0], steps[steps > 0]
    opening = "\n" * int(batch.line[0])
    if not tags:
        return opening + _spaced(batch, last, breaks)
    words = _SPACE.sub("_", word_lines(batch))
    endings, ids = np.array([""], object), np.zeros(len(batch), np.int64)
    for labels in tags:
        endings = np.add.outer(endings + "/", np.array(labels.names, object)).ravel()
        ids = ids * len(labels.names) + labels.ids
    after = (endings + " ").take(ids)
    after[last] = endings.take(ids[last]) + np.array("\n", object) * breaks
    return opening + with_endings(words, after.tolist())


def _spaced(batch: Batch, last: Ints, breaks: Ints) -> str:
    """Each word and a space, but `breaks` LFs after the `last` words. Faster than endings."""
    lengths = batch.end - batch.start + 1
    ends = lengths.cumsum() - 1
    # A word's characters follow each other in the text, and the next word's start is a jump.
    steps = np.ones(ends[-1] + 1, np.intp)
    steps[0], steps[ends[:-1] + 1] = batch.start[0], batch.start[1:] - batch.end[:-1]
    codes = batch.text.codes.take(steps.cumsum(out=steps), mode="clip")
    codes[_is_space().take(codes, mode="clip")] = ord("_")
    codes[ends] = ord(" ")
    codes[ends[last]] = ord("\n")
    if breaks.max() > 1:
        codes = np.insert(codes, ends[last].repeat(breaks - 1), ord("\n"))
    return from_code_points(codes)


@cache
def _is_space() -> Bools:
    """By code point, up to the first that is past all whitespace."""
    table = np.zeros(_LAST_SPACE + 2, bool)
    table[[found.start() for found in _SPACE.finditer(from_code_points(np.arange(len(table))))]] = 1
    return table
