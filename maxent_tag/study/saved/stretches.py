"""A tagged file in stretches that can be read apart, and the batch that their columns make."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Ints, run_lengths, run_starts
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.detection import SAMPLE_LINES, opening
from maxent_tag.corpus.files import GROUP_CHARACTERS, FilePath
from maxent_tag.corpus.text import Text, code_points

# Tags make a file many times as long as its text.
_CHARACTERS = 32 * GROUP_CHARACTERS
_STOPS, _CLOSING = code_points("。．！？!?"), code_points("”’」』）")


class Stretch(NamedTuple):
    """Lines of a file of this kind, each with its newline. first_line: its number in the file.

    width: how many cells the rows of a table must have.
    """

    kind: str
    text: str
    path: FilePath
    first_line: int
    width: int = 0

    def lines(self) -> list[str]:
        return self.text.split("\n")[:-1]


def stretches(
    kind: str, groups: Iterable[list[str]], path: FilePath, whole: Callable[[list[str]], int] = len
) -> Iterator[Stretch]:
    """whole: how many of a group's lines come before a place where the file may be cut."""
    held: list[str] = []
    size = passed = seen = 0
    for lines in groups:
        text, seen = "\n".join([*lines, ""]), seen + len(lines)
        size += len(text)
        # A short group means that the input has paused.
        if (size >= _CHARACTERS or len(text) < GROUP_CHARACTERS // 2) and (cut := whole(lines)):
            yield Stretch(kind, "".join(held) + "\n".join([*lines[:cut], ""]), path, passed + 1)
            held, text = [], "\n".join([*lines[cut:], ""])
            size, passed = len(text), seen - len(lines) + cut
        held.append(text)
    if size:
        yield Stretch(kind, "".join(held), path, passed + 1)


def laid_in_lines(words: Labels, gaps: Labels, opens: Bools) -> Batch:
    """A line, and a sentence, from each word that `opens` one. gaps: the space after each word."""
    (first,) = opens.nonzero()
    last = np.append(first, len(opens))[1:] - 1
    gaps = Labels((*gaps.names, "\n"), gaps.ids.copy())
    gaps.ids[last] = len(gaps.names) - 1
    size, gap = (np.array([*map(len, of.names)], np.int64)[of.ids] for of in (words, gaps))
    pieces = np.array(words.names, object)[words.ids]
    pieces[gap > 0] += np.array(gaps.names, object)[gaps.ids[gap > 0]]
    start = run_starts(size + gap)
    end, lengths = start + size, run_lengths(first, len(opens))
    text = Text("".join(pieces.tolist()))
    return Batch(text, start[first], end[last], np.arange(len(first)), lengths, start, end)


def cut_at_stops(batch: Batch) -> Batch:
    """For the formats that keep lines but not sentences."""
    initial = batch.text.codes[batch.start]
    stop: Bools = np.isin(initial, _STOPS) & (batch.end - batch.start == 1)
    stop |= np.roll(stop, 1) & np.isin(initial, _CLOSING)
    return batch.cut_before((batch.position == 0) | (np.roll(stop, 1) & ~stop))


def numbers(cells: Labels) -> Ints:
    """-1 for a cell that holds no whole number."""
    values = [int(name) if name.isdecimal() and len(name) < 10 else -1 for name in cells.names]
    return np.array(values, np.int64)[cells.ids]


def sample_of(lines: Iterable[str]) -> list[str]:
    """As much of the first lines as tells what they are."""
    return list(map(opening, islice(filter(str.strip, lines), SAMPLE_LINES)))
