"""`maxent-tag keywords`."""

from typing import Any

import click

from maxent_tag.cli import options
from maxent_tag.cli.studying import Study, common_options, stop
from maxent_tag.study.display import KEYWORD_KEYS, Margin, row_a_keyword
from maxent_tag.study.keywords import TEXTS, TOP, keywords
from maxent_tag.study.lists import StopWords


@click.command("keywords")
@click.argument("files", nargs=-1, type=options.FILE, metavar="[FILE]...")
@options.count("--top", f"How many terms to give for each text.  [default: {TOP}]")
@options.choice("--per", TEXTS, "What one text is.", default="line", show_default=True)
@stop
@common_options
def command(top: int | None, per: str, stop: tuple[str, ...], **common: Any) -> None:
    """List the key terms of each line, record or file.

    With no FILE, or with -, read standard input. Tagged input keeps its tags.

    \b
    Examples:
      maxent-tag keywords -t 这家店的红烧肉很好吃，但是服务态度太差了。
      maxent-tag keywords papers.csv --field abstract --id doi --top 3 --json
      maxent-tag keywords reports/ --per file --stop default
    """
    study = Study(**common)
    study.check(lists=stop)
    stop_words = StopWords.of(stop, study.encoding)
    with study.printing((per, *KEYWORD_KEYS), Margin().keywords, row_a_keyword) as write:
        keywords(study.prepared(), top or TOP, stop_words, per, write)
