"""Lists of `word [frequency] [tag]`, typed or saved from a spreadsheet: dictionaries, lexicons."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from numbers import Real
from pathlib import Path
from typing import NamedTuple, TypeAlias

from maxent_tag.corpus import workbooks
from maxent_tag.corpus.files import FilePath, display_name, line_error, quoted, read_lines
from maxent_tag.errors import DataError
from maxent_tag.pretokenizer.dictionary import Dictionary
from maxent_tag.pretokenizer.entries import (
    SEPARATORS,
    Entry,
    EntryParser,
    name_tags,
    narrow,
    printed_tags,
    universal_tags,
)
from maxent_tag.pretokenizer.rules import is_universal
from maxent_tag.pretokenizer.word_tables import (
    HEADINGS,
    header_of,
    json_entry,
    plain_row,
    top_header,
)

ENTRY_LIMIT = 1000

Fields: TypeAlias = tuple[str, float | None, str]
# A file, or words with a tag, a frequency or None for each.
WordSource: TypeAlias = FilePath | Mapping[str, str | float | None]

_ROW_LIMIT = 100 * ENTRY_LIMIT
_MOST_TITLE_ROWS = 3
_NO_ENTRY = re.compile(rf'[\s"{SEPARATORS}]*|\s*(?:[#＃]|//)\s.*|```\w*|"?sep=.\W*')
_JSON = re.compile(r'\s*[\[{]+\s*"|[\[{]\n\s*[{"]')
_TOTALS = re.compile(r"(?i)\W*([合总總共小][计計]|[总總][数數]|(grand )?total|sum)\W+[1-9][\W\d]*")
_OPEN_CELL = re.compile(r'(?:^|[,;\t])"(?:[^"]|"")*$')
_CLOSING = re.compile(r'(?:[^"]|"")*"(?:[,;\t]|$)')
_CELL_HEIGHT = 50


class WordList(NamedTuple):
    """Parallel lists. A word with no frequency has 1, and one with no tag has ""."""

    words: list[str]
    frequencies: list[float]
    tags: list[str]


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
) -> Iterator[Fields]:
    """The fields of each `Entry`, in order. `tags` and `phrases` are as for `EntryParser`."""
    parser = EntryParser(tags, phrases)
    if not workbooks.is_workbook(path):
        return _entries(_with_whole_cells(list_lines(path, encoding)), path, parser)
    sheets = {name: list(map(str.rstrip, chain(*rows))) for name, rows in workbooks.sheets(path)}
    # Beside a sheet with a header, one with none holds notes.
    headed = [name for name in sheets if top_header(_top(sheets[name]), name, parser)[0]]
    return chain.from_iterable(_entries(sheets[name], name, parser) for name in headed or sheets)


def _top(lines: list[str]) -> dict[int, str]:
    """The lines among which the header is, by their places."""
    filled = (
        (n, line[:ENTRY_LIMIT]) for n, line in enumerate(lines) if not _NO_ENTRY.fullmatch(line)
    )
    return dict(islice(filled, _MOST_TITLE_ROWS + 1))


def _entries(lines: list[str], path: FilePath, parser: EntryParser) -> Iterator[Fields]:
    last = next((n for n in range(len(lines))[::-1] if not _NO_ENTRY.fullmatch(lines[n])), 0)
    if last and _TOTALS.fullmatch(lines[last]):
        lines[last] = ""
    top = _top(lines)
    is_json = _JSON.match("\n".join(top.values()))
    header, start, above = (None, 0, []) if is_json else top_header(top, path, parser)
    yield from above
    plain = plain_row(header)
    for number, line in enumerate(islice(lines, start, None), start + 1):
        if (found := plain(line)) and found["word"] not in HEADINGS:
            word, count, tag = found.group("word", "frequency", "tag")
            yield word, float(count) if count else None, tag or ""
            continue
        try:
            if len(line) > (_ROW_LIMIT if header else ENTRY_LIMIT):
                entry: Entry | None = Entry(line, None, "")
            elif _NO_ENTRY.fullmatch(line):
                continue
            elif is_json or _JSON.match(line):
                entry = json_entry(line, parser.tags)
            elif another := header_of(line, parser.tags):
                header, plain, entry = another, plain_row(another), None
            else:
                entry = header.entry(line, parser) if header else parser.entry(line)
            if entry and len(entry.word) > ENTRY_LIMIT:
                cause = f"the entry {quoted(line)} is over {ENTRY_LIMIT:,} characters long"
                raise ValueError(f"{cause}. Put one word on each line.")
        except ValueError as error:
            raise line_error(path, number, str(error)) from None
        if entry:
            yield entry


def _with_whole_cells(lines: list[str]) -> list[str]:
    """A quoted cell's further lines are moved up to its first, and left blank."""
    for number, line in enumerate(lines):
        below = number
        while '"' in line and line.count('"') % 2 and _OPEN_CELL.search(line[-ENTRY_LIMIT:]):
            ahead = range(below + 1, min(number + _CELL_HEIGHT, len(lines)))
            last = next((other for other in ahead if '"' in lines[other].replace('""', "")), 0)
            if not (last and _CLOSING.match(lines[last])):
                break
            line = lines[number] = "\n".join([line, *lines[below + 1 : last + 1]])
            lines[below + 1 : last + 1], below = [""] * (last - below), last
    return lines


def list_lines(path: FilePath, encoding: str) -> list[str]:
    """The format prescribes UTF-8, so the text's encoding applies only to a file that is not."""
    # A pipe cannot be read twice.
    for attempt in dict.fromkeys(["utf-8", encoding] if Path(path).is_file() else ["utf-8"]):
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
    apart: Iterable[Sequence[str]] = (),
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
    return Dictionary(entries, unwanted - entries.keys(), known, named, apart)
