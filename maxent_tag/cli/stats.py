"""The `stats` command."""

from typing import Any

import click

from maxent_tag.cli import options
from maxent_tag.cli.streams import input_paths
from maxent_tag.cli.studying import Study, scheme
from maxent_tag.corpus.files import display_name
from maxent_tag.study import stats_display as display
from maxent_tag.study.passages import KINDS, reference_field
from maxent_tag.study.stats_reading import read_sentences
from maxent_tag.study.stats_sample import VARIABLES, Sample
from maxent_tag.study.stats_summary import summarise
from maxent_tag.tagging.sources import Source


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
    study = Study((corpus,), **common)
    study.check([against] if against else [])
    variables = {name for name in (x, y, None if word is None else "role") if name}

    def sample(path: str, field: str | None) -> Sample:
        paths = input_paths([path], None, study.kind, field is not None)
        source = Source.chosen(paths, study.kind, field, encoding=study.encoding)
        how = source, study.kind is None, variables, study.read
        sentences = [sentence for file in paths for sentence in read_sentences(file, *how)]
        return Sample.of(display_name(path), sentences, word)

    first, other = sample(corpus, study.field), None
    if against is not None:
        other = sample(against, reference_field([against], study.kind, study.field))
    found = summarise(first, x, y, base, other, templates)
    as_json = study.as_json
    click.echo(display.as_json(found) if as_json else display.describe(found), nl=as_json)
