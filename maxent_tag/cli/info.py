"""maxent-tag info"""

import click

from maxent_tag.cli import options
from maxent_tag.corpus.files import check_outputs


@click.command("info")
@click.argument("model", required=False, type=options.FILE)
def command(model: str | None) -> None:
    """Describe MODEL, or the bundled model: its layers, labels, templates and training.

    \b
    Example:
      maxent-tag info my.model
    """
    from maxent_tag.model import store
    from maxent_tag.tagging.description import describe_model

    check_outputs(["-"], [store.locate(model)])
    click.echo(describe_model(model))
