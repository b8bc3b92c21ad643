"""maxent-tag train"""

from typing import Any

import click

from maxent_tag.cli import options
from maxent_tag.cli.messages import say
from maxent_tag.core.settings import ALGORITHMS
from maxent_tag.errors import SettingError

_FORMATS = ("conllu", "slash", "words", "names", "marked", "columns", "events")


@click.command("train")
@click.argument("corpora", nargs=-1, required=True, type=options.FILE, metavar="CORPUS...")
@options.file("-o --output", "The model to write.", "MODEL", required=True)
@options.choice(
    "--format", _FORMATS, "Needed for names, marked, columns and events.  [default: by content]"
)
@options.file("--dev", "Score the finished model on this corpus.", "CORPUS")
@click.option(
    "--layers",
    metavar="LIST",
    callback=options.comma_separated,
    help="Any of words, pos, names, syntax, constituents, role.  [default: all it can]",
)
@options.choice(
    "--algorithm",
    ALGORITHMS,
    "The optimiser. adagrad is for trees of a million words and more.",
    default="lbfgs",
    show_default=True,
)
@click.option(
    "--l2", type=float, metavar="X", help="The Gaussian prior, 1/σ².  [default: by layer]"
)
@click.option("--l1", type=float, default=0.0, metavar="X", help="An L1 penalty, for small models.")
@options.count("--cutoff", "Leave out features seen fewer than N times.  [default: by layer]")
@options.count("--iterations", "Stop after at most N.  [default: by layer]")
@options.choice("--tagset", ["upos", "xpos"], "The CoNLL-U column to learn.  [default: upos]")
@options.file("--lexicon", "A word list for features: word [frequency] [tag] on each line.")
@options.file("--headwords", "Dictionary words, with tags, that the school scheme keeps whole.")
@options.file("--fold", "Pairs of characters to read alike, such as traditional and simplified.")
@options.choice(
    "--scheme",
    ["school", "ud"],
    "school converts a Chinese treebank first. With --init, the files' scheme.  [default: ud]",
)
@options.file("--template", "CRF++ templates, for columns.")
@click.option("--values", metavar="SEPARATOR", help="Events have real values, as : in name:0.5.")
@options.count("--thresholds", "Turn each real value into N features, value > t, at its quantiles.")
@options.file(
    "--init", "Adapt this model. `bundled` is the one that comes with maxent-tag.", "MODEL"
)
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
