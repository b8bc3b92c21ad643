"""The lines of a CoNLL-U file as sentences and fields, and what the MISC field says."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from maxent_tag.corpus.files import FilePath, line_error, quoted
from maxent_tag.errors import DataError

FIELDS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(len(FIELDS))
WIDTH = len(FIELDS)

_RANGE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
_EMPTY_NODE = re.compile(r"[0-9]+\.[0-9]+")

NO_SPACE = "SpaceAfter=No"

_NO_SPACE = re.compile(rf"(?:^|\|)\s*{NO_SPACE}\s*(?:\||$)", re.IGNORECASE)
_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n"}
_UNESCAPES = {escape: space for space, escape in _ESCAPES.items()}
_ESCAPE = re.compile(r"\\[strn]|\\u[0-9A-Fa-f]{4}")


@dataclass(slots=True)
class SentenceLines:
    """One sentence as its file has it.

    line: the number in the file of the first line after the comments.
    fields: those of the word lines, laid end to end.
    others: multiword tokens and empty nodes, each as the count of words before it and its fields.
    """

    path: FilePath
    line: int
    comments: list[str]
    fields: list[str]
    others: list[tuple[int, list[str]]]

    def column(self, field: int) -> list[str]:
        return self.fields[field::WIDTH]

    def error(self, word: int, message: str) -> DataError:
        """An error at the line of a word, counted from 0."""
        passed = sum(before <= word for before, _ in self.others)
        return line_error(self.path, self.line + word + passed, message)


def gather_blocks(groups: Iterable[Iterable[str]], path: FilePath) -> Iterator[list[SentenceLines]]:
    """For each group of lines, the sentences that end in it."""
    comments: list[str] = []
    rows: list[str] = []
    number = 0
    for group in groups:
        blocks = []
        for line in map(str.strip, group):
            number += 1
            if not line:
                if rows:
                    blocks.append(_block(path, number - len(rows), comments, rows))
                    comments, rows = [], []
            elif rows or line[0] != "#":
                rows.append(line)
            else:
                comments.append(line)
        if blocks:
            yield blocks
    if rows:
        yield [_block(path, number + 1 - len(rows), comments, rows)]


@cache
def _ids(bits: int) -> list[str]:
    return [str(number) for number in range(1, 1 << bits)]


def _block(path: FilePath, line: int, comments: list[str], rows: list[str]) -> SentenceLines:
    joined, count = "\t".join(rows), len(rows)
    fields = joined.split("\t")
    # Most sentences are words alone, and pass these checks at once instead of a line at a time.
    if (
        len(fields) == WIDTH * count
        and fields[ID::WIDTH] == _ids(count.bit_length())[:count]
        and " " not in joined
        and "\t\t" not in joined
    ):
        return SentenceLines(path, line, comments, fields, [])
    block = SentenceLines(path, line, comments, [], [])
    _add_rows(block, rows)
    return block


def _add_rows(block: SentenceLines, rows: list[str]) -> None:
    words = covered = token_line = 0
    for number, row in enumerate(rows, block.line):
        fields = [field.strip() for field in row.split("\t")]
        if problem := _shape_problem(fields):
            raise line_error(block.path, number, problem)
        if fields[ID] == str(words + 1):
            block.fields += fields
            words += 1
            continue
        span = _RANGE.fullmatch(fields[ID])
        if span and covered < words + 1 == int(span[1]) < int(span[2]):
            covered, token_line = int(span[2]), number
        elif not _EMPTY_NODE.fullmatch(fields[ID]):
            cause = f"the ID is {quoted(fields[ID])} where word {words + 1} should come"
            cure = "Number each sentence's words 1, 2, 3, and put a blank line between sentences."
            raise line_error(block.path, number, f"{cause}. {cure}")
        block.others.append((words, fields))
    if covered > words:
        cause = f"the multiword token runs to word {covered}, but the sentence has {words}"
        raise line_error(block.path, token_line, f"{cause}. Correct its range.")
    if not words:
        raise line_error(block.path, block.line, "the sentence has no words. Remove it.")


def _shape_problem(fields: list[str]) -> str | None:
    if fields[ID].startswith("#"):
        return "a comment is inside a sentence. Put a blank line before it, or move it up."
    if len(fields) != WIDTH:
        return (
            f"the line has {len(fields)} tab-separated field{'s' * (len(fields) > 1)}, and CoNLL-U "
            f"has {WIDTH}. Separate the fields with tabs, and write _ for an empty one."
        )
    if "" in fields:
        return f"{FIELDS[fields.index('')]} is empty. Write _ for a field with no value."
    return None


def attribute(misc: str, name: str) -> str | None:
    """The value of `name` in a list such as Role=object|SpaceAfter=No."""
    _, found, rest = f"|{misc}".partition(f"|{name}=")
    return rest.partition("|")[0] if found else None


def with_attribute(misc: str, name: str, value: str | None) -> str:
    """With no `value`, the list without `name`."""
    kept = [item for item in misc.split("|") if item != "_" and not item.startswith(f"{name}=")]
    return "|".join([f"{name}={value}", *kept] if value else kept) or "_"


def escaped(spaces: str) -> str:
    return "".join(_ESCAPES.get(space) or f"\\u{ord(space):04X}" for space in spaces)


@lru_cache(maxsize=1024)
def space_after(misc: str) -> str:
    """The whitespace after a token. A sentence is kept on one line, so LF becomes a space."""
    written = attribute(misc, "SpacesAfter")
    if written is None:
        return "" if _NO_SPACE.search(misc) else " "
    spaces = _ESCAPE.sub(lambda e: _UNESCAPES.get(e[0]) or chr(int(e[0][2:], 16)), written)
    return spaces.replace("\n", " ") if spaces.isspace() else " "
