"""The teacher's commands. Run `python -m models.teacher` at the top of the repository."""

from pathlib import Path

import click
import torch

from . import labelling, marker, training
from .reading import read_marked, read_treebank

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def parse_worker(_context: click.Context, _option: click.Parameter, value: str) -> tuple[int, int]:
    number, _, count = value.partition("/")
    if not (number.isdecimal() and count.isdecimal() and 1 <= int(number) <= int(count)):
        raise click.BadParameter(f"{value!r} is not I/N with I from 1 to N, such as 1/2.")
    return int(number), int(count)


@click.group()
def main() -> None:
    """Train the teacher, and label sentences with it. Input files may be gzipped."""


@main.command()
@click.argument("treebank", type=FILE)
@click.argument("dev", type=FILE)
@click.argument("names", type=FILE)
@click.argument("checkpoint", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--epochs", type=click.IntRange(1), default=7, show_default=True)
def train(treebank: Path, dev: Path, names: Path, checkpoint: Path, epochs: int) -> None:
    """Learn from TREEBANK and NAMES, then label DEV's text as CHECKPOINT.dev.conllu.

    TREEBANK is CoNLL-U with names in MISC, as NE=B-PER. NAMES has a character and its label on
    each line, and a blank line after each clause.
    """
    texts = [example.text for example in read_treebank(dev)]
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    training.train(treebank, names, epochs).save(checkpoint)
    blocks = labelling.Labeller(checkpoint).label(texts)
    Path(f"{checkpoint}.dev.conllu").write_text("".join(blocks), encoding="utf-8")


@main.command()
@click.argument("marked", type=FILE)
@click.argument("checkpoint", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--epochs", type=click.IntRange(1), default=3, show_default=True)
def train_marks(marked: Path, checkpoint: Path, epochs: int) -> None:
    """Learn constituents from MARKED, whose rows end in a sentence, a tab and its marks."""
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    marker.train(*read_marked(marked), epochs, checkpoint)


@main.command()
@click.argument("checkpoint", type=FILE)
@click.argument("sentences", type=FILE)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--marks", is_flag=True, help="CHECKPOINT is from train-marks.")
@click.option(
    "--worker",
    default="1/1",
    metavar="I/N",
    callback=parse_worker,
    help="Take every Nth part, from the Ith. A worker uses one core, so start one for each.",
)
def label(
    checkpoint: Path, sentences: Path, folder: Path, marks: bool, worker: tuple[int, int]
) -> None:
    """Label SENTENCES into FOLDER, in parts of 1,000. Finished parts are skipped.

    Each line of SENTENCES is a genre, a source and a sentence, with tabs between.
    """
    torch.set_num_threads(1)
    labeller = marker.Labeller(checkpoint) if marks else labelling.Labeller(checkpoint)
    parts = folder / ("part.tsv" if marks else "part.conllu")
    labelling.label_parts(labeller.part, sentences, parts, worker)


if __name__ == "__main__":
    main()
