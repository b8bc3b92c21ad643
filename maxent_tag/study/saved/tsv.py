"""The rows of `tag -f tsv`: line, start, end, word, and perhaps a tag and a role."""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from maxent_tag.arrays import Bools, Ints
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.files import FilePath, line_error, quoted
from maxent_tag.corpus.rows import cell_text
from maxent_tag.corpus.sentence import ROLE_NAMES, ROLES
from maxent_tag.study.saved.cells import Cells
from maxent_tag.study.saved.stretches import (
    Stretch,
    cut_at_stops,
    laid_in_lines,
    numbers,
    stretches,
)

_ROW = re.compile(r'([^\t]*)\t *"?([0-9]{1,9})"? *\t *"?([0-9]{1,9})"? *\t([^\t]+)')
_HEADER = re.compile(r'(?i)"?\w+"?\t"?start"?\t"?end"?\t"?word\b')
_SPELT_OUT = re.compile(r"\\(x[0-9a-f]{2}|u[0-9a-f]{4}|[tnr])")
_PADDED_OR_QUOTED = re.compile("[ \r\"']")
_TITLE_LINES = 10
_LEAST_CELLS, _MOST_CELLS = 4, 6


def is_tsv(sample: Sequence[str]) -> bool:
    rows = filter(None, map(_ROW.match, sample))
    spanned = sum(int(row[3]) - int(row[2]) == len(_text(row[4])) for row in rows)
    return 2 * spanned > len(sample) or any(map(_HEADER.match, sample[:_TITLE_LINES]))


def read(groups: Iterable[list[str]], path: FilePath) -> Iterator[tuple[Stretch, int]]:
    """Each stretch of whole texts, and how many lines it has."""
    groups = iter(groups)
    top = next(groups, [])
    header = next((n for n, line in enumerate(top[:_TITLE_LINES]) if _HEADER.match(line)), 0)
    untitled = chain([[""] * header + top[header:]], groups)
    width = 0
    for stretch in stretches("tsv", untitled, path, _whole):
        if not width and (row := next(filter(_ROW.match, stretch.lines()), None)):
            width = row.rstrip("\t \r").count("\t") + 1
        yield stretch._replace(width=width), stretch.text.count("\n")


def _whole(lines: list[str]) -> int:
    """A text ends where its name changes or its offsets fall."""
    after = None
    for number in range(len(lines), 0, -1):
        if row := _ROW.match(lines[number - 1]):
            if after and (row[1] != after[1] or int(after[2]) < int(row[3])):
                return number
            after = row
    return 0


def _text(cell: str) -> str:
    return cell_text(cell.strip(" \r"))


def as_batch(stretch: Stretch) -> tuple[Batch, list[int | str], tuple[Ints, Ints]]:
    """A line for each text, the name of each, and where the file says that each word stands.

    The file keeps neither the spaces nor the sentences, so a gap is one space and 。 ends one.
    """
    called, start, end, words, *tags = _columns(stretch)
    low, high = numbers(start), numbers(end)
    opens = (np.diff(called.ids, prepend=-1) != 0) | (low < np.roll(high, 1))
    gaps = Labels(("", " "), (high < np.roll(low, -1)).astype(np.int64))
    batch = cut_at_stops(laid_in_lines(_respelt(words, high - low), gaps, opens))
    if tags and {*tags[-1].names} <= ROLE_NAMES.keys():
        role = tags.pop()
        batch = batch.changed(role=role.renamed([ROLE_NAMES[name] for name in role.names]))
    names = list(map(_number_or_id, called.take(np.flatnonzero(opens)).strings()))
    return batch.changed(pos=tags[0] if tags else None), names, (low, high)


def _columns(stretch: Stretch) -> list[Labels]:
    """Those that the rows have, less blank rows and headers."""
    cells = Cells(stretch.text)
    wanted = min(max(stretch.width, _LEAST_CELLS), _MOST_CELLS)
    most = max(wanted, min(int(cells.width.max()), _MOST_CELLS + 1))
    columns = [_cleaned(cells.column(number)) for number in range(most)]
    filled = np.array([~_where(column, "") for column in columns])
    width = (filled * np.arange(1, most + 1)[:, None]).max(axis=0)
    is_header = _where(columns[1], "start") & _where(columns[2], "end")
    (rows,) = ((width > 0) & ~is_header).nonzero()
    filled, width = filled[:, rows], width[rows]
    columns = [_used(column.take(rows)) for column in columns[:wanted]]

    def refuse(wrong: Bools, message: str) -> None:
        for row in np.flatnonzero(wrong)[:1].tolist():
            line, role = stretch.lines()[rows[row]], columns[-1].names[columns[-1].ids[row]]
            message = message.format(quoted(line), width[row], quoted(role))
            raise line_error(stretch.path, stretch.first_line + int(rows[row]), message)

    wrong = (numbers(columns[1]) < 0) | (numbers(columns[2]) < 0) | (width > _MOST_CELLS)
    wrong |= (width < _LEAST_CELLS) | (filled[1:].sum(axis=0) < width - 1)
    cure = "Write line, start, end, word, tag and role with tabs between, as tag -f tsv does."
    refuse(wrong, "{0} is not the row of a word. " + cure)
    cause = f"the row has {{1}} cells, not {len(columns)} as above"
    refuse(width != len(columns), f"{cause}. Give all the same columns.")
    if len(columns) == _MOST_CELLS:
        refuse(~columns[-1].among(*ROLE_NAMES), f"{{2}} is not a role. Use {', '.join(ROLES)}.")
    return columns


def _cleaned(column: Labels) -> Labels:
    if not _PADDED_OR_QUOTED.search("".join(column.names)):
        return column
    return column.renamed([_text(c) if _PADDED_OR_QUOTED.search(c) else c for c in column.names])


def _where(column: Labels, word: str) -> Bools:
    return np.array([*map(word.__eq__, map(str.lower, column.names))], bool)[column.ids]


def _used(column: Labels) -> Labels:
    """Without the names that no cell has."""
    used = np.bincount(column.ids, minlength=len(column.names)) > 0
    return Labels(tuple(np.array(column.names, object)[used]), (used.cumsum() - 1)[column.ids])


def _respelt(words: Labels, sizes: Ints) -> Labels:
    """Only its length tells a control character that was spelt out from a real backslash."""
    (long,) = (np.array([*map(len, words.names)])[words.ids] > sizes).nonzero()
    ids = words.ids.copy()
    ids[long] = len(words.names) + np.arange(len(long))
    spelt = (
        _SPELT_OUT.sub(lambda found: codecs.decode(found[0], "unicode_escape"), words.names[word])
        for word in words.ids[long].tolist()
    )
    return Labels((*words.names, *spelt), ids)


def _number_or_id(name: str) -> int | str:
    """An id such as 007, or one too long for a JSON number, stays as it is written."""
    is_number = name.isascii() and name.isdecimal() and name[0] != "0" and len(name) < 10
    return int(name) if is_number else name
