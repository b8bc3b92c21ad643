"""Scoring column and event models, and the files that they print."""

from collections.abc import Sequence

import numpy as np

from maxent_tag.arrays import Floats, Ints
from maxent_tag.classifiers.column_files import OUTSIDE, Tokens, read_tokens, require_columns
from maxent_tag.classifiers.event_files import read_events
from maxent_tag.classifiers.event_model import EventModel
from maxent_tag.classifiers.kinds import Classifier
from maxent_tag.corpus.files import FilePath, display_name, line_error, quoted
from maxent_tag.errors import DataError
from maxent_tag.evaluation.chunks import chunk_counts
from maxent_tag.evaluation.labels import label_report
from maxent_tag.evaluation.report import Report


def score_classifier(layer: Classifier, gold: FilePath, encoding: str = "utf-8") -> Report:
    """Score a model of columns or events on a file in its own format."""
    if isinstance(layer, EventModel):
        events = read_events(gold, layer.separator, encoding)
        labels, confidence = layer.best(events)
        return label_report(events.labels, labels, confidence=confidence)
    tokens = read_tokens(gold, encoding)
    require_columns(gold, tokens, layer.inputs, labelled=True)
    answers = layer.predict(tokens)
    return _token_report(tokens, answers.names(layer.labels), answers.confidence)


def score_predictions(
    gold: FilePath, predicted: FilePath, format: str, encoding: str = "utf-8"
) -> Report:
    """Score labels that are last on the lines of a column file, or first in an event file."""
    if format == "events":
        wanted, given = (read_events(path, None, encoding) for path in (gold, predicted))
        _require_same_size(gold, wanted.lines, predicted, given.lines, "events")
        return label_report(wanted.labels, given.labels)
    ours, theirs = read_tokens(gold, encoding), read_tokens(predicted, encoding)
    require_columns(gold, ours, 1, labelled=True)
    if len(theirs.columns) > 1:
        _require_same_words(gold, ours, predicted, theirs)
    _require_same_size(gold, ours.lines, predicted, theirs.lines, "tokens")
    labels = theirs.columns[-1]
    if all(label.startswith(("0.", "1.")) for label in labels) and set(labels).isdisjoint(
        ours.columns[-1]
    ):
        cause = "the last column holds probabilities. Tag without -f tsv, so that it holds labels."
        raise line_error(predicted, int(theirs.lines[0]), cause)
    return _token_report(ours, labels)


def _token_report(
    gold: Tokens, predicted: Sequence[str], confidence: Floats | None = None
) -> Report:
    """As in conlleval, a line that opens a document counts as a token outside every chunk."""
    labels, marks = gold.columns[-1], [OUTSIDE] * len(gold.marks)
    if confidence is not None:
        confidence = np.append(confidence, np.ones(len(marks)))
    chunks = chunk_counts(labels, predicted, gold.lengths)
    return label_report(
        [*labels, *marks], [*predicted, *marks], confidence=confidence, chunks=chunks
    )


def _require_same_words(gold: FilePath, ours: Tokens, predicted: FilePath, theirs: Tokens) -> None:
    for token, (wanted, given) in enumerate(zip(ours.columns[0], theirs.columns[0], strict=False)):
        if wanted != given:
            place = f"{display_name(gold)}:{ours.lines[token]}"
            cause = f"the token is {quoted(given)} where {place} has {quoted(wanted)}"
            cure = "Both files must hold the same tokens."
            raise line_error(predicted, int(theirs.lines[token]), f"{cause}. {cure}")


def _require_same_size(
    gold: FilePath, ours: Ints, predicted: FilePath, theirs: Ints, items: str
) -> None:
    if len(ours) != len(theirs):
        cause = f"there are {len(theirs):,} {items}, but {display_name(gold)} has {len(ours):,}"
        raise DataError(f"{display_name(predicted)}: {cause}. Give a prediction for each.")
