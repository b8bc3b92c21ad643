"""maxent-tag train"""

from typing import Any

import click

from maxent_tag.cli import options
from maxent_tag.cli.messages import say
from maxent_tag.core.settings import ALGORITHMS
from maxent_tag.errors import SettingError

_FORMATS = ("conllu", "slash", "words", "columns", "events")


def _file(name: str, metavar: str, description: str) -> Any:
    return click.option(name, type=options.FILE, metavar=metavar, help=description)


@click.command("train")
@click.argument("corpora", nargs=-1, required=True, type=options.FILE, metavar="CORPUS...")
@click.option(
    "-o", "--output", required=True, type=options.FILE, metavar="MODEL", help="The model to write."
)
@click.option(
    "--format",
    type=click.Choice(_FORMATS),
    help="Needed for columns and events.  [default: by content]",
)
@_file("--dev", "CORPUS", "Score the finished model on this corpus.")
@click.option(
    "--layers",
    metavar="LIST",
    callback=options.comma_separated,
    help="Any of words, pos, syntax, role.  [default: all that the corpus has answers for]",
)
@click.option(
    "--algorithm",
    type=click.Choice(ALGORITHMS),
    default="lbfgs",
    show_default=True,
    help="The optimiser. adagrad is for trees of a million words and more.",
)
@click.option(
    "--l2", type=float, metavar="X", help="The Gaussian prior, 1/σ².  [default: by layer]"
)
@click.option("--l1", type=float, default=0.0, metavar="X", help="An L1 penalty, for small models.")
@click.option(
    "--cutoff",
    type=click.IntRange(min=1),
    metavar="N",
    help="Leave out features seen fewer than N times.  [default: by layer]",
)
@click.option(
    "--iterations",
    type=click.IntRange(min=1),
    metavar="N",
    help="Stop after at most N.  [default: by layer]",
)
@click.option(
    "--tagset",
    type=click.Choice(["upos", "xpos"]),
    help="The CoNLL-U column to learn.  [default: upos]",
)
@_file("--lexicon", "FILE", "A word list for features: word [frequency] [tag] on each line.")
@_file("--fold", "FILE", "Pairs of characters to read alike, such as traditional and simplified.")
@click.option(
    "--scheme",
    type=click.Choice(["school", "ud"]),
    help="school also learns what that view needs, from a Chinese treebank.  [default: ud]",
)
@_file("--template", "FILE", "CRF++ templates, for columns.")
@click.option("--values", metavar="SEPARATOR", help="Events have real values, as : in name:0.5.")
@click.option(
    "--thresholds",
    type=click.IntRange(min=1),
    metavar="N",
    help="Turn each real value into N features, value > t, at its quantiles.",
)
@_file("--init", "MODEL", "Adapt this model. `bundled` is the one that comes with maxent-tag.")
@options.encoding
@options.jobs
@options.scheduler
@options.plot
def command(dev: str | None, **settings: Any) -> None:
    """Train a model on corpora. A corpus named twice counts twice.

    \b
    Example:
      maxent-tag train corpora/sample-train.conllu -o my.model --dev corpora/sample-test.conllu
    """
    from maxent_tag.corpus.files import read_lines
    from maxent_tag.evaluation.files import evaluate
    from maxent_tag.learning.training import check_files, train

    check_files(settings["output"], settings["plot"], [dev])
    if dev == "-" and "-" in settings["corpora"]:
        raise SettingError("a corpus and --dev cannot both be standard input. Name a file.")
    if dev and dev != "-":
        # A mistyped name should not wait for the end of training.
        next(read_lines(dev, settings["encoding"]), None)
    tagger = train(**settings, report=say)
    if dev:
        scores = evaluate(
            dev, tagger, format=settings["format"], encoding=settings["encoding"]
        ).scores
        say(f"{dev}: " + ", ".join(f"{name} {score:.2f}" for name, score in scores.items()))
