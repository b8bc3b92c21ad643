"""Training a model of any kind from files."""

import os
from collections.abc import Callable, Collection, Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import is_zipfile

from maxent_tag.classifiers.column_fitting import fit_columns
from maxent_tag.classifiers.event_fitting import fit_events
from maxent_tag.classifiers.predictions import Classifier
from maxent_tag.core.trainer import Trainer
from maxent_tag.corpus.files import FilePath, atomic_output, check_outputs
from maxent_tag.errors import SettingError
from maxent_tag.learning.text import fit_text
from maxent_tag.model import store
from maxent_tag.model.model import Model
from maxent_tag.parallel.cluster import connect
from maxent_tag.parallel.machine import usable_cores
from maxent_tag.tagging.tagger import Tagger

# The options of each kind of model. With `init`, all but `layers` come from that model.
_OPTIONS = {
    "text": ("layers", "tagset", "scheme", "lexicon", "headwords", "fold"),
    "columns": ("template",),
    "events": ("values", "thresholds"),
}
_FITS: dict[str, Callable[..., Model | Classifier]] = {
    "text": fit_text,
    "columns": fit_columns,
    "events": fit_events,
}


def train(
    corpora: FilePath | Iterable[FilePath],
    output: FilePath | None = None,
    *,
    format: str | None = None,
    layers: str | Collection[str] | None = None,
    algorithm: str = "lbfgs",
    l2: float | None = None,
    l1: float = 0.0,
    cutoff: int | None = None,
    iterations: int | None = None,
    tagset: str | None = None,
    scheme: str | None = None,
    lexicon: FilePath | None = None,
    headwords: FilePath | None = None,
    fold: FilePath | None = None,
    template: FilePath | None = None,
    values: str | None = None,
    thresholds: int | None = None,
    init: FilePath | Tagger | None = None,
    encoding: str = "utf-8",
    jobs: int | None = None,
    scheduler: str | None = None,
    plot: FilePath | None = None,
    report: Callable[[str], object] | None = None,
) -> Tagger:
    """Train on corpus files, and save the model as `output` if that is given.

    The arguments are the options of `maxent-tag train`. `report` takes a line about each fit.
    """
    paths = [corpora] if isinstance(corpora, str | os.PathLike) else list(corpora)
    if not paths:
        raise SettingError("there is no corpus. Name at least one file.")
    check_files(output, plot, [*paths, lexicon, headwords, fold, template])
    if init is not None and not isinstance(init, Tagger):
        # The new model may replace the one that it adapts, but a chart may not.
        check_outputs([plot], [store.locate(init)])
    jobs = usable_cores() if jobs is None else jobs
    trainer = Trainer(algorithm, l2, l1, cutoff, iterations, jobs, report)
    start = init._model if isinstance(init, Tagger) else None if init is None else store.load(init)
    kind = _kind(format, start)
    given: dict[str, Any] = {
        "layers": layers.replace(",", " ").split() if isinstance(layers, str) else layers,
        "tagset": tagset,
        "scheme": scheme,
        "lexicon": lexicon,
        "headwords": headwords,
        "fold": fold,
        "template": template,
        "values": values,
        "thresholds": thresholds,
    }
    options = _options_of(kind, given, start)
    options["encoding"] = encoding
    if plot:
        from maxent_tag.plots import canvas
        from maxent_tag.plots.evaluation import plot_objective

        canvas.check(plot)

    with ExitStack() as stack:
        # Opened first, so that a path which cannot be written is found before the long work.
        stream = None if output is None else stack.enter_context(atomic_output(output))
        if scheduler:
            _use_cluster(trainer, scheduler, stack)
        if kind == "text":
            options["format"] = format
        model = _FITS[kind](paths, trainer, init=start, **options)
        if stream:
            store.write(model, stream)
    if plot:
        plot_objective(trainer.curves, plot)
    return Tagger(model)


def _kind(format: str | None, start: Model | Classifier | None) -> str:
    kind = format if format in _OPTIONS else "text"
    if start is None:
        return kind
    start_kind = "text" if isinstance(start, Model) else start.kind
    if format and kind != start_kind:
        cause = f"the model of --init is for {start_kind}, and the corpus is {format}"
        raise SettingError(f"{cause}. Use a corpus of the model's kind.")
    return start_kind


def _options_of(
    kind: str, given: dict[str, Any], start: Model | Classifier | None
) -> dict[str, Any]:
    for name in (name for name, value in given.items() if value is not None):
        if name not in _OPTIONS[kind]:
            owner = next(other for other, names in _OPTIONS.items() if name in names)
            raise SettingError(f"--{name} is for {owner}, not {kind}. Drop it, or change --format.")
        of_corpus = name in ("layers", "scheme")
        if start and kind == "text" and not of_corpus and given[name] != getattr(start, name, 0):
            raise SettingError(f"--{name} comes from the model of --init. Leave it out.")
    return {name: given[name] for name in _OPTIONS[kind]}


def check_files(
    output: FilePath | None, plot: FilePath | None, inputs: Collection[FilePath | None]
) -> None:
    """Refuse to write the model or the chart over another file of the same run."""
    if output == "-":
        raise SettingError("a model cannot go to standard output. Name a file.")
    check_outputs([output, plot], inputs)
    # Nothing tells which file a pipe is fed from, as in `cat c.txt | maxent-tag train - -o c.txt`.
    piped = any(path == "-" or (path and Path(path).is_fifo()) for path in inputs)
    if piped and output and _holds_other_data(Path(output)):
        cause = f"{output} is not a model, and may be where the piped input comes from"
        raise SettingError(f"{cause}. Give the model another name, or remove that file.")


def _holds_other_data(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0 and not is_zipfile(path)


def _use_cluster(trainer: Trainer, scheduler: str, stack: ExitStack) -> None:
    if trainer.algorithm == "adagrad":
        raise SettingError(
            "AdaGrad is sequential, so it takes no --scheduler. Use lbfgs, iis or gis."
        )
    client = stack.enter_context(connect(scheduler))
    from maxent_tag.parallel.dask_workers import dask_shards

    trainer.place = partial(dask_shards, client)
