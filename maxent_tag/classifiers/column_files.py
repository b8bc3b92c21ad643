"""Column files, as CoNLL and CRF++ have them: a token a line, a blank line between sentences."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Ints
from maxent_tag.classifiers.passages import Passage, read_passages, split_fields
from maxent_tag.corpus.files import FilePath, display_name, line_error, quoted
from maxent_tag.corpus.vertical import DOCUMENT_MARK, counted, header_rows
from maxent_tag.errors import DataError

OUTSIDE = "O"
SENTENCE_LIMIT = 1_000_000


class Tokens(NamedTuple):
    """columns: the cells of each column. lengths: (sentences,) tokens in each.

    lines: (tokens,) the line that each token is on.
    marks: the lines that open a document.
    """

    columns: Sequence[Sequence[str]]
    lengths: Ints
    lines: Ints
    marks: list[int]


def read_sentence_groups(
    path: FilePath, encoding: str = "utf-8", *, labelled: bool = False
) -> Iterator[Passage]:
    """Passages of whole sentences, each as soon as its last sentence has ended.

    labelled: the file is for training or scoring, so a header or a title is left out.
    """
    held: list[str] = []
    first_line, width = 1, 0
    for passage in read_passages(path, encoding):
        lines = passage.lines
        if labelled and not width:
            filled = {row: cells for row, cells in enumerate(map(split_fields, lines)) if cells}
            for row in list(filled)[: header_rows(list(filled.values()))]:
                lines[row] = ""
        width = width or _width(lines)
        ends = (row for row in range(len(lines), 0, -1) if _is_break(lines[row - 1], width))
        if end := next(ends, 0):
            yield Passage(path, first_line, held + lines[:end], width)
            first_line, held = passage.first_line + end, []
        held += lines[end:]
        if len(held) > SENTENCE_LIMIT:
            cause = f"the sentence has over {SENTENCE_LIMIT:,} tokens"
            raise line_error(path, first_line, f"{cause}. Put a blank line after each sentence.")
    if held:
        yield Passage(path, first_line, held, width)


def parse_tokens(passage: Passage) -> Tokens:
    lines, width = passage.lines, passage.width or _width(passage.lines)
    fields = list(map(split_fields, lines))
    is_mark = np.array([row[:1] == [DOCUMENT_MARK] for row in fields], bool)
    is_token = (np.fromiter(map(len, fields), np.int64, len(fields)) == (width or -1)) & ~is_mark
    for row in np.flatnonzero(~is_token).tolist():
        if not _is_break(lines[row], width):
            cause = f"{quoted(lines[row])} has {counted(len(fields[row]))}"
            cure = "Give every token the same columns, with no space inside one."
            raise passage.error(row, f"{cause}, but the first token has {width}. {cure}")
    (rows,) = is_token.nonzero()
    edges = np.flatnonzero(np.diff(is_token, prepend=False, append=False))
    columns = list(zip(*map(fields.__getitem__, rows.tolist()), strict=True))
    marks = (np.flatnonzero(is_mark) + passage.first_line).tolist()
    return Tokens(columns, edges[1::2] - edges[::2], rows + passage.first_line, marks)


def read_tokens(path: FilePath, encoding: str = "utf-8") -> Tokens:
    """A whole file, which must hold a token."""
    tokens = joined(map(parse_tokens, read_sentence_groups(path, encoding, labelled=True)))
    if not tokens.columns:
        cure = "Write a token on each line, with its label in the last column."
        raise DataError(f"{display_name(path)}: there are no tokens. {cure}")
    return tokens


def joined(parts: Iterable[Tokens]) -> Tokens:
    """Parts with the same number of columns, one after another."""
    cells, lengths, lines, marks = [], [np.zeros(0, np.int64)], [np.zeros(0, np.int64)], []
    for part in parts:
        if part.columns:
            # Equal cells share one string, which takes a fraction of the memory.
            cells.append([list(map(sys.intern, column)) for column in part.columns])
        lengths.append(part.lengths)
        lines.append(part.lines)
        marks += part.marks
    columns = [list(chain.from_iterable(pieces)) for pieces in zip(*cells, strict=True)]
    return Tokens(columns, np.concatenate(lengths), np.concatenate(lines), marks)


def require_columns(path: FilePath, tokens: Tokens, inputs: int, *, labelled: bool) -> None:
    """Refuse tokens that lack the columns which a model reads, or a label after those."""
    if 0 < len(tokens.columns) < inputs + labelled:
        cause = f"the line has {counted(len(tokens.columns))}, but needs {inputs + labelled}"
        cure = f"Give each token {counted(inputs)} for the model to read"
        cure += ", then its label" * labelled
        raise line_error(path, int(tokens.lines[0]), f"{cause}. {cure}.")


def _width(lines: Iterable[str]) -> int:
    rows = (split_fields(line) for line in lines if line.strip())
    return next((len(row) for row in rows if row[0] != DOCUMENT_MARK), 0)


def _is_break(line: str, width: int) -> bool:
    """A line whose token is itself a space has lost a column, and for CRF++ ends the sentence."""
    fields = split_fields(line)
    if not fields or fields[0] == DOCUMENT_MARK:
        return True
    return len(fields) != width and (line.isspace() or (line[0] in " \t" and len(fields) < width))
