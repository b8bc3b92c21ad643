"""The formats made of phrases: sentence constituents, and subject-predicate-object triples."""

import re
from collections.abc import Iterator
from dataclasses import replace

from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.interleaving import Strings, join_lines, label_column, word_column
from maxent_tag.corpus.printable import printable_lines
from maxent_tag.corpus.rows import TSV
from maxent_tag.grammar.constituents import constituents
from maxent_tag.grammar.triples import triples
from maxent_tag.model.pieces import windows
from maxent_tag.output.style import Style

_SPACES = re.compile(r"[^\S\n]+")


def write_constituents(batch: Batch, first_line: int, style: Style) -> Iterator[str]:
    first, last, role = constituents(batch)
    phrases = word_column(replace(batch, start=batch.start[first], end=batch.end[last]))
    line = batch.line[batch.sentence[first]]
    roles = label_column(style.named(role), "/")
    yield printable_lines(join_lines(line, len(batch.line_start), phrases, roles))


def write_triples(batch: Batch, first_line: int, style: Style) -> Iterator[str]:
    for window in windows(batch):
        found = triples(window.batch)
        line = style.line_names(window.batch.line[found.sentence], first_line)
        parts = found.subject, found.predicate, found.object
        yield TSV.rows(line, *map(_singly_spaced, parts))


def _singly_spaced(phrases: list[str]) -> Strings:
    return _SPACES.sub(" ", "\n".join([*phrases, ""])).split("\n")[:-1]
