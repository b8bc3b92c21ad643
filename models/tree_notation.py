"""Draw labelled sentences from patterns, in the notation that constructions.txt describes."""

import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from maxent_tag.corpus.sentence import Sentence

_TOKEN = re.compile(r"[()|&?]|[a-z:]+=|/[a-z]+|[^\s()|&?/]+")
_JOINT = re.compile(r"(.+)([-~+^])(.+)")
# The tag and relation of what stands before each joint, and the tag of what follows it.
_JOINTS = {
    "-": ("n", "compound", "suffix"),
    "~": ("v", "compound", "suffix"),
    "+": ("n", "nmod", ""),
    "^": ("prefix", "case", ""),
}


@dataclass(slots=True, eq=False)
class Word:
    text: str
    pos: str
    xpos: str
    relation: str = ""
    space: str = ""
    name: str = "O"
    head: "Word | None" = None


Phrase = list[Word]


class _Item(NamedTuple):
    """choices: each is pieces to glue, and a piece is a word, a slot or a bracket of items."""

    optional: bool
    relation: str
    choices: list[list["str | list[_Item]"]]
    tag: str


class _Section(NamedTuple):
    """tags: one a column, or none where each row is a whole pattern.

    kind: the type of the names that it makes, if it makes names.
    """

    tags: list[str]
    rows: list[list[_Item]]
    kind: str


class Patterns:
    """shares: the sections that make whole sentences, each with its weight among them."""

    def __init__(self, paths: Iterable[Path], seed: int) -> None:
        self.random = random.Random(seed)
        self.shares: dict[str, int] = {}
        self._tags: dict[str, list[str]] = {}
        self._sections: dict[str, _Section] = {}
        for path in paths:
            self._read(path)

    def _read(self, path: Path) -> None:
        text = re.sub(r"(?m)^#.*", "", path.read_text(encoding="utf-8"))
        for header, body in re.findall(r"\[(.+?)\]([^\[]*)", text):
            name, *tags = header.split()
            lines = [line for line in body.splitlines() if line.strip()]
            if name == "tags":
                self._tags |= {tag: labels for tag, *labels in map(str.split, lines)}
                continue
            if tags and tags[0].isdigit():
                self.shares[name] = int(tags.pop())
            kind = tags.pop() if tags and tags[0].isupper() else name * name.isupper()
            rows = [_parse(_TOKEN.findall(line)[::-1]) for line in lines]
            if len(tags) == 1:
                rows = [[item] for row in rows for item in row]
            elif tags and any(len(row) != len(tags) for row in rows):
                raise ValueError(f"{path}: each row of [{name}] needs {len(tags)} columns.")
            self._sections[name] = _Section(tags, rows, kind)

    def add_words(self, name: str, words: Iterable[str]) -> None:
        """Lengthen a list. A word given twice is drawn twice as often."""
        self._sections[name].rows.extend([_Item(False, "", [[word]], "")] for word in words)

    def sentences(self, name: str) -> Iterator[Sentence]:
        """Draws without end, some of them with no full stop, as people type."""
        while True:
            words = self.phrase(name)
            if words[-1].text not in "。？！；”" and self.random.random() < 0.85:
                stop = self._word("。", "")[0]
                stop.head = top(words)
                words.append(stop)
            yield as_sentence(words)

    def phrase(self, name: str) -> Phrase:
        tags, rows, kind = self._sections[name]
        words = self._bracket(self.random.choice(rows), tags[0] if tags else "", {})
        if kind:
            for place, word in enumerate(words):
                word.name = ("I-" if place else "B-") + kind
        return words

    def _bracket(self, items: list[_Item], tag: str, drawn: dict[str, list[_Item]]) -> Phrase:
        """drawn: the row that each table has given to this pattern."""
        kept = [item for item in items if not item.optional or self.random.random() < 0.5]
        parts = [self._item(item, tag, drawn) for item in kept]
        tops = [top(part) for part in parts]
        if len(kept) == 1:  # its relation is for the bracket around this one
            tops[0].relation = kept[0].relation or tops[0].relation
            return parts[0]
        free = [word for word, item in zip(tops, kept, strict=True) if not item.relation]
        head = next((word for word in free if not word.relation), free[-1])
        for word, item in zip(tops, kept, strict=True):
            if word is not head:
                word.head, word.relation = head, item.relation or word.relation
                if not word.relation:
                    raise ValueError(f"{head.text} and {word.text} are both heads of one bracket.")
        return [word for part in parts for word in part]

    def _item(self, item: _Item, tag: str, drawn: dict[str, list[_Item]]) -> Phrase:
        pieces = self.random.choice(item.choices)
        parts = [self._piece(piece, item.tag, tag, drawn) for piece in pieces]
        if len(parts) == 1:
            return parts[0]
        return self._word("".join(word.text for part in parts for word in part), item.tag or tag)

    def _piece(
        self, piece: str | list[_Item], tag: str, usual: str, drawn: dict[str, list[_Item]]
    ) -> Phrase:
        if isinstance(piece, list):
            return self._bracket(piece, tag or usual, drawn)
        if not piece.startswith("$"):
            return self._word(piece, tag or (piece if piece in self._tags else usual))
        name, _, column = piece[1:].partition(".")
        if not column:
            return self.phrase(name)
        tags, rows, _ = self._sections[name]
        if name not in drawn:
            choose = self.random.choice
            drawn[name] = [cell._replace(choices=[choose(cell.choices)]) for cell in choose(rows)]
        return self._item(drawn[name][int(column) - 1], tags[int(column) - 1], drawn)

    def _word(self, text: str, tag: str) -> Phrase:
        if joined := _JOINT.fullmatch(text):
            first_tag, relation, last_tag = _JOINTS[joined[2]]
            first, last = self._word(joined[1], first_tag), self._word(joined[3], last_tag or tag)
            stem = top(first)
            stem.head, stem.relation = last[0], relation
            return first + last
        form = text.removesuffix("_")
        pos, xpos, *relation = self._tags[tag or (form if form in self._tags else "n")]
        return [Word(form, pos, xpos, "".join(relation), space=" " * (form != text))]


def _parse(tokens: list[str]) -> list[_Item]:
    """The items up to a closing bracket, taken from the end of `tokens`."""

    def take(pattern: str) -> str:
        return tokens.pop() if tokens and re.fullmatch(pattern, tokens[-1]) else ""

    def piece() -> str | list[_Item]:
        return _parse(tokens) if take(r"\(") else tokens.pop()

    items = []
    while tokens and not take(r"\)"):
        optional, relation = take(r"\?"), take(".+=")
        choices = [[piece()]]
        while joint := take("[|&]"):
            if joint == "|":
                choices.append([])
            choices[-1].append(piece())
        items.append(_Item(bool(optional), relation[:-1], choices, take("/.+")[1:]))
    return items


def top(words: Phrase) -> Word:
    return next(word for word in words if word.head is None)


def as_sentence(words: Phrase) -> Sentence:
    number = {word: place for place, word in enumerate(words, 1)}
    return Sentence(
        words=[word.text for word in words],
        spaces=[word.space for word in words],
        pos=[word.pos for word in words],
        xpos=[word.xpos for word in words],
        heads=[number[word.head] if word.head else 0 for word in words],
        relations=[word.relation if word.head else "root" for word in words],
        names=[word.name for word in words],
    )
