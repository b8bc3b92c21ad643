"""Reading back the rows of `tag -f tsv`: line, start, end, word, and perhaps a tag and a role."""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Ints, run_numbers
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.files import FilePath, line_error, quoted
from maxent_tag.corpus.rows import cell_text
from maxent_tag.corpus.sentence import ROLE_NAMES, ROLES, Sentence

_ROW = re.compile(r'[^\t]*(\t *"?[0-9]{1,9}"? *){2}\t[^\t]')
_HEADER = re.compile(r'(?i)"?\w+"?\t"?start"?\t"?end"?\t"?word\b')
_SPELT_OUT = re.compile(r"\\(x[0-9a-f]{2}|u[0-9a-f]{4}|[tnr])")
_TITLE_LINES = 10
_SENTENCE_ENDS = frozenset("。！？!?")


class Row(NamedTuple):
    """text: which of the file's texts it belongs to. name: what the file calls that text."""

    text: int
    name: str
    start: int
    end: int
    word: str
    tags: list[str]
    line: int


def is_tsv(sample: Sequence[str]) -> bool:
    rows = [_cells(line) for line in sample if _ROW.match(line)]
    spanned = sum(int(row[2]) - int(row[1]) == len(row[3]) for row in rows if len(row) > 3)
    return 2 * spanned > len(sample) or any(map(_HEADER.match, sample[:_TITLE_LINES]))


def read_rows(groups: Iterable[list[str]], path: FilePath) -> Iterator[list[Row]]:
    """The rows in groups of whole texts. A text ends where its name changes or its offsets fall."""
    held: list[Row] = []
    number = opening = 0
    for lines in groups:
        titles = [] if number else lines[:_TITLE_LINES]
        header = next((n for n, line in enumerate(titles, 1) if _HEADER.match(line)), 0)
        for line in lines:
            number += 1
            if number <= header or not line.strip() or _HEADER.match(line):
                continue
            row = _row(line, number, path)
            if held:
                before = held[-1]
                if len(row.tags) != len(before.tags):
                    cause = f"the row has {len(row.tags) + 4} cells, not {len(before.tags) + 4}"
                    raise line_error(path, number, f"{cause} as above. Give all the same columns.")
                is_new = row.name != before.name or row.start < before.end
                row = row._replace(text=before.text + is_new)
                opening = len(held) if is_new else opening
            held.append(row)
        if opening:
            yield held[:opening]
            held, opening = held[opening:], 0
    if held:
        yield held


def _cells(line: str) -> list[str]:
    return [cell_text(cell.strip(" ")) for cell in line.rstrip("\t \r").split("\t")]


def _row(line: str, number: int, path: FilePath) -> Row:
    cells = _cells(line)
    if not (_ROW.match(line) and 4 <= len(cells) <= 6 and all(cells[3:])):
        cure = "Write line, start, end, word, tag and role with tabs between, as tag -f tsv does."
        raise line_error(path, number, f"{quoted(line)} is not the row of a word. {cure}")
    name, start, end, word = cells[0], int(cells[1]), int(cells[2]), cells[3]
    if len(cells) == 6 and cells[5] not in ROLE_NAMES:
        raise line_error(path, number, f"{quoted(cells[5])} is not a role. Use {', '.join(ROLES)}.")
    # Only its length tells a control character that was spelt out from a real backslash.
    if len(word) > end - start:
        word = _SPELT_OUT.sub(lambda found: codecs.decode(found[0], "unicode_escape"), word)
    return Row(0, name, start, end, word, cells[4:], number)


def as_batch(rows: Sequence[Row]) -> tuple[Batch, list[str], tuple[Ints, Ints]]:
    """A line for each text, the name of each, and where the file says that each word stands.

    The file keeps neither the spaces nor the sentences, so a gap is one space and 。 ends one.
    """
    width = len(rows[0].tags)
    has_roles = width > 0 and all(row.tags[-1] in ROLE_NAMES for row in rows)
    lines, names = [], []
    for _, group in groupby(rows, attrgetter("text")):
        _, called, start, end, words, tags, _ = zip(*group, strict=True)
        gaps = [" " * (low < high) for low, high in zip(end, (*start[1:], 0), strict=True)]
        pos = [both[0] for both in tags] if width > has_roles else None
        roles = [ROLE_NAMES[both[-1]] for both in tags] if has_roles else None
        lines.append(Sentence(list(words), gaps, pos, roles=roles))
        names.append(called[0])
    batch = Batch.from_sentences(lines)
    stops = np.array([row.word in _SENTENCE_ENDS for row in rows])
    (first,) = ((batch.position == 0) | (np.roll(stops, 1) & ~stops)).nonzero()
    line = run_numbers(batch.lengths)[first]
    batch = batch.changed(line=line, lengths=np.diff(first, append=len(rows)))
    offsets = np.array([row.start for row in rows]), np.array([row.end for row in rows])
    return batch, names, offsets
