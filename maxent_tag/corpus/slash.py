"""A sentence a line, with items such as word, word/POS or word/POS/role."""

import re
from itertools import chain
from sys import intern
from typing import TypeAlias

from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.files import FilePath, line_error, quoted
from maxent_tag.corpus.interleaving import tagged_lines
from maxent_tag.corpus.sentence import ROLE_NAMES, ROLES, NumberedLines, Sentence
from maxent_tag.corpus.spacing import infer_spaces
from maxent_tag.errors import DataError

# Stanford's tools write word_TAG and word#TAG.
SEPARATORS = "/_#|\\"

_TAG = re.compile(r"[^\W\d_][\w$*+:-]{0,23}")
NARROW = {code + 0xFEE0: code for code in range(ord("0"), ord("z") + 1) if chr(code).isalnum()}

_Lines: TypeAlias = list[tuple[int, list[str]]]

# The markup that the People's Daily corpus adds.
_LINE_ID = re.compile(r"\s*[0-9]{8}-[0-9]{2}-[0-9]{3}-[0-9]{3}/m(?!\S)")
_PINYIN = re.compile(r"(?<=[^\x00-\x7f])\{[a-zü:1-5]+\}(?=/)")
_ASCII_TAG = "[A-Za-z][A-Za-z0-9_]{0,15}"
_TOUCHING_GROUPS = re.compile(rf"(/{_ASCII_TAG}\]/?{_ASCII_TAG})(?=\[[^/\s])")
_GROUP_ENDS = re.compile(rf"(/{_ASCII_TAG})((?:\]/?{_ASCII_TAG}){{1,9}})$")


def write(batch: Batch) -> str:
    return tagged_lines(batch, *filter(None, (batch.pos, batch.role)))


def looks_tagged(item: str, separator: str) -> bool:
    """Whether an item ends in what is plainly a tag: 北京/ns does, 3/4 and a URL do not."""
    word, _, tag = item.rpartition(separator)
    if "://" in word:
        return tag.isupper() or tag in ROLE_NAMES or (tag.isalpha() and not tag.isascii())
    return bool(word and _TAG.fullmatch(tag))


def ends_in_role(line: str) -> bool:
    """Whether a line is as `tag` prints it by default. Its words may then be anything at all."""
    rest, _, name = line.rstrip().rpartition("/")
    return bool(rest) and name in ROLE_NAMES


def split_items(line: str, separator: str = "/") -> list[str]:
    items = line.split() if ends_in_role(line) else plain_items(line)
    return list(map(_narrowed, items)) if separator == "/" and "／" in line else items


def _narrowed(item: str) -> str:
    """With / for the full-width slashes before its tag and its role. Those in a word stay."""
    rest, _, name = item.rpartition("／")
    return f"{_narrowed_tag(rest)}/{name}" if rest and name in ROLE_NAMES else _narrowed_tag(item)


def _narrowed_tag(item: str) -> str:
    word, _, tag = item.rpartition("／")
    return f"{word}/{tag}" if word and tag and "/" not in tag else item


def parse(lines: NumberedLines, path: FilePath, separator: str = "/") -> list[Sentence]:
    # Items repeat, so each distinct one is stored once and taken apart once.
    numbered = [
        (number, list(map(intern, found)))
        for number, line in lines
        if (found := split_items(line, separator))
    ]
    items = _Items(numbered, path, separator)
    role_of = items.take_roles()
    tag_of = {} if role_of and not items.mostly_tagged() else items.take_tags()
    sentences = [
        Sentence(
            words=list(map(items.rest.__getitem__, line)),
            spaces=[],
            pos=list(map(tag_of.__getitem__, line)) if tag_of else None,
            roles=list(map(role_of.__getitem__, line)) if role_of else None,
            line=number,
        )
        for number, line in numbered
    ]
    infer_spaces(sentences)
    return sentences


class _Items:
    """The distinct items of a file in order of appearance, taken apart from the right.

    rest: what is left of each item, and in the end its word.
    """

    def __init__(self, lines: _Lines, path: FilePath, separator: str) -> None:
        self.lines, self.path, self.separator = lines, path, separator
        distinct = dict.fromkeys(chain.from_iterable(items for _, items in lines))
        self.rest = {item: item for item in distinct}

    def mostly_tagged(self) -> bool:
        tagged = sum(looks_tagged(rest, self.separator) for rest in self.rest.values())
        return 2 * tagged > len(self.rest)

    def take_roles(self) -> dict[str, str]:
        """Each item's role, or nothing if the file gives no roles."""
        separator = self.separator
        parts = {item: item.rpartition(separator) for item in self.rest}
        named = [item for item, (rest, _, name) in parts.items() if rest and name in ROLE_NAMES]
        if len(named) == len(parts):
            self.rest = {item: rest for item, (rest, _, _) in parts.items()}
            return {item: ROLE_NAMES[name] for item, (_, _, name) in parts.items()}
        after_tag = [item for item, (rest, _, _) in parts.items() if looks_tagged(rest, separator)]
        if 2 * max(len(named), len(after_tag)) > len(parts) > 1:
            with_role = set(named)
            item = next(item for item in parts if item not in with_role)
            form = separator.join(("word", "TAG", "role"))
            cure = f"Write each item as {form}, with one of {', '.join(ROLES)}."
            raise self._error(item, f"does not end in a role. {cure}")
        for item in after_tag:
            if parts[item][2] in ROLE_NAMES:
                cure = "Give every item a role, or none of them."
                raise self._error(item, f"has a role, but other items have not. {cure}")
        return {}

    def take_tags(self) -> dict[str, str]:
        separator = self.separator
        tag_of = {}
        for item, rest in self.rest.items():
            word, found, tag = rest.rpartition(separator)
            if not tag and word.endswith(separator):  # The treebank has a tag that is a slash.
                word, tag = word[:-1], separator
            if not (word and tag):
                lacks = "word" if found and tag else "tag"
                form = f"word{separator}TAG" + f"{separator}role" * (rest != item)
                cure = f"Write each item as {form}, or read untagged text with --format words."
                raise self._error(item, f"has no {lacks}. {cure}")
            self.rest[item], tag_of[item] = word, intern(tag.translate(NARROW))
        return tag_of

    def _error(self, item: str, message: str) -> DataError:
        number = next(number for number, items in self.lines if item in items)
        return line_error(self.path, number, f"{quoted(item)} {message}")


def parse_words(lines: NumberedLines) -> list[Sentence]:
    """Segmented text: whitespace between the words, and no tags."""
    sentences = [
        Sentence(list(map(intern, words)), [], line=number)
        for number, line in lines
        if (words := line.split())
    ]
    infer_spaces(sentences)
    return sentences


def write_words(batch: Batch) -> str:
    return tagged_lines(batch)


def plain_items(line: str) -> list[str]:
    """The items of a line without its id, pinyin and groups: [市/n 馆/n]nt gives 市/n and 馆/n."""
    if line_id := _LINE_ID.match(line):
        line = line[line_id.end() :]
    if "{" in line:
        line = _PINYIN.sub("", line)
    if "]" not in line:
        return line.split()
    items = _TOUCHING_GROUPS.sub(r"\1 ", line).split()
    # A bracket is markup only once its group closes. Until then it may be part of a word.
    unclosed: list[int] = []
    for place, item in enumerate(items):
        ends = _GROUP_ENDS.search(item) if "]" in item else None
        if ends:
            items[place] = item = item[: ends.end(1)]
        if item[0] == "[":
            unclosed += [place] * _spare_brackets(item.rpartition("/")[0])
        for _ in range(min(ends[2].count("]"), len(unclosed)) if ends else 0):
            opener = unclosed.pop()
            items[opener] = items[opener][1:]
    return items


def _spare_brackets(word: str) -> int:
    """How many groups a word could open: one for [市 and for [[, none for [ and for [7]号."""
    leading = len(word) - len(word.lstrip("["))
    return min(leading, len(word) - 1, word.count("[") - word[:-1].count("]"))
