"""Names as a character and its label on each line, in BIO, BMES, BIOES or BILOU.

The characters are the "words" of the sentences. Only blank lines end one, so it may be very long.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, dropwhile, islice
from sys import intern
from typing import NamedTuple

from maxent_tag.corpus.files import FilePath, line_error, quoted
from maxent_tag.corpus.names import OUTSIDE, well_formed
from maxent_tag.corpus.sentence import NumberedLines, Sentence
from maxent_tag.corpus.spacing import infer_spaces
from maxent_tag.corpus.vertical import DOCUMENT_MARK

UNTYPED = "NAME"

_PREFIXED = re.compile(r"([BIMESLU])(?:[-_]([^\s|,;]+))?", re.IGNORECASE)
_SUFFIXED = re.compile(r"([^\s|,;]+)[-_]([BIMESLU])", re.IGNORECASE)
_SEPARATORS = ",;"
# One character, with no label or with capitals that are none.
_FAULTY_ROW = re.compile(r"[^#]([\s,;]+[A-Z][A-Z_-]*)?")
_ROW_NUMBER = re.compile(r'^ *"?[0-9][0-9.-]*"?(?:[\t,;]| +|$)')
_MOST_TITLE_ROWS = 3
_SAMPLE_ROWS = 200
# In the Weibo corpus each character has its place in its word after it.
_NUMBERED = re.compile(r".[0-9]{1,2}")


class _Row(NamedTuple):
    """token: "" for a space."""

    token: str
    label: str


def fits(lines: Sequence[str], *, typed: bool = False) -> bool:
    """Whether most of these lines are such rows. typed: and are not just cuts, as B and E are."""
    rows = [row for row in map(_row, lines) if row]
    labels = {row.label for row in rows}
    has_names = OUTSIDE in labels and any(x[2:] not in ("", UNTYPED) for x in labels)
    return 2 * len(rows) > len(lines) and (has_names or not typed)


def parse(lines: NumberedLines, path: FilePath) -> list[Sentence]:
    runs = _runs(_without_row_numbers(lines), path)
    head = list(islice(runs, _SAMPLE_ROWS))
    tokens = [row.token for _, rows in head for row in rows[:_SAMPLE_ROWS] if row.token]
    numbered = all(map(_NUMBERED.fullmatch, tokens))
    spellings: dict[str, str] = {}
    found = (_sentence(rows, line, numbered, spellings) for line, rows in chain(head, runs))
    sentences = [sentence for sentence in found if sentence.words]
    latin = [len(token) for token in tokens if token.isascii() and token.isalpha()]
    if not numbered and 5 * sum(size > 1 for size in latin) > len(latin):
        # Latin words are whole here, and not spelt out, so the spaces between them are implied.
        written = [sentence.spaces for sentence in sentences]
        infer_spaces(sentences)
        for sentence, spaces in zip(sentences, written, strict=True):
            sentence.spaces = [a or b for a, b in zip(spaces, sentence.spaces, strict=True)]
    return sentences


def _without_row_numbers(lines: NumberedLines) -> NumberedLines:
    """Without the columns of numbers, of rows or of sentences, that come before the characters."""
    head = list(islice(lines := iter(lines), _SAMPLE_ROWS))
    rows = [line for _, line in head if _row(line) and not _is_gap(line)]
    rest = [_row(line[found.end() :]) for line in rows if (found := _ROW_NUMBER.match(line))]
    if len(rest) < len(rows) or 2 * sum(bool(row and row.token) for row in rest) <= len(rows):
        return chain(head, lines)
    return _without_row_numbers((n, _ROW_NUMBER.sub("", line)) for n, line in chain(head, lines))


def _runs(lines: NumberedLines, path: FilePath) -> Iterator[tuple[int, list[_Row]]]:
    """The rows between blank lines, after the number of their first line."""
    filled = (pair for pair in lines if not _is_gap(pair[1]))
    top = list(islice(filled, _MOST_TITLE_ROWS + 1))
    rows: list[_Row] = []
    first = previous = 0
    for number, line in chain(list(dropwhile(lambda p: _is_title(p[1]), top)) or top, filled):
        if not (row := _row(line)):
            cause = f"{quoted(line.strip())} is not a character and its label"
            raise line_error(path, number, f"{cause}. Write a line as 北 B-LOC, 京 I-LOC or 去 O.")
        if rows and number > previous + 1:
            yield first, rows
            rows = []
        first, previous = first if rows else number, number
        rows.append(row)
    if rows:
        yield first, rows


def _is_gap(line: str) -> bool:
    """A spreadsheet's empty row, or the start of a document."""
    return line.startswith(DOCUMENT_MARK) or not line.strip(_SEPARATORS + '" \t')


def _is_title(line: str) -> bool:
    return not (_row(line) or _FAULTY_ROW.fullmatch(line.strip()))


@lru_cache(maxsize=1 << 16)
def _row(line: str) -> _Row | None:
    """The first column and the last. A label alone is that of a space."""
    *before, last = line.split() or [""]
    if label := _label(_unquoted(last)):
        token = before[0] if before else ""
        if len(before) == 1 and len(token) > 1 and token[-1] in _SEPARATORS and "\t" not in line:
            token = token[:-1]  # 北, B-LOC
        return _Row("" if before == ['"', '"'] else intern(_unquoted(token)), label)
    for separator in _SEPARATORS:
        rest, found, last = line.rstrip(separator + " \t").rpartition(separator)
        if found and (label := _label(_unquoted(last))):
            cell = re.match(rf'"(?:[^"]|"")+"(?={separator}|$)|.?[^{separator}]*', rest)
            return _Row(intern(_unquoted(cell[0] if cell else "").strip()), label)
    return None


def _unquoted(cell: str) -> str:
    is_quoted = len(cell) > 2 and cell[0] == cell[-1] == '"'
    return cell[1:-1].replace('""', '"') if is_quoted else cell


def _label(text: str) -> str | None:
    """B-LOC for B_LOC, b-loc and LOC-B."""
    if text in ("O", "o", "0"):
        return OUTSIDE
    if found := _PREFIXED.fullmatch(text):
        place, kind = found[1], found[2] or UNTYPED
    elif found := _SUFFIXED.fullmatch(text):
        kind, place = found.groups()
    else:
        return None
    return f"{place.upper()}-{kind.upper() if place.islower() else kind}"


def _sentence(rows: list[_Row], line: int, numbered: bool, spellings: dict[str, str]) -> Sentence:
    """spellings: the file's first for each label, whatever its letter case."""
    words: list[str] = []
    spaces: list[str] = []
    names: list[str] = []
    opens = False
    labels = [x[:2] + spellings.setdefault(x[2:].casefold(), x[2:]) for _, x in rows]
    for (token, _), label in zip(rows, well_formed(labels), strict=True):
        if not token:
            spaces[-1:] = [" "] * bool(spaces)
            opens |= label[0] == "B"
            continue
        words.append(token[0] if numbered else token)
        spaces.append("")
        names.append("B" + label[1:] if opens and label[0] == "I" else label)
        opens = False
    return Sentence(words, spaces, names=names, is_cut=False, line=line)
