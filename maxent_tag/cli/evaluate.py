"""The `eval` command."""

import json

import click

from maxent_tag.cli import options
from maxent_tag.corpus.files import check_outputs
from maxent_tag.corpus.reading import ANNOTATED
from maxent_tag.evaluation.display import describe, draw
from maxent_tag.evaluation.files import TABLE_FORMATS, evaluate
from maxent_tag.model import store
from maxent_tag.model.model import SCHEMES


@click.command("eval")
@click.argument("gold", type=options.FILE)
@options.model
@options.file("--predicted", "Score this file instead of a model.")
@options.choice(
    "--format",
    ANNOTATED + TABLE_FORMATS,
    "The format of GOLD.  [default: told from its content, or the model]",
)
@click.option("--raw", is_flag=True, help="Tag each sentence's text instead of its gold words.")
@options.choice(
    "--scheme",
    SCHEMES,
    "school scores what tag prints by default.  [default: ud, or for marked lines school]",
)
@options.encoding
@options.json
@options.plot
def command(
    gold: str,
    model: str | None,
    predicted: str | None,
    format: str | None,
    raw: bool,
    scheme: str | None,
    encoding: str,
    as_json: bool,
    plot: str | None,
) -> None:
    """Score a model, or a file of predictions, against GOLD.

    \b
    Examples:
      maxent-tag eval test.conllu --raw
      maxent-tag eval test.txt -m news.model --json
      maxent-tag eval test.conllu --predicted output.conllu
    """
    check_outputs(["-", plot], [gold, predicted, store.locate(model)])
    if plot:
        from maxent_tag.plots import canvas

        canvas.check(plot)
    report = evaluate(
        gold,
        model,
        predicted=predicted,
        format=format,
        raw=raw,
        scheme=scheme,
        encoding=encoding,
    )
    click.echo(json.dumps(report.scores) if as_json else describe(report).removesuffix("\n"))
    for note in report.notes.values():
        click.echo(note, err=True)
    if plot:
        draw(report, plot)
