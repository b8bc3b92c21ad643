"""Telling corpus formats apart by their first lines.

The tests are loose on purpose: a damaged file must reach its own reader, which names the fault,
and not fall through to plain words, where anything is valid.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from maxent_tag.corpus import name_columns
from maxent_tag.corpus.files import FilePath, line_error
from maxent_tag.corpus.slash import SEPARATORS, ends_in_role, looks_tagged, split_items
from maxent_tag.corpus.vertical import are_labels, find_delimiter

SAMPLE_LINES = 200

_SAMPLE_WIDTH = 1000
_CONLLU_COMMENT = re.compile(r"#\s*(sent_id|text|global\.columns)\s*=")
# An ID, and then either more tab-separated fields or, however it is set off, an empty field.
_CONLLU_ROW = re.compile(r'"?[0-9]+([-.][0-9]+)?"?((\t[^\t]*){3}|(?=[\s,;]).*[\s,;"]_[\s,;"]+_)')
_RECORDS = {
    "JSON": re.compile(r'\s*[\[{]*\s*"\w+":\s*[\[{"\d]'),
    "the output of tag -f tsv": re.compile(r"([0-9]+\t){3}[^\t]+(\t[^\t]+){0,2}\s*$"),
}
_NAMED_FEATURE = re.compile(r"[^=:]+[=:][^/].*")


def detect_format(
    lines: Sequence[str], path: FilePath, first_line: int, *, strict: bool = True
) -> str:
    """Of a file that is not CoNLL-U: slash, vertical or words.

    strict: take no table for words, but read it as vertical or refuse it.
    """
    separator = detect_separator(lines)
    rows = _rows(lines, separator)
    if _is_slash(rows, separator):
        return "slash"
    if strict and find_delimiter(lines):
        return "vertical"
    if strict and len(rows) > 2 and _has_tags_first(rows):
        cure = "Put each word before its tag, or give --format events if these are events."
        raise line_error(path, first_line, f"the first column seems to hold the tags. {cure}")
    for format, fits in (("columns", _is_columns), ("events", _is_events)):
        if strict and len(rows) > 2 and fits(rows):
            option = format + " or --format names" * name_columns.fits(lines)
            cure = f"Say so with --format {option}, or give --format words if these are all words."
            raise line_error(path, first_line, f"this looks like a file of {format}. {cure}")
    return "words"


def detect_separator(sample: Sequence[str]) -> str:
    """What most often stands between a word and its tag; a slash if nothing does."""

    def uses(mark: str) -> int:
        marked = [line for line in sample if mark in line or mark == "/"]
        return sum(looks_tagged(item, mark) for row in _rows(marked, mark) for item in row)

    return max(SEPARATORS, key=uses)


def refuse_records(sample: Sequence[tuple[int, str]], path: FilePath) -> None:
    """Refuse JSON and the rows of `tag -f tsv`, which would pass for words or broken CoNLL-U."""
    for name, pattern in _RECORDS.items():
        if 2 * sum(bool(pattern.match(line)) for _, line in sample) > len(sample):
            cure = (
                "Write it as word/TAG items or CoNLL-U, as tag does by default or with -f conllu."
            )
            raise line_error(path, sample[0][0], f"this looks like {name}, not a corpus. {cure}")


def refuse_names(sample: Sequence[tuple[int, str]], path: FilePath) -> None:
    lines = [opening(line) for _, line in sample]
    if name_columns.fits(lines, typed=True) and not is_conllu(lines):
        cure = "Say so with --format names if they mark names, or else with --format columns."
        raise line_error(path, sample[0][0], f"this looks like a file of columns. {cure}")


def has_words(sample: Sequence[str]) -> bool:
    """Whether a file that was given among files of names is CoNLL-U or tagged words instead."""
    lines = [opening(line) for line in sample]
    if not lines or name_columns.fits(lines):
        return False
    return is_conllu(lines) or _is_slash(_rows(lines, "/"), "/")


def is_conllu(sample: Sequence[str]) -> bool:
    lines = [line.strip()[:_SAMPLE_WIDTH] for line in sample if not ends_in_role(line)]
    rows = [line for line in lines if line[0] != "#"]
    shaped = sum(bool(_CONLLU_ROW.match(row)) for row in rows)
    return 2 * shaped > len(rows) or any(map(_CONLLU_COMMENT.match, lines))


def is_all_tagged(sample: Sequence[str], is_tag: Callable[[str], bool]) -> bool:
    """Whether lines are word/TAG items beyond doubt, where they might as well be running text."""
    mark = detect_separator(sample)
    if mark != "/" and all(map(str.isascii, sample)):  # As likely to be names in a program.
        return False
    rows = _rows(sample, mark)
    items = [item for row in rows for item in row]
    tagged = [looks_tagged(item, mark) and is_tag(item.rpartition(mark)[2]) for item in items]
    return any(len(row) > 1 for row in rows) and sum(tagged) > 0.8 * len(tagged)


def opening(line: str) -> str:
    """As much of a line as detection needs, in whole items."""
    if len(line) <= _SAMPLE_WIDTH:
        return line
    rest = line[_SAMPLE_WIDTH:]
    return line[:_SAMPLE_WIDTH] + ("" if rest[0].isspace() else rest.split(maxsplit=1)[0])


def _rows(sample: Sequence[str], separator: str) -> list[list[str]]:
    return list(filter(None, (split_items(line, separator) for line in sample)))


def _is_slash(rows: list[list[str]], separator: str) -> bool:
    tagged = [[looks_tagged(item, separator) for item in row] for row in rows]
    share = sum(map(sum, tagged)) / max(sum(map(len, tagged)), 1)
    if separator != "/":  # Plain words hold these marks too, as in New_York.
        return share > 0.5
    return share >= 1 / 3 or any(len(row) > 2 and all(row) for row in tagged)


def _is_columns(rows: list[list[str]]) -> bool:
    as_wide = _of_one_width(rows)
    return bool(as_wide) and are_labels([row[0] for row in as_wide], [row[-1] for row in as_wide])


def _has_tags_first(rows: list[list[str]]) -> bool:
    table = _of_one_width(rows)
    if not table or len(table[0]) != 2 or _is_events(rows) or _is_columns(rows):
        return False
    return are_labels([word for _, word in table], [tag for tag, _ in table])


def _of_one_width(rows: list[list[str]]) -> list[list[str]]:
    """The rows of a table, with a title or a few faults left out; none if this is no table."""
    ((width, count),) = Counter(map(len, rows)).most_common(1)
    is_table = width > 1 and count > 0.9 * len(rows)
    return [row for row in rows if len(row) == width] if is_table else []


def _is_events(rows: list[list[str]]) -> bool:
    table = _of_one_width(rows)
    labels = {row[0] for row in table}
    if len(labels) > 1 and 15 * len(labels) < len(set(map(tuple, table))):
        return True
    features = [feature for row in rows for feature in row[1:]]
    return 2 * sum(bool(_NAMED_FEATURE.fullmatch(item)) for item in features) > len(features)
