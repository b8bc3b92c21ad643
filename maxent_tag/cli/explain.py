"""maxent-tag explain"""

import click

from maxent_tag.cli import options
from maxent_tag.corpus.files import check_outputs

_FEATURES_SHOWN = 12


@click.command("explain")
@click.argument("text")
@click.option("--word", metavar="W", help="Explain only this word.  [default: every word]")
@options.model
@click.option(
    "--all", "every", is_flag=True, help=f"List every feature, not the {_FEATURES_SHOWN} strongest."
)
@options.json
def command(text: str, word: str | None, model: str | None, every: bool, as_json: bool) -> None:
    """Show the features and weights behind each decision about TEXT.

    For a column or event model, TEXT is a sentence or an event as in its files. With --json each
    word is one object on a line.

    \b
    Example:
      maxent-tag explain 他改进了学习方法。 --word 学习
    """
    from maxent_tag.corpus.printable import printable, printable_json
    from maxent_tag.model import store
    from maxent_tag.output import explanations
    from maxent_tag.tagging.explanation import explain

    check_outputs(["-"], [store.locate(model)])
    for item, decisions, shown in explain(store.load(model), text, word):
        if as_json:
            found = {name: explanations.as_json(item, one) for name, one in decisions.items()}
            click.echo(printable_json(found))
            continue
        click.echo(printable(f"{item}, tagged as {shown}" if shown else item) + "\n")
        for name, decision in decisions.items():
            click.echo(explanations.as_table(name, decision, None if every else _FEATURES_SHOWN))
