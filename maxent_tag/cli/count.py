"""`maxent-tag count`."""

from functools import partial
from typing import Any

import click

from maxent_tag.cli import options
from maxent_tag.cli.messages import say
from maxent_tag.cli.studying import Study, common_options, stop
from maxent_tag.corpus.files import quoted
from maxent_tag.plots import canvas, counts
from maxent_tag.study import display
from maxent_tag.study.counting import LONGEST_NGRAM, UNITS, Query
from maxent_tag.study.lists import StopWords, read_aliases
from maxent_tag.study.studies import count_keys, counted, grouping, naming_field


@click.command("count")
@click.argument("files", nargs=-1, type=options.FILE, metavar="[FILE]...")
@options.choice("--by", UNITS, "What to count.", default="word", show_default=True)
@click.option(
    "--pos",
    metavar="LIST",
    callback=options.comma_separated,
    help="Only these parts of speech, such as NOUN,VERB; with --by name, types such as PER.",
)
@click.option(
    "--ngram",
    type=click.IntRange(1, LONGEST_NGRAM),
    default=1,
    metavar="N",
    help="Count runs of N words or tags.",
)
@stop
@options.file("--aliases", "Count names together: a row has a name, then its other names.")
@click.option("--group-by", metavar="FIELD|file", help="Count each value, or each file, by itself.")
@options.count("--top", "Print only the first N rows, of each group or relation.")
@options.file("--against", "Rank by keyness against this corpus. May be repeated.", multiple=True)
@click.option("--near", metavar="WORD", help="List the subjects, objects and modifiers of WORD.")
@options.plot
@common_options
def command(
    by: str,
    pos: tuple[str, ...] | None,
    ngram: int,
    stop: tuple[str, ...],
    aliases: str | None,
    group_by: str | None,
    top: int | None,
    against: tuple[str, ...],
    near: str | None,
    plot: str | None,
    **common: Any,
) -> None:
    """Count words, tags, names or opinions, compare corpora, or sketch a word.

    With no FILE, or with -, read standard input. Tagged input keeps its tags.

    \b
    Examples:
      maxent-tag count novel.txt --pos NOUN,VERB --top 20 --plot words.png
      maxent-tag count novel.txt --by name --pos PER --aliases cast.txt
      maxent-tag count reviews.csv --field review --by opinion --group-by stars
      maxent-tag count reviews.txt --against news.txt
      maxent-tag count news.txt --near 发展/VERB --top 5
    """
    common["id"] = naming_field(common["id"], group_by)
    study = Study(**common)
    study.check(against, plot, [*stop, *filter(None, [aliases])])
    if plot:
        canvas.check(plot)
    lists = StopWords.of(stop, study.encoding), read_aliases(aliases, study.encoding)
    query = Query(by, pos or (), ngram, *lists, group_by, study.labels == "zh")
    keys = count_keys(query, bool(against), near)
    with grouping(group_by), study.printing(keys, partial(display.table, keys)) as write:
        corpora = [study.corpus(streams=False, beside=against)]
        corpora += [study.reference(against)] if against else []
        rows = counted(corpora, query, top, near, study.discovers)
        if plot:
            counts.plot(keys, rows, plot)
        write(rows)
    if near is not None and not rows:
        say(f"No word goes with {quoted(near)}. To see whether it occurs as one word, use find.")
