"""The teacher's input files, plain or gzipped."""

import gzip
import random
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from click import ClickException

from .decoding import NAME_LABELS

# BERT has 512 positions, and two go to the marks at a sentence's ends.
MAX_CHARACTERS = 510
# Clauses without a name are many and teach little.
NAMELESS_SHARE = 0.15


class Word(NamedTuple):
    form: str
    tag: tuple[str, str]
    head: int
    relation: str
    name: str


class Example(NamedTuple):
    """names: a label for each character that is not a space. words: empty without a tree."""

    text: str
    names: list[str]
    words: list[Word]


class Line(NamedTuple):
    genre: str
    source: str
    text: str


def read_sentences(path: Path) -> list[Line]:
    lines = []
    for number, row in _numbered_lines(path):
        if not row:
            continue
        fields = row.split("\t")
        if len(fields) != 3:
            raise ClickException(
                f"{path}:{number}: write a genre, a source and a sentence, with tabs between."
            )
        line = Line(*map(str.strip, fields))
        _check_length(line.text, path, number)
        lines.append(line)
    return lines


def read_marked(path: Path) -> tuple[list[str], list[str]]:
    """The sentences, and their marks."""
    rows = [(number, row.split("\t")) for number, row in _numbered_lines(path) if row]
    for number, cells in rows:
        if len(cells) < 2:
            raise ClickException(f"{path}:{number}: write a sentence, a tab and its marks.")
        _check_length(cells[-2], path, number)
    return [cells[-2] for _, cells in rows], [cells[-1] for _, cells in rows]


def read_treebank(path: Path) -> list[Example]:
    examples = []
    for block in _blocks(path):
        text, names, words = "", [], []
        for number, row in block:
            if row.startswith("#"):
                continue
            cells = row.split("\t")
            if len(cells) != 10 or not cells[6].isdecimal():
                raise ClickException(f"{path}:{number}: a word needs ten columns and a head.")
            misc = cells[9].split("|")
            name = next((label for label in NAME_LABELS if f"NE={label}" in misc), "O")
            form = "".join(cells[1].split())
            words.append(Word(form, (cells[3], cells[4]), int(cells[6]), cells[7], name))
            names += [name] + [name.replace("B-", "I-")] * (len(form) - 1)
            text += form if "SpaceAfter=No" in misc else f"{form} "
        if words:
            _check_length(text, path, block[0][0])
            examples.append(Example(text.rstrip(), names, words))
    return examples


def read_names(path: Path, rng: random.Random) -> list[Example]:
    """Clauses come without punctuation, so each two are made a sentence: one，other。"""
    distinct = set()
    for block in _blocks(path):
        for number, row in block:
            if len(row[0].strip()) != 1 or row[1:].strip() not in NAME_LABELS:
                labels = ", ".join(NAME_LABELS)
                raise ClickException(f"{path}:{number}: write a character, then one of {labels}.")
        distinct.add(("".join(r[0] for _, r in block), tuple(r[1:].strip() for _, r in block)))
    clauses = [
        (text, names)
        for text, names in sorted(distinct)
        if set(names) != {"O"} or rng.random() < NAMELESS_SHARE
    ]
    rng.shuffle(clauses)
    return [
        Example(f"{one}，{other}。", [*names, "O", *other_names, "O"], [])
        for (one, names), (other, other_names) in zip(clauses[::2], clauses[1::2], strict=False)
    ]


def _check_length(text: str, path: Path, number: int) -> None:
    if len("".join(text.split())) > MAX_CHARACTERS:
        raise ClickException(
            f"{path}:{number}: the sentence has over {MAX_CHARACTERS} characters. Split it."
        )


def _numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    content = path.read_bytes()
    try:
        text = (gzip.decompress(content) if path.suffix == ".gz" else content).decode("utf-8-sig")
    except (UnicodeDecodeError, EOFError, gzip.BadGzipFile) as error:
        raise ClickException(f"{path}: {error}. Save it as UTF-8, plain or gzipped.") from error
    return enumerate((line.rstrip() for line in text.split("\n")), 1)


def _blocks(path: Path) -> Iterator[list[tuple[int, str]]]:
    runs = groupby(_numbered_lines(path), lambda line: bool(line[1]))
    return (list(lines) for filled, lines in runs if filled)
