"""A word list under a header, which is read by the names of its columns."""

import json
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from maxent_tag.corpus.files import FilePath, line_error, quoted
from maxent_tag.corpus.rows import cell_text
from maxent_tag.pretokenizer.entries import (
    SEPARATORS,
    Entry,
    EntryParser,
    cells_of,
    frequency_of,
    narrow,
    one_line,
)

# Of two names for one thing, the earlier counts. The other columns are not read.
_NAMES = {
    "word": "word words term terms item entry token phrase keyword keywords name text 词 词语 词条 "
    "单词 词汇 术语 关键词 生词 新词 情感词 停用词 名称 詞 詞語 詞條 單詞 詞彙 術語 關鍵詞 名稱",
    "frequency": "frequency freq count 词频 频率 频次 频数 次数 詞頻 頻率 頻次 次數",
    "tag": "pos upos postag partofspeech 词性 词类 詞性 詞類 tag nature type label category "
    "标签 类型 类别 標籤 類型 類別",
    "other": "id no index note notes score weight pinyin sentiment pmi entropy 序号 编号 序號 編號",
}
HEADINGS = {
    spelt(name)
    for name in " ".join(_NAMES.values()).split()
    for spelt in (str, str.title, str.upper)
}
_NOISE = re.compile(r"(?s)[(（].*|[\W_]")
_LONG_HEADING = re.compile(".+(词语|词条|词汇|术语|名称|詞語|詞條|詞彙|術語|名稱)")
_WORD_HEADING = re.compile(_NAMES["word"].replace(" ", "|"))
_PLAIN_CELLS = r"(?P<word>[^\W①-⑳]{1,99})", "(?P<frequency>[0-9]+)", "(?P<tag>[A-Za-z]*)"
_ALIGNED = re.compile(r"\s{2,}")


class Header(NamedTuple):
    """word, frequency, tag: the places of those columns, or -1. known: how many names are known."""

    separator: str
    width: int
    word: int
    frequency: int
    tag: int
    known: int

    def entry(self, line: str, parser: EntryParser) -> Entry | None:
        """A line that was added in another form is read as if there were no header."""
        if self.width == 1:
            return parser.entry(line, is_cell=True)
        if self.separator != " ":
            cells = cells_of(line, self.separator)
        elif self.word == 0 and self.width == 1 + (self.frequency > 0) + (self.tag > 0):
            return parser.entry(line)
        elif len(cells := _ALIGNED.split(line.strip())) != self.width:
            cells = line.split()
            cells = [] if self.word == 0 and cells[-1] in parser.tags else cells
        return parser.entry(line) if len(cells) < 2 else self.row(cells, parser.tags)

    def row(self, cells: list[str], tags: Collection[str]) -> Entry | None:
        cells += [""] * self.width
        word, count, tag = cells[self.word], cells[self.frequency], cells[self.tag].strip()
        if not tag and count in tags:  # The frequency was left out, cell and all.
            tag = count
        if tag and tag not in tags:
            tag = "" if frequency_of(tag.lstrip("-")) is not None else "_".join(narrow(tag).split())
        word = one_line(cell_text(word) if word.startswith("'") else word)
        return Entry(word, frequency_of(count.strip()), tag) if word else None


def plain_row(header: Header | None) -> Callable[[str], re.Match[str] | None]:
    """Matches most lines of a large list, which need no closer look."""
    word, frequency, tag = _PLAIN_CELLS
    if not header or header.width == 1 or header.separator == " ":
        rest = rf"([ \t]|(?<!\d),){frequency}(?:\2(?=[a-z]+$|[A-Z]+$){tag})?"
        is_typed = not header or header[:5] == (" ", 3, 0, 1, 2)
        return re.compile(f"{word}(?:{rest})" + ("?" if is_typed else "{0}")).fullmatch
    cells = dict(zip(header[2:5], _PLAIN_CELLS, strict=True))
    separator = re.escape(header.separator)
    row = separator.join(cells.get(n, f'[^{separator}"]*') for n in range(header.width))
    absent = (cell for place, cell in zip(header[2:5], _PLAIN_CELLS, strict=True) if place < 0)
    return re.compile(f"{row}(?:{''.join(absent)}){{0}}").fullmatch


def top_header(
    top: Mapping[int, str], path: FilePath, parser: EntryParser
) -> tuple[Header | None, int, list[Entry]]:
    """The header among the first lines, the place after it, and any entries above it."""
    headers = {n: found for n in top if (found := header_of(top[n], parser.tags, at_top=True))}
    if not headers:
        if top and _lacks_word_heading(list(top.values()), parser.tags):
            cause = f"{quoted(top[min(top)])} looks like a header, but names no column of words"
            raise line_error(path, min(top) + 1, f"{cause}. Call that column word or 词语.")
        return None, 0, []
    place = max(headers, key=lambda n: headers[n].known)
    # What has no frequency or tag is a title, unless a lone heading is itself a word in a list.
    is_list = headers[place].width == 1 and place - 1 in top
    above = []
    for line in (line for number, line in top.items() if number < place):
        with suppress(ValueError):
            entry = parser.entry(line)
            if entry and (is_list or entry.frequency is not None or entry.tag in parser.tags):
                above.append(entry)
    return headers[place], place + 1, above


def header_of(line: str, tags: Collection[str], *, at_top: bool = False) -> Header | None:
    """at_top: less will do. Further down, `word count` and 词语 are entries."""
    if not at_top and not _WORD_HEADING.search(line.lower()):
        return None
    for separator in filter((line + " ").__contains__, SEPARATORS + " " * at_top):
        cells = [cell.strip() for cell in cells_of(line.strip("\r\n "), separator)]
        if not (header := _named(cells, separator, at_top)):
            continue
        if any(cell in tags or frequency_of(cell) is not None for cell in cells):
            continue
        is_phrase = separator == " " and line.isascii() and header.known < len(cells)  # key word
        if (at_top and not is_phrase) or header.known > 1:
            return header
    return None


def _named(cells: Sequence[str], separator: str, at_top: bool) -> Header | None:
    names = [_NOISE.sub("", narrow(cell)).lower() for cell in cells]
    word, frequency, tag, _ = (
        next((names.index(name) for name in some.split() if name in names), -1)
        for some in _NAMES.values()
    )
    filled = [place for place, cell in enumerate(cells) if cell]
    if word < 0 and at_top and separator != " " and len(filled) > 1:
        others = [place for place in filled if names[place] not in HEADINGS]
        likely = [place for place in others if _LONG_HEADING.fullmatch(names[place])]
        word = next(iter(likely or (others if max(frequency, tag) >= 0 else [])), -1)
    known = sum(name in HEADINGS for name in names)
    return None if word < 0 else Header(separator, filled[-1] + 1, word, frequency, tag, known)


def json_entry(line: str, tags: Collection[str]) -> Entry | None:
    """An object, whose keys are its header."""
    try:
        members = json.loads(line, parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        members = None
    header = isinstance(members, dict) and _named(list(members), ",", at_top=False)
    if not header or not isinstance(list(members.values())[header.word], str):
        raise ValueError('this JSON is no entry. Write a line as {"word": "桂花冻", "tag": "n"}.')
    return header.row([v if isinstance(v, str) else "" for v in members.values()], tags)


def _lacks_word_heading(top: Sequence[str], tags: Collection[str]) -> bool:
    """Whether the first of these lines has a name where the others have figures."""
    for separator in "\t,;":
        first, *others = ((*cells_of(line, separator), "")[1].strip() for line in top)
        are_figures = [frequency_of(cell.lstrip("-")) is not None for cell in (first, *others)]
        if first and first not in tags and are_figures == [False] + [True] * max(len(others), 2):
            return True
    return False
