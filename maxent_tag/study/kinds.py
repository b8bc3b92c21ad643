"""What a file is, by its first lines, so that no table or tagged text is counted as prose."""

import csv
import re
from collections.abc import Sequence

from maxent_tag.corpus.detection import is_all_tagged, is_conllu
from maxent_tag.corpus.sentence import ROLE_NAMES, SCHOOL_TAGS
from maxent_tag.corpus.slash import SEPARATORS
from maxent_tag.corpus.spacing import HAN
from maxent_tag.study.saved import jsonl, tsv
from maxent_tag.study.saved.stretches import sample_of
from maxent_tag.study.word_classes import spellings

_CHINESE = re.compile(f"{HAN}+")
_PUNCTUATED = re.compile(f"{HAN}[，。！？；：、,.!?]")
_TAG_OR_TREE = re.compile(rf"{HAN}([{re.escape(SEPARATORS)}／][A-Za-z]|\))")
_LONGEST_MEAN_WORD = 3.5
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*"[^"\n]*"\s*[,\]]')
_MARKED = re.compile(r"\S/[主谓宾](?!\S)")
_HEADING = re.compile(r"[^，。！？；：、“”!?]{0,30}(?<!\.)")
_FIELD_NAME = re.compile(r"[A-Za-z_][\w.]*|")
_ID = re.compile(r"[A-Za-z_#-]{0,10}\d[\w.:/ -]{0,30}", re.ASCII)
_TITLE_ROWS, _ROWS_OF_A_TABLE = 3, 5


def kind_of(lines: Sequence[str]) -> str:
    """conllu, slash, tsv or `tagged jsonl`; csv or jsonl for records; marked, words or text."""
    sample = sample_of(lines)
    if _JSON.match("\n".join(sample)):
        return "tagged jsonl" if jsonl.is_jsonl(next(filter(str.strip, lines))) else "jsonl"
    if tsv.is_tsv(sample):
        return "tsv"
    if is_conllu(sample) and any(line.count("\t") > 3 for line in sample):
        return "conllu"
    chinese = spellings(SCHOOL_TAGS) | ROLE_NAMES.keys()
    if is_all_tagged(sample, lambda tag: tag.isascii() or tag in chinese):
        return "slash"
    if 2 * sum(bool(_MARKED.search(line)) for line in sample) > len(sample):
        return "marked"
    if any(_is_table([*filter(str.strip, lines)][: len(sample)], mark) for mark in "\t,;"):
        return "csv"
    several = sum(len(_CHINESE.findall(line)) > 1 and len(line.split()) > 1 for line in sample)
    is_cut = 2 * several > len(sample) and _has_short_runs(sample) and not _has_tags(sample)
    return "words" if is_cut else "text"


def may_be_header(line: str) -> bool:
    return line.strip() in ("[", "{") or bool(re.search("[\t,;]", line) and line.isascii())


def is_running_text(lines: Sequence[str]) -> bool:
    """Whether these lines are Chinese that nobody has cut into words."""
    sample = sample_of(lines)
    if not any(map(_CHINESE.search, sample)) or is_conllu(sample) or _has_tags(sample):
        return False
    return all(len(line.split()) == 1 for line in sample) or not _has_short_runs(sample)


def _has_tags(sample: Sequence[str]) -> bool:
    text = "\n".join(sample)
    return 3 * len(_TAG_OR_TREE.findall(text)) > len(_CHINESE.findall(text))


def _has_short_runs(sample: Sequence[str]) -> bool:
    text = "\n".join(sample)
    runs = _CHINESE.findall(text)
    is_short = sum(map(len, runs)) <= _LONGEST_MEAN_WORD * len(runs)
    return is_short and 4 * len(_PUNCTUATED.findall(text)) <= len(runs)


def _is_table(lines: Sequence[str], separator: str) -> bool:
    """Rows of one width, which have a header or a column of ids. Prose has commas too."""
    try:
        rows = list(csv.reader([line.strip("\r") for line in lines], delimiter=separator))
    except csv.Error:
        return False
    width = len(rows[-1]) if rows else 0
    top = next((n for n, row in enumerate(rows[: _TITLE_ROWS + 1]) if len(row) == width), 0)
    table = [[cell.strip() for cell in row] for row in rows[top:] if len(row) == width]
    if width < 2 or len(table) < max(2, 0.9 * (len(rows) - top)):
        return False
    header, *body = table
    columns = [column for column in zip(*body, strict=True) if any(column)]
    if len(columns) < 2:  # The tab only indents.
        return False
    if any(all(map(_ID.fullmatch, filter(None, column))) for column in columns):
        return len(body) > 1 or all(map(_HEADING.fullmatch, header))
    if all(map(str.isascii, header)) and all(map(_FIELD_NAME.fullmatch, header)):
        return True
    is_long = len(body) >= _ROWS_OF_A_TABLE or separator == "\t"
    return is_long and all(map(_HEADING.fullmatch, header))
