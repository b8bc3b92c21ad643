"""Gold labels beside those of a column or event model, or of a file that one printed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Floats, Ints
from maxent_tag.classifiers.column_files import OUTSIDE, Tokens, read_tokens, require_columns
from maxent_tag.classifiers.event_files import read_events
from maxent_tag.classifiers.event_model import EventModel
from maxent_tag.classifiers.predictions import Classifier
from maxent_tag.corpus.files import FilePath, display_name, line_error, quoted
from maxent_tag.errors import DataError


class Comparison(NamedTuple):
    """lengths: of the sentences, if the items are tokens. Document marks come after all those."""

    gold: Sequence[str]
    predicted: Sequence[str]
    confidence: Floats | None = None
    lengths: Ints | None = None


def compare_model(model: Classifier, gold: FilePath, encoding: str = "utf-8") -> Comparison:
    """Run a model of columns or events on a file in its own format."""
    if isinstance(model, EventModel):
        events = read_events(gold, model.separator, encoding)
        return Comparison(events.labels, *model.best(events))
    tokens = read_tokens(gold, encoding)
    require_columns(gold, tokens, model.inputs, labelled=True)
    answers = model.predict(tokens)
    return _compare_tokens(tokens, answers.names(model.labels), answers.confidence)


def compare_files(
    gold: FilePath, predicted: FilePath, format: str, encoding: str = "utf-8"
) -> Comparison:
    """The labels are last on the lines of a column file, or first in an event file."""
    if format == "events":
        wanted, given = (read_events(path, None, encoding) for path in (gold, predicted))
        _require_same_size(gold, wanted.lines, predicted, given.lines, "events")
        return Comparison(wanted.labels, given.labels)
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
    return _compare_tokens(ours, labels)


def _compare_tokens(
    gold: Tokens, predicted: Sequence[str], confidence: Floats | None = None
) -> Comparison:
    """As in conlleval, a line that opens a document counts as a token outside every chunk."""
    labels, marks = gold.columns[-1], [OUTSIDE] * len(gold.marks)
    if confidence is not None:
        confidence = np.append(confidence, np.ones(len(marks)))
    return Comparison([*labels, *marks], [*predicted, *marks], confidence, gold.lengths)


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
