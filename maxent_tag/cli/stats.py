"""The `stats` command."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import click

from maxent_tag.cli import options
from maxent_tag.cli.studying import Study, scheme
from maxent_tag.corpus.files import FilePath, display_name
from maxent_tag.study import stats_display as display
from maxent_tag.study.corpora import Corpus
from maxent_tag.study.reader import KINDS, Reader
from maxent_tag.study.stats_reading import corpus_tasks
from maxent_tag.study.stats_sample import VARIABLES, Sample
from maxent_tag.study.stats_summary import summarise
from maxent_tag.tagging.sources import Task


class _Stats(Study):
    def tasks(self, reader: Reader, paths: Sequence[FilePath]) -> Iterator[Task]:
        return corpus_tasks(reader, paths)


@click.command("stats")
@click.argument("corpus", type=options.FILE)
@options.choice(
    "-i --input --format kind", KINDS, "The format of the corpora.  [default: by content]"
)
@click.option("--field", metavar="NAME", help="The field of each record to read.  [default: text]")
@options.choice("--x", VARIABLES, "What is known.  [default: word; pos with --word]")
@options.choice("--y", VARIABLES, "What is asked.  [default: pos; role with --word]")
@click.option("--word", metavar="WORD", help="Count only the uses of this word.")
@options.file("--against", "Compare y with y in this corpus.", "CORPUS")
@click.option(
    "--templates", is_flag=True, help="Rank the pos templates by mutual information with the tag."
)
@options.base
@options.model
@scheme
@options.dictionaries
@options.encoding
@options.jobs
@options.json
def command(
    corpus: str,
    x: str | None,
    y: str | None,
    word: str | None,
    against: str | None,
    templates: bool,
    base: float,
    **common: Any,
) -> None:
    """Measure entropy and mutual information in a corpus.

    Raw text is tagged first. Tagged input keeps its tags.

    \b
    Examples:
      maxent-tag stats corpora/sample-train.conllu --x pos --y role
      maxent-tag stats corpora/sample-roles.txt --word 学习
      maxent-tag stats corpora/sample-test.conllu --against corpora/sample-train.conllu
    """
    study = _Stats((corpus,), **common)
    study.check(others := [against] if against else [])
    variables = {name for name in (x, y, None if word is None else "role") if name}

    def sample(path: str, read: Corpus, keep: bool) -> Sample:
        read = replace(read, reader=replace(read.reader, completes=False))
        return Sample.of(display_name(path), read, word, variables, keep)

    first = sample(corpus, study.corpus(streams=False, beside=others), templates)
    other = sample(against, study.reference(others), False) if against else None
    found = summarise(first, x, y, base, other, templates)
    as_json = study.as_json
    click.echo(display.as_json(found) if as_json else display.describe(found), nl=as_json)
