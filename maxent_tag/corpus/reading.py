"""A corpus of sentences from a file in any of the formats."""

from collections.abc import Callable, Iterator
from itertools import chain, islice, repeat
from operator import itemgetter

from maxent_tag.corpus import conllu_reader, marked, markup, name_columns, slash, vertical
from maxent_tag.corpus.detection import (
    SAMPLE_LINES,
    detect_format,
    detect_separator,
    has_words,
    is_conllu,
    opening,
    refuse_names,
    refuse_records,
)
from maxent_tag.corpus.files import FilePath, display_name, quoted, read_lines
from maxent_tag.corpus.sentence import NumberedLines, Sentence
from maxent_tag.errors import DataError, SettingError

FORMATS = ("conllu", "slash", "words")
# Those that `train` and `eval` read. Content alone cannot tell names from other columns.
ANNOTATED = (*FORMATS, "names", "marked")


def read_corpus(
    path: FilePath, format: str | None = None, encoding: str = "utf-8", *, strict: bool = True
) -> list[Sentence]:
    """At least one sentence. With no `format`, the content tells which of FORMATS it is.

    With `names`, a file that is plainly CoNLL-U or tagged words is still read as that.
    strict: never read as words what looks like columns or events.
    """
    if format not in (None, *ANNOTATED):
        cure = f"Use one of {', '.join(ANNOTATED)}."
        raise SettingError(f"{quoted(str(format))} is not a format of sentences. {cure}")
    rest = read_lines(path, encoding)
    head, lines = _peek(enumerate(rest, 1))
    if format == "names" and has_words([line for _, line in head]):
        format = None
    if format is None:
        refuse_records(head, path)
    if format is None and strict:
        refuse_names(head, path)
    if format == "marked":
        sentences = marked.parse(lines, path)
    elif format == "names":
        sentences = name_columns.parse(lines, path)
    elif format == "conllu" or (format is None and is_conllu([line for _, line in head])):
        sentences = conllu_reader.parse(chain(_with_blanks(head), rest), path)
    else:
        sentences = _parse_text(lines, path, format, strict)
    if not sentences:
        raise DataError(f"{display_name(path)}: the file has no sentences. Name a corpus that has.")
    return sentences


def _parse_text(
    lines: NumberedLines, path: FilePath, format: str | None, strict: bool
) -> list[Sentence]:
    """Any format but CoNLL-U. Each kind of markup comes off before the next is looked for."""
    sample, lines = _sample(lines)
    if format != "words" and sample and all(map(slash.ends_in_role, sample)):
        return slash.parse(lines, path)
    if markup.has_sgml(sample):
        sample, lines = _sample(_changed(lines, markup.without_sgml))
    if format != "words" and markup.has_trees(sample):
        return slash.parse(markup.tree_leaves(lines, path), path)
    # It takes more to overrule a user who says that the items are words.
    if remover := markup.delimiter_remover(sample, least=8 if format == "words" else 2):
        sample, lines = _sample(_changed(lines, remover))
    if format == "words":
        return slash.parse_words(lines)
    head, lines = _peek(lines)
    found = detect_format(sample, path, head[0][0] if head else 1, strict=strict and not format)
    may_be_vertical = found == "vertical" or (found == "words" and format == "slash")
    if may_be_vertical and (delimiter := vertical.find_delimiter(sample)):
        return vertical.parse(lines, path, delimiter)
    if (format or found) == "slash":
        return slash.parse(lines, path, detect_separator(sample))
    return slash.parse_words(lines)


def _peek(lines: NumberedLines) -> tuple[list[tuple[int, str]], NumberedLines]:
    """The first lines that are not blank, and all such lines. Blank ones take no memory."""
    filled = (pair for pair in filter(itemgetter(1), lines) if not pair[1].isspace())
    head = list(islice(filled, SAMPLE_LINES))
    return head, chain(head, filled)


def _sample(lines: NumberedLines) -> tuple[list[str], NumberedLines]:
    head, lines = _peek(lines)
    return [opening(line.strip()) for _, line in head], lines


def _changed(lines: NumberedLines, change: Callable[[str], str]) -> NumberedLines:
    return ((number, change(line)) for number, line in lines)


def _with_blanks(lines: NumberedLines) -> Iterator[str]:
    previous = 0
    for number, line in lines:
        yield from repeat("", number - previous - 1)
        yield line
        previous = number
