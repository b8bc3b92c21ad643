"""Event files, as the classic maxent tools have them: a label, then features, on each line."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Floats, Ints, numbered, run_numbers
from maxent_tag.classifiers.passages import Passage, read_passages, split_fields
from maxent_tag.corpus.files import FilePath, display_name, quoted
from maxent_tag.errors import DataError

# Its square, and its inverse as a float32 weight, are still ordinary numbers.
VALUE_LIMIT = 1e30

# In OpenNLP's dialect, a feature with no number after this sign is a plain name.
_OPENNLP = "="
_NUMBER = re.compile(
    r"[-+]?(?:(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]+)?|nan|inf(?:inity)?)",
    re.IGNORECASE | re.ASCII,
)
_VALUED = re.compile(r"[0-9=:]")
_LABEL_HEADING = re.compile(
    r"\W*(label|class|category|target|outcome|标签|類別|类别|標籤|分类|结果)(e?s)?\W*",
    re.IGNORECASE,
)
_MOST_HEADINGS = 3
_SAMPLE = 200


class Entries(NamedTuple):
    """A sparse matrix by rows. sizes: (rows,) entries in each. columns, values: (entries,)"""

    sizes: Ints
    columns: Ints
    values: Floats

    @property
    def rows(self) -> Ints:
        return run_numbers(self.sizes)

    def split(self, rows: int) -> Iterator["Entries"]:
        """Parts of at most this many rows."""
        edges = np.append(0, self.sizes.cumsum())
        for start in range(0, len(self.sizes), rows):
            own = slice(edges[start], edges[min(start + rows, len(self.sizes))])
            yield Entries(self.sizes[start : start + rows], self.columns[own], self.values[own])

    def renumbered(self, numbers: Ints) -> "Entries":
        """Move each column to its new number, and drop those whose number is -1."""
        columns = numbers.take(self.columns)
        kept = columns >= 0
        sizes = np.bincount(self.rows[kept], minlength=len(self.sizes))
        return Entries(sizes, columns[kept], self.values[kept])

    def renamed(self, names: Sequence[str], numbers: Mapping[str, int]) -> "Entries":
        """Move the columns with these names to their `numbers`, and drop those that have none."""
        return self.renumbered(np.array([numbers.get(name, -1) for name in names], np.int64))


class Events(NamedTuple):
    """entries: a row for each event and a column for each of `names`. lines: (events,)"""

    labels: Sequence[str]
    names: Sequence[str]
    entries: Entries
    lines: Ints


def parse_events(passage: Passage, separator: str | None = None) -> Events:
    """With a separator, features are like name:0.5. Without one, each has the value 1."""
    rows = [row for row, line in enumerate(passage.lines) if line.strip()]
    fields = [split_fields(passage.lines[row]) for row in rows]
    labels = [event.pop(0) for event in fields]
    sizes = np.fromiter(map(len, fields), np.int64, len(fields))
    names, columns = numbered(list(chain.from_iterable(fields)))
    values = np.ones(len(columns))
    if separator and names:
        pairs = []
        for number, feature in enumerate(names):
            try:
                pairs.append(_name_and_value(feature, separator))
            except ValueError as error:
                event = run_numbers(sizes)[(columns == number).argmax()]
                raise passage.error(rows[event], f"{quoted(feature)} {error}") from None
        spelt, numbers = zip(*pairs, strict=True)
        names, merged = numbered(spelt)
        columns, values = merged[columns], np.array(numbers)[columns]
    lines = np.array(rows, np.int64) + passage.first_line
    return Events(labels, names, Entries(sizes, columns, values), lines)


def read_events(path: FilePath, separator: str | None = None, encoding: str = "utf-8") -> Events:
    """A whole file, which must hold an event. A title or a header row is left out."""
    passages = list(read_passages(path, encoding))
    for _ in range(_MOST_HEADINGS):
        if not _drop_heading(passages):
            break
    parts = [parse_events(passage, separator) for passage in passages]
    if not any(part.labels for part in parts):
        cure = "Write a label and its features on each line."
        raise DataError(f"{display_name(path)}: there are no events. {cure}")
    return joined(parts)


def _drop_heading(passages: list[Passage]) -> bool:
    """Blank the first line if it shares no field with the events, and is plainly not one."""
    lines = (
        (passage, row, split_fields(line))
        for passage in passages
        for row, line in enumerate(passage.lines)
        if line.strip()
    )
    if len(sample := list(islice(lines, _SAMPLE))) < 3:
        return False
    (passage, row, first), *rest = sample
    events = [fields for *_, fields in rest]
    if not _is_heading(first, events):
        return False
    if not all(set(first).isdisjoint(fields) for *_, fields in chain(rest, lines)):
        return False
    if _is_table(first, events):
        example = f"{first[1]}={events[0][1]}"
        cause = "this looks like a table with a header row, but an event names its own features"
        cure = f"Drop the header, put the label first, and write each cell like {quoted(example)}"
        raise passage.error(row, f"{cause}. {cure}. For numbers, add --values =")
    passage.lines[row] = ""
    return True


def _is_heading(first: list[str], events: list[list[str]]) -> bool:
    if _LABEL_HEADING.fullmatch(first[0]) or _LABEL_HEADING.fullmatch(first[-1]):
        return True
    # Otherwise it takes many events, with labels that recur, to tell a heading from a rare label.
    if len(events) < 10 or re.search("[=:]\\S", " ".join(first[1:])):
        return False
    cells = [cell for fields in events for cell in fields[1:]]
    if len(first) > 1 and sum(map(bool, map(_NUMBER.fullmatch, cells))) > len(cells) / 2:
        return not any(map(_NUMBER.fullmatch, first))
    if 5 * len({fields[0] for fields in events}) > len(events):
        return False
    if all(len(fields) == len(first) for fields in events) and 5 * len(set(cells)) < len(cells):
        return True
    return sum(map(bool, map(_VALUED.search, cells))) > 0.9 * len(cells)


def _is_table(header: list[str], events: list[list[str]]) -> bool:
    """Whether the cells mean something only by their column, which an event does not keep."""
    if len(header) < 2 or any(len(fields) != len(header) for fields in events):
        return False
    columns = [set(column) for column in zip(*events, strict=True)][1:]
    if any(all(map(_NUMBER.fullmatch, column)) for column in columns):
        return True
    cells = set().union(*columns)
    return len(cells) < sum(map(len, columns)) and not any(re.search("[=:]", c) for c in cells)


def joined(parts: Iterable[Events]) -> Events:
    labels, names, entries, lines = zip(*parts, strict=True)
    distinct, numbers = numbered(list(chain.from_iterable(names)))
    by_part = np.split(numbers, np.cumsum(list(map(len, names))))
    arrays = zip(*map(Entries.renumbered, entries, by_part), strict=True)
    whole = Entries(*map(np.concatenate, arrays))
    return Events(list(chain.from_iterable(labels)), distinct, whole, np.concatenate(lines))


def apparent_separator(names: Sequence[str]) -> str | None:
    """The sign of the dialect in which every one of these would be a name and a number."""
    for separator in (":", _OPENNLP):
        parts = (name.rpartition(separator) for name in names)
        if all(name and _NUMBER.fullmatch(tail) for name, _, tail in parts):
            return separator
    return None


def _name_and_value(feature: str, separator: str) -> tuple[str, float]:
    name, _, tail = feature.rpartition(separator)
    if not name or not _NUMBER.fullmatch(tail):
        if separator == _OPENNLP:
            return feature, 1.0
        cure = f"Write each feature as name{separator}0.5, or train without --values."
        raise ValueError(f"is not a name and a number. {cure}")
    if not math.isfinite(value := float(tail)):
        raise ValueError("is not a finite number. Give a value, or leave the feature out.")
    if abs(value) > VALUE_LIMIT:
        raise ValueError(f"is beyond ±{VALUE_LIMIT:g}. Scale the feature down.")
    return name, value
