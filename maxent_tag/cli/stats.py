"""The `stats` command."""

import click

from maxent_tag.cli import options
from maxent_tag.corpus.files import check_outputs
from maxent_tag.corpus.reading import FORMATS
from maxent_tag.study import stats_display as display
from maxent_tag.study.stats_sample import VARIABLES, Sample
from maxent_tag.study.stats_summary import summarise


@click.command("stats")
@click.argument("corpus", type=options.FILE)
@options.choice("--format", FORMATS, "The format of the corpora.  [default: by content]")
@options.choice("--x", VARIABLES, "What is known.  [default: word; pos with --word]")
@options.choice("--y", VARIABLES, "What is asked.  [default: pos; role with --word]")
@click.option("--word", metavar="WORD", help="Count only the uses of this word.")
@options.file("--against", "Compare y with y in this corpus.", "CORPUS")
@click.option(
    "--templates", is_flag=True, help="Rank the pos templates by mutual information with the tag."
)
@options.base
@options.encoding
@options.json
def command(
    corpus: str,
    format: str | None,
    x: str | None,
    y: str | None,
    word: str | None,
    against: str | None,
    templates: bool,
    base: float,
    encoding: str,
    as_json: bool,
) -> None:
    """Measure entropy and mutual information in a corpus.

    \b
    Examples:
      maxent-tag stats corpora/sample-train.conllu --x pos --y role
      maxent-tag stats corpora/sample-roles.txt --word 学习
      maxent-tag stats corpora/sample-test.conllu --against corpora/sample-train.conllu
    """
    check_outputs(["-"], [corpus, against])
    sample = Sample.read(corpus, format, encoding, word)
    other = None if against is None else Sample.read(against, format, encoding, word)
    found = summarise(sample, x, y, base, other, templates)
    click.echo(display.as_json(found) if as_json else display.describe(found), nl=as_json)
