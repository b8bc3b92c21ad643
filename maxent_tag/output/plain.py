"""The plain formats. Those that read back as a corpus have their writers beside their readers."""

from collections.abc import Collection, Iterator
from typing import Any

from maxent_tag.corpus import slash
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.interleaving import word_runs
from maxent_tag.output.style import Style, lines_of, offsets, texts


def write_slash(batch: Batch, first_line: int, style: Style) -> Iterator[str]:
    yield slash.write(style.renamed(batch))


def write_words(batch: Batch, first_line: int, style: Style) -> Iterator[str]:
    yield slash.write_words(batch)


def write_conllu(batch: Batch, first_line: int, style: Style) -> Iterator[str]:
    from maxent_tag.corpus import conllu_writer

    yield from conllu_writer.write(batch, first_line=first_line, ids=style.ids, xpos=style.xpos)


def write_tsv(batch: Batch, first_line: int, style: Style) -> Iterator[str]:
    from maxent_tag.corpus.rows import TSV

    return (TSV.rows(*columns) for columns in _word_rows(batch, first_line, style))


def write_csv(batch: Batch, first_line: int, style: Style) -> Iterator[str]:
    from maxent_tag.corpus.rows import CSV

    return (CSV.rows(*columns) for columns in _word_rows(batch, first_line, style))


def csv_header(layers: Collection[str]) -> str:
    from maxent_tag.corpus.rows import CSV

    tags = [name for name in ("pos", "role") if name in layers]
    return CSV.header("line", "start", "end", "word", *tags)


def _word_rows(batch: Batch, first_line: int, style: Style) -> Iterator[tuple[Any, ...]]:
    """The columns for a row a word: line, start, end, word, part of speech and role."""
    answers = [style.named(labels) for labels in (batch.pos, batch.role) if labels]
    for words in word_runs(batch):
        line = style.line_names(lines_of(batch, words), first_line)
        tags = [labels.take(words) for labels in answers]
        yield line, *offsets(batch, words), texts(batch, words), *tags
