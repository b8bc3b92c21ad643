"""`maxent-tag discover`."""

from functools import partial
from typing import Any

import click

from maxent_tag.cli import options
from maxent_tag.cli.messages import say
from maxent_tag.cli.studying import Study, scheme
from maxent_tag.study import display
from maxent_tag.study.discovery.own_words import KEYS, LEAST, discovered
from maxent_tag.tagging.sources import TABLES


@click.command("discover")
@click.argument("files", nargs=-1, type=options.FILE, metavar="[FILE]...")
@options.count("--top", "Print only the first N rows.")
@click.option(
    "--least",
    type=click.IntRange(min=2),
    default=LEAST,
    show_default=True,
    metavar="N",
    help="How often a word must occur.",
)
@options.reading(("text", *TABLES), "by content")
@options.model
@scheme
@options.jobs
@options.json
@options.output
def command(top: int | None, least: int, **common: Any) -> None:
    """List the names and terms that a corpus has and the model lacks.

    With no FILE, or with -, read standard input. Edit the list, and give it to --dict.

    \b
    Examples:
      maxent-tag discover novel.txt --top 20
      maxent-tag discover reviews.csv --field review --least 10 -o terms.tsv
    """
    study = Study(**common)
    study.check()
    with study.printing(KEYS, partial(display.table, KEYS)) as write:
        write(rows := discovered(study.corpus(streams=False), top, least))
    if not rows:
        say(f"No new word occurs {least} times in varied contexts. Try a lower --least.")
