"""`maxent-tag keywords`."""

from typing import Any

import click

from maxent_tag.cli import options
from maxent_tag.cli.studying import Study, common_options
from maxent_tag.study.display import KEYWORD_KEYS, Margin, row_a_keyword
from maxent_tag.study.keywords import TOP, keywords


@click.command("keywords")
@click.argument("files", nargs=-1, type=options.FILE, metavar="[FILE]...")
@options.count("--top", f"How many terms to give for each text.  [default: {TOP}]")
@common_options
def command(top: int | None, **common: Any) -> None:
    """List the key terms of each line or record.

    With no FILE, or with -, read standard input. Tagged input keeps its tags.

    \b
    Examples:
      maxent-tag keywords -t 这家店的红烧肉很好吃，但是服务态度太差了。
      maxent-tag keywords papers.csv --field abstract --id doi --top 3 --json
    """
    study = Study(**common)
    study.check()
    with study.printing(KEYWORD_KEYS, Margin().keywords, row_a_keyword) as write:
        keywords(study.corpus(streams=True), top or TOP, write)
