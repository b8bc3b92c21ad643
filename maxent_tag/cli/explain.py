"""maxent-tag explain"""

import click

from maxent_tag.cli import options
from maxent_tag.corpus.files import check_outputs
from maxent_tag.corpus.sentence import LEVELS
from maxent_tag.errors import SettingError
from maxent_tag.model import store
from maxent_tag.model.model import SCHEMES, Model
from maxent_tag.tagging.pipeline import Pipeline, user_dictionary

_FEATURES_SHOWN = 12


@click.command("explain")
@click.argument("text")
@click.option("--word", metavar="W", help="Explain only this word.  [default: every word]")
@options.model
@options.choice(
    "--scheme",
    SCHEMES,
    "Words and tags as a textbook has them, or as the treebank does.  [default: school]",
)
@options.dictionaries
@click.option(
    "--encoding",
    default="utf-8",
    show_default=True,
    metavar="NAME",
    help="The encoding of the --dict files.",
)
@options.labels
@click.option(
    "--all", "every", is_flag=True, help=f"List every feature, not the {_FEATURES_SHOWN} strongest."
)
@options.json
def command(
    text: str,
    word: str | None,
    model: str | None,
    scheme: str | None,
    dictionaries: tuple[str, ...],
    encoding: str,
    labels: str,
    every: bool,
    as_json: bool,
) -> None:
    """Show the weights and rules behind each decision about TEXT.

    For a column or event model, TEXT is a sentence or an event as in its files. With --json each
    word is one object on a line.

    \b
    Example:
      maxent-tag explain 他改进了学习方法。 --word 学习
    """
    from maxent_tag.corpus.printable import printable_json
    from maxent_tag.output import explanations
    from maxent_tag.tagging.explanation import explain

    check_outputs(["-"], [store.locate(model), *dictionaries])
    loaded = store.load(model)
    if isinstance(loaded, Model):
        loaded = loaded.in_scheme(scheme)
        dictionary = user_dictionary(loaded, dictionaries, encoding)
        items = explain(Pipeline(loaded, scheme=scheme, dictionary=dictionary), text, word)
    else:
        for_text = {"--scheme": scheme, "--dict": dictionaries, "--labels": labels == "zh"}
        if given := [option for option, value in for_text.items() if value]:
            raise SettingError(f"{given[0]} is for text, not {loaded.kind}. Drop it.")
        items = explain(loaded, text, word)
    for found in items:
        if labels == "zh":
            # As in `tag -f jsonl`, a program gets only tags and roles in Chinese.
            fields = ("pos", "role") if as_json else ("pos", "role", "relation", "place", *LEVELS)
            found = explanations.in_chinese(found, fields)
        if as_json:
            click.echo(printable_json(explanations.as_json(found)))
        else:
            click.echo("\n".join(explanations.as_text(found, None if every else _FEATURES_SHOWN)))
