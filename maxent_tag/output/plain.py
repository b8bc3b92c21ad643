"""The plain formats. Those that read back as a corpus have their writers beside their readers."""

from collections.abc import Iterator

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

    yield from conllu_writer.write(batch, first_line=first_line, xpos=style.xpos)


def write_tsv(batch: Batch, first_line: int, style: Style) -> Iterator[str]:
    """A word a line: line number, start, end, word, part of speech and role."""
    from maxent_tag.corpus.rows import TSV

    answers = [style.named(labels) for labels in (batch.pos, batch.role) if labels]
    for words in word_runs(batch):
        line = lines_of(batch, words) + first_line
        tags = [labels.take(words) for labels in answers]
        yield TSV.rows(line, *offsets(batch, words), texts(batch, words), *tags)
