"""Output text from columns of strings, an item a word, with no Python loop over the words."""

import re
from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from maxent_tag.arrays import Ints, ranges
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.text import code_points, from_code_points

Strings: TypeAlias = list[str]

_WORDS_AT_ONCE = 5_000
_SPACE = re.compile(r"[^\S\n]")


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
    opening, words = "\n" * int(batch.line[0]), _SPACE.sub("_", word_lines(batch))
    if not tags:
        return opening + _spaced(words, last, breaks)
    endings, ids = np.array([""], object), np.zeros(len(batch), np.int64)
    for labels in tags:
        endings = np.add.outer(endings + "/", np.array(labels.names, object)).ravel()
        ids = ids * len(labels.names) + labels.ids
    after = (endings + " ").take(ids)
    after[last] = endings.take(ids[last]) + np.array("\n", object) * breaks
    return opening + with_endings(words, after.tolist())


def _spaced(words: str, last: Ints, breaks: Ints) -> str:
    """Each LF as a space, but as `breaks` LFs after the `last` words. Faster than endings."""
    codes = code_points(words).copy()
    ends = np.flatnonzero(codes == ord("\n"))
    codes[np.delete(ends, last)] = ord(" ")
    return from_code_points(np.insert(codes, ends[last].repeat(breaks - 1), ord("\n")))
