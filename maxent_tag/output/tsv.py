"""A word a line: line number, start, end, word, part of speech and role."""

from collections.abc import Iterator

from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.rows import TSV
from maxent_tag.output.style import Style, lines_of, offsets, texts, word_pieces


def write(batch: Batch, first_line: int, style: Style) -> Iterator[str]:
    answers = [style.named(labels) for labels in (batch.pos, batch.role) if labels]
    for words in word_pieces(batch):
        line = lines_of(batch, words) + first_line
        tags = [labels.take(words) for labels in answers]
        yield TSV.rows(line, *offsets(batch, words), texts(batch, words), *tags)
