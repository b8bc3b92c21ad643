"""Lists of `word [frequency] [tag]`, typed or saved from a spreadsheet: dictionaries, lexicons."""

import codecs
import csv
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from numbers import Real
from pathlib import Path
from typing import NamedTuple, TypeAlias

from maxent_tag.corpus.files import FilePath, display_name, line_error, quoted, read_lines
from maxent_tag.errors import DataError
from maxent_tag.pretokenizer.dictionary import Dictionary
from maxent_tag.pretokenizer.entries import (
    SEPARATORS,
    Entry,
    EntryParser,
    frequency_of,
    name_tags,
    narrow,
    printed_tags,
    universal_tags,
)
from maxent_tag.pretokenizer.rules import is_universal

ENTRY_LIMIT = 1000

# A file, or words with a tag, a frequency or None for each.
WordSource: TypeAlias = FilePath | Mapping[str, str | float | None]

_HEADINGS = {
    "word": "word words term terms entry token name text phrase keyword 词 词语 词条 单词 词汇 "
    "名称 术语 关键词 詞 詞語 詞條 單詞 詞彙 名稱 術語",
    "frequency": "frequency freq count weight 词频 频率 频次 频数 次数 权重 詞頻 頻率 頻次 次數",
    "tag": "tag pos upos postag partofspeech nature type label category 词性 词类 标签 类型 类别 "
    "詞性 詞類 標籤 類型 類別",
}
_MEANINGS = {name: meaning for meaning, names in _HEADINGS.items() for name in names.split()}
_HEADING_NOISE = re.compile(r"[(（].*|[\W_]")
# Further down, a line such as `word count` is an entry.
_TOP_SEPARATORS = SEPARATORS + " "
_MOST_TITLE_ROWS = 3
# Most lines of a large list, which need no closer look.
_PLAIN = re.compile(r"(\w+)([ \t])([0-9]+)(?:\2([a-z]+|[A-Z]+))?")


class WordList(NamedTuple):
    """Parallel lists. A word with no frequency has 1, and one with no tag has ""."""

    words: list[str]
    frequencies: list[float]
    tags: list[str]


class _Header(NamedTuple):
    """columns: the place of the word, and of the frequency and the tag if they are there."""

    separator: str
    columns: dict[str, int]


def read_word_list(path: FilePath, encoding: str = "utf-8") -> WordList:
    """A lexicon for training."""
    found = WordList([], [], [])
    for word, frequency, tag in read_entries(path, universal_tags(), encoding, phrases=False):
        found.words.append(word)
        found.frequencies.append(1 if frequency is None else frequency)
        found.tags.append(tag)
    if not found.words:
        raise DataError(f"{display_name(path)}: the lexicon has no words. Put one on each line.")
    return found


def read_entries(
    path: FilePath, tags: Collection[str], encoding: str = "utf-8", *, phrases: bool = True
) -> Iterator[tuple[str, float | None, str]]:
    """The fields of each `Entry`, in order. `tags` and `phrases` are as for `EntryParser`."""
    parser, lines = EntryParser(tags, phrases), _lines(path, encoding)
    filled = ((n, line) for n, line in enumerate(lines) if line.strip(_TOP_SEPARATORS + '"\u3000'))
    top = list(islice(filled, _MOST_TITLE_ROWS + 1))
    first = next((number for number, line in top if _header(line, _TOP_SEPARATORS)), 0)
    header = None
    for number, line in enumerate(lines):
        try:
            if len(line) > ENTRY_LIMIT:
                cause = f"the entry {quoted(line)} is over {ENTRY_LIMIT:,} characters long"
                raise ValueError(f"{cause}. Put one word on each line.")
            if not header and (plain := _PLAIN.fullmatch(line)):
                word, _, count, tag = plain.groups("")
                yield word, float(count), tag
            elif new_header := _header(line, _TOP_SEPARATORS if number == first else SEPARATORS):
                header = new_header
            elif entry := _under(header, line, parser) if header else parser.entry(line):
                is_title = number < first and entry.frequency is None and entry.tag not in tags
                if not is_title:
                    yield entry
        except ValueError as error:
            raise line_error(path, number + 1, str(error)) from None


def _header(line: str, separators: str) -> _Header | None:
    for separator in filter(line.__contains__, separators):
        names = [_HEADING_NOISE.sub("", cell).lower() for cell in _cells(line, separator)]
        columns = {_MEANINGS[n]: names.index(n) for n in reversed(names) if n in _MEANINGS}
        if "word" in columns and len(columns) > 1 and not any(map(str.isdigit, names)):
            return _Header(separator, columns)
    return None


def _under(header: _Header, line: str, parser: EntryParser) -> Entry | None:
    """A row of a table. A line that was added in another form is read as if there were none."""
    cells = _cells(line, header.separator)
    if header.separator == " " and header.columns["word"] == 0:
        return parser.entry(line)
    if line.count('"') % 2 and line.rpartition(header.separator)[2].startswith('"'):
        raise ValueError("a cell runs over the end of the line. Remove the line break in it.")
    if len(cells) < 2 or line.startswith("# "):
        return parser.entry(line)
    word, count, tag = (
        "".join(cells[header.columns.get(name, len(cells)) :][:1]) for name in _HEADINGS
    )
    if not word:
        return None
    if not tag and count in parser.tags:  # The frequency was left out, cell and all.
        tag = count
    return Entry(" ".join(word.split()), frequency_of(count), "_".join(narrow(tag).split()))


def _cells(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _lines(path: FilePath, encoding: str) -> list[str]:
    """The format prescribes UTF-8, so the text's encoding applies only to a file that is not."""
    encodings = ["utf-8"]
    if Path(path).is_file():  # A pipe cannot be read twice.
        with Path(path).open("rb") as stream:
            is_wide = stream.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        encodings = ["utf-16", encoding] if is_wide else ["utf-8", encoding]
    for attempt in dict.fromkeys(encodings):
        try:
            return list(read_lines(path, attempt))
        except DataError as error:
            if not isinstance(error.__context__, UnicodeError):
                raise
            place = str(error).partition(": ")[0]
    # --encoding is no cure here, since it is the text's too.
    cure = "Save it as UTF-8; in a spreadsheet, choose CSV UTF-8."
    raise DataError(f"{place}: the word list is not UTF-8 text. {cure}")


def _given(words: Mapping[str, str | float | None]) -> Iterator[Entry]:
    for word, value in words.items():
        if not isinstance(word, str):
            raise TypeError(f"a word must be a str, not {type(word).__name__}.")
        if not isinstance(value, str | Real | None):
            raise TypeError(f"give {quoted(word)} a tag, a frequency or None, not {value!r}.")
        if len(word) > ENTRY_LIMIT:
            raise DataError(f"the word {quoted(word)} is over {ENTRY_LIMIT:,} characters long.")
        if spelt := " ".join(word.split()):
            frequency, tag = (None, value) if isinstance(value, str) else (value, "")
            yield Entry(spelt, frequency, "_".join(narrow(tag).split()))


def read_dictionary(
    sources: Iterable[WordSource],
    labels: Collection[str],
    encoding: str = "utf-8",
    types: Collection[str] = (),
) -> Dictionary:
    """The entries of all the sources, for a model with these tags and types of name.

    A word's last entry counts.
    """
    known, named = printed_tags(labels), name_tags(types)
    proper = "PROPN" if is_universal(labels) else None
    known |= {tag: proper or tag for tag in named if tag not in labels}
    entries: dict[str, str] = {}
    unwanted: set[str] = set()
    for source in sources:
        found = (
            _given(source) if isinstance(source, Mapping) else read_entries(source, known, encoding)
        )
        for word, frequency, tag in found:
            entries.pop(word, None)  # So that the order is that of the last entries.
            if frequency == 0:
                unwanted.add(word)
            else:
                entries[word] = tag
    return Dictionary(entries, unwanted - entries.keys(), known, named)
