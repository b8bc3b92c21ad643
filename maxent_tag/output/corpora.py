"""The formats that read back as a corpus. Their writers live beside their readers."""

from collections.abc import Iterator

from maxent_tag.corpus.batch import Batch
from maxent_tag.output.style import Style


def write_slash(batch: Batch, first_line: int, style: Style) -> Iterator[str]:
    from maxent_tag.corpus import slash

    yield slash.write(style.renamed(batch))


def write_words(batch: Batch, first_line: int, style: Style) -> Iterator[str]:
    from maxent_tag.corpus import words

    yield words.write(batch)


def write_conllu(batch: Batch, first_line: int, style: Style) -> Iterator[str]:
    from maxent_tag.corpus import conllu_writer

    yield from conllu_writer.write(batch, first_line=first_line, xpos=style.xpos)
