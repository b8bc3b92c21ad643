"""`maxent-tag find`."""

from functools import partial
from typing import Any

import click

from maxent_tag.cli import options
from maxent_tag.cli.messages import say
from maxent_tag.cli.streams import wants_colour
from maxent_tag.cli.studying import Study, common_options
from maxent_tag.study.concordance import KEYS, SIDES, WIDTH, concordance
from maxent_tag.study.display import Margin
from maxent_tag.study.passages import Row
from maxent_tag.study.patterns import Pattern


@click.command("find")
@click.argument("pattern")
@click.argument("files", nargs=-1, type=options.FILE, metavar="[FILE]...")
@click.option(
    "--width",
    type=click.IntRange(0, 10_000),
    default=WIDTH,
    show_default=True,
    metavar="N",
    help="How many characters to show on each side.",
)
@options.choice("--sort", SIDES, "Order the matches by the text on that side.")
@common_options
def command(pattern: str, width: int, sort: str | None, **common: Any) -> None:
    """Show each use of a word or a pattern in its context.

    PATTERN is words in a row, each as word/POS/role. Any part may be left out. * stands for any
    characters, | parts alternatives, and ... is any words within the sentence. With no FILE, or
    with -, read standard input. Tagged input keeps its tags.

    \b
    Examples:
      maxent-tag find 学习/NOUN essays.txt
      maxent-tag find '把 */NOUN */VERB' novel.txt --width 10
      maxent-tag find '虽然|尽管 ... 但是' novel.txt --sort right
      maxent-tag find '*/*/subject 学习' corpus.conllu
    """
    study, parsed, matches = Study(**common), Pattern.parse(pattern), 0
    study.check()
    aligned = partial(Margin().matches, width=width, colour=wants_colour(study.output))
    with study.printing(KEYS, aligned) as write:

        def take(rows: list[Row]) -> None:
            nonlocal matches
            matches += len(rows)
            write(rows)

        concordance(study.prepared(), parsed, width, sort, take)
    if not matches:
        say("Nothing matches. A pattern is whole words: put * for the rest of a longer one.")
