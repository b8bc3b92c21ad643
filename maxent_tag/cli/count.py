"""`maxent-tag count`."""

from functools import partial
from typing import Any

import click

from maxent_tag.cli import options
from maxent_tag.cli.messages import say
from maxent_tag.cli.studying import Study, common_options
from maxent_tag.corpus.files import quoted
from maxent_tag.plots import canvas, counts
from maxent_tag.study import display, sketch
from maxent_tag.study.api import counted
from maxent_tag.study.counting import FREQUENCY_KEYS, KEYNESS_KEYS, UNITS


@click.command("count")
@click.argument("files", nargs=-1, type=options.FILE, metavar="[FILE]...")
@options.choice("--by", UNITS, "What to count.", default="word", show_default=True)
@click.option(
    "--pos",
    metavar="LIST",
    callback=options.comma_separated,
    help="Only these parts of speech, such as NOUN,VERB; with --by name, types such as PER.",
)
@options.count("--top", "Print only the first N rows; with --near, of each relation.")
@options.file("--against", "Rank by keyness against this corpus. May be repeated.", multiple=True)
@click.option("--near", metavar="WORD", help="List the subjects, objects and modifiers of WORD.")
@options.plot
@common_options
def command(
    by: str,
    pos: tuple[str, ...] | None,
    top: int | None,
    against: tuple[str, ...],
    near: str | None,
    plot: str | None,
    **common: Any,
) -> None:
    """Count words, tags or names, compare corpora, or sketch a word.

    With no FILE, or with -, read standard input. Tagged input keeps its tags.

    \b
    Examples:
      maxent-tag count novel.txt --pos NOUN,VERB --top 20 --plot words.png
      maxent-tag count reviews.txt --against news.txt
      maxent-tag count news.txt --near 发展/VERB --top 5
    """
    study = Study(**common)
    study.check(against, plot)
    if plot:
        canvas.check(plot)
    corpus = study.corpus(streams=False)
    other = study.reference(against) if against else None
    keys = sketch.KEYS if near is not None else KEYNESS_KEYS if against else FREQUENCY_KEYS
    with study.printing(keys, partial(display.table, keys)) as write:
        rows = counted(corpus, by, list(pos or ()), top, other, near, study.labels == "zh")
        if plot:
            counts.plot(keys, rows, plot)
        write(rows)
    if near is not None and not rows:
        say(f"No word goes with {quoted(near)}. To see whether it occurs as one word, use find.")
