"""The formats made of phrases: sentence constituents, and subject-predicate-object triples."""

import re
from collections.abc import Iterator

from maxent_tag.arrays import run_lengths
from maxent_tag.corpus import marked, slash
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.interleaving import Strings
from maxent_tag.corpus.printable import printable_lines
from maxent_tag.corpus.rows import TSV
from maxent_tag.model.pieces import reunited, windows
from maxent_tag.output.style import Style
from maxent_tag.phrases.constituents import constituents, levels
from maxent_tag.phrases.triples import triples

_SPACES = re.compile(r"[^\S\n]+")


def write_constituents(batch: Batch, first_line: int, style: Style) -> Iterator[str]:
    phrases = reunited(batch, [one.answered(_as_phrases(one.batch)) for one in windows(batch)])
    yield printable_lines(slash.write(style.renamed(phrases)))


def _as_phrases(batch: Batch) -> Batch:
    """Each constituent as one word, with its role."""
    first, last, role, *_ = constituents(batch)
    lengths = run_lengths(first.searchsorted(batch.first), len(first))
    start, end = batch.start[first], batch.end[last]
    return batch.bare().changed(lengths=lengths, start=start, end=end, role=role)


def write_marked(batch: Batch, first_line: int, style: Style) -> Iterator[str]:
    lines: list[list[str]] = [[] for _ in batch.line_start]
    for part in (window.batch for window in windows(batch) if len(batch)):
        for line, marks in zip(part.line.tolist(), marked.write(part, levels(part)), strict=True):
            lines[line].append(marks)
    yield printable_lines("".join(" ".join(line) + "\n" for line in lines))


def write_triples(batch: Batch, first_line: int, style: Style) -> Iterator[str]:
    for window in windows(batch):
        found = triples(window.batch, style.negators or ())
        line = style.line_names(window.batch.line[found.sentence], first_line)
        parts = found.subject, found.predicate, found.object
        yield TSV.rows(line, *map(_singly_spaced, parts), found.mood)


def _singly_spaced(phrases: list[str]) -> Strings:
    return _SPACES.sub(" ", "\n".join([*phrases, ""])).split("\n")[:-1]
