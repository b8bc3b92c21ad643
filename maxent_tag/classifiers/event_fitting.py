"""Fitting a model to event files."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from maxent_tag.arrays import Floats, Ints
from maxent_tag.classifiers.event_files import (
    Entries,
    Events,
    apparent_separator,
    joined,
    read_events,
)
from maxent_tag.classifiers.event_model import EventModel
from maxent_tag.classifiers.labelling import check_size, corpus_error, number_labels
from maxent_tag.classifiers.thresholds import Thresholds, check_count
from maxent_tag.core.blocks import LabelBlock
from maxent_tag.core.settings import DENSE_LIMIT, SCALING
from maxent_tag.core.trainer import Dataset, Trainer, Tuning
from maxent_tag.corpus.files import FilePath, line_error, quoted
from maxent_tag.errors import SettingError

# People compare these probabilities with other tools', so the fit goes all the way.
TUNING = Tuning(iterations=1000, tolerance=1e-9, passes=20, dense_limit=20_000_000, gap=3e-6)

# With more labels than this, nearly all pairs of a feature and a label are never seen.
_MANY_LABELS = 100
_SINGLE_PRECISION_VALUES = 1e4


def fit_events(
    paths: Sequence[FilePath],
    trainer: Trainer,
    *,
    values: str | None = None,
    thresholds: int | None = None,
    encoding: str = "utf-8",
    init: EventModel | None = None,
) -> EventModel:
    """values: the separator in features like name:0.5. init: a model to centre the prior on."""
    separator, count = _reading(values, thresholds, init)
    files = [read_events(path, separator, encoding) for path in paths]
    if trainer.algorithm in SCALING and not count:
        for path, events in zip(paths, files, strict=True):
            _refuse_negative_values(path, events, trainer.algorithm)
    events = joined(files)
    del files
    if not events.names:
        cure = "Write them after each label, with spaces or tabs between."
        raise corpus_error(paths, f"no event has a feature. {cure}")
    labels, gold = number_labels(paths, events.labels, init.labels if init else (), "first")
    if trainer.report:
        for doubt in _doubts(labels, events.names, separator):
            trainer.report(f"events: {doubt}")
    cutoff = trainer.cutoff or TUNING.cutoff
    names, cuts = _features(events, cutoff, count, init)
    size = len(names) + (len(cuts.cuts) if cuts else 0)
    check_size(paths, size, len(labels), cutoff)
    is_wide = len(labels) > _MANY_LABELS and size * len(labels) > DENSE_LIMIT
    tuning = replace(TUNING, dense_limit=DENSE_LIMIT) if is_wide else TUNING
    is_single = is_wide and np.abs(events.entries.values).max() <= _SINGLE_PRECISION_VALUES
    mean = np.zeros((size, len(labels)), np.float32 if is_single else np.float64)
    model = EventModel(labels, names, separator, cuts, mean, {})
    if init:
        rows = np.arange(len(init.weights))
        rows[len(init.names) :] += len(names) - len(init.names)
        model.weights[rows, : len(init.labels)] = init.weights
    examples = event_examples(as_matrix(model.contexts(events), size).astype(mean.dtype), gold)
    weights, training = trainer.fit("events", examples, mean, tuning)
    training |= {"values": separator} if separator else {}
    training |= {"thresholds": count} if count else {}
    return replace(model, weights=weights.astype(np.float32, copy=False), training=training)


def as_matrix(entries: Entries, columns: int) -> csr_array:
    """A feature that is named twice in a row counts twice."""
    edges = np.append(0, entries.sizes.cumsum())
    matrix = csr_array((entries.values, entries.columns, edges), (len(entries.sizes), columns))
    matrix.sum_duplicates()
    return matrix


def event_examples(contexts: csr_array, gold: Ints, importance: Floats | None = None) -> Dataset:
    def block(rows: Ints) -> LabelBlock:
        counts = None if importance is None else importance[rows]
        return LabelBlock(contexts[rows], gold[rows], counts)

    return Dataset(np.arange(len(gold)), np.ones(len(gold), np.int64), block)


def _reading(
    values: str | None, thresholds: int | None, init: EventModel | None
) -> tuple[str | None, int | None]:
    """The separator and the number of thresholds. What is not given is as it was in `init`."""
    if values is not None and values.split() != [values]:
        raise SettingError(f"values is {quoted(values)}. Give a separator such as : or =.")
    if init:
        if values is None:
            values = init.separator
        if thresholds is not None and not init.thresholds:
            raise SettingError("the model for --init has no thresholds. Drop --thresholds.")
        if thresholds is None and init.thresholds:
            thresholds = init.training.get("thresholds", 1)
    if thresholds is not None:
        check_count(thresholds)
        if values is None:
            raise SettingError("--thresholds needs numbers. Add --values : or --values =.")
    return values, thresholds


def _doubts(labels: Sequence[str], names: Sequence[str], separator: str | None) -> Iterator[str]:
    """Signs of a file in another dialect. It would train without an error, but to no purpose."""
    if not separator and (sign := apparent_separator(names)):
        cause = f"features such as {quoted(names[0])} are read as plain names"
        yield f"{cause}. If the numbers are values, add --values {sign}"
    if all("=" in label for label in labels):
        cause = f"labels such as {quoted(labels[0])} look like features"
        yield f"{cause}. The label must be first on each line, not last."


def _features(
    events: Events, cutoff: int, count: int | None, init: EventModel | None
) -> tuple[tuple[str, ...], Thresholds | None]:
    """The names and thresholds of `init`, followed by those of the new names."""
    known = init.names if init else ()
    old = set(known)
    is_new = np.array([name not in old for name in events.names])
    is_new &= np.bincount(events.entries.columns) >= cutoff
    names = known + tuple(np.array(events.names, object)[is_new])
    if not count:
        return names, None
    numbers = np.where(is_new, len(known) + is_new.cumsum() - 1, -1)
    cuts = Thresholds.at_quantiles(events.entries.renumbered(numbers), count)
    if init and init.thresholds:
        cuts = Thresholds(*map(np.append, init.thresholds, cuts))
    return names, cuts


def _refuse_negative_values(path: FilePath, events: Events, algorithm: str) -> None:
    entries = events.entries
    for entry in np.flatnonzero(entries.values < 0)[:1]:
        feature = f"{quoted(events.names[entries.columns[entry]])} is {entries.values[entry]:g}"
        cause = f"{feature}, and {algorithm.upper()} cannot fit negative values"
        cure = "Use --algorithm lbfgs, or --thresholds."
        raise line_error(path, int(events.lines[entries.rows[entry]]), f"{cause}. {cure}")
