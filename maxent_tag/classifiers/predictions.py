"""The two kinds of classifier, and what they say of their input, as lines or Python values."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from maxent_tag.arrays import Floats
from maxent_tag.classifiers.column_files import OUTSIDE, Tokens
from maxent_tag.classifiers.column_model import ColumnModel
from maxent_tag.classifiers.event_model import EventModel
from maxent_tag.classifiers.labelling import Answers
from maxent_tag.classifiers.passages import Passage, split_fields, text_passage
from maxent_tag.corpus.printable import printable_json
from maxent_tag.corpus.rows import TSV

Classifier: TypeAlias = ColumnModel | EventModel
CLASSIFIERS: dict[str, type[Classifier]] = {"columns": ColumnModel, "events": EventModel}
FORMATS = ("tsv", "jsonl")

_DIGITS = 6


class Prediction(NamedTuple):
    """The label given to a token or an event, and the probability of every label.

    In a chain the label lies on the best path, so it need not be the likeliest by itself.
    """

    label: str
    probabilities: dict[str, float]


def classify(model: Classifier, text: str) -> list[Prediction]:
    """A prediction for each token or event of a text in the model's own format."""
    items: Any = model.read(text_passage(text))
    return list(_predictions(model.labels, model.predict(items)))


def render(model: Classifier, passage: Passage, format: str | None = None) -> str:
    """The output for a passage. format: None, or one of FORMATS."""
    if isinstance(model, EventModel):
        lines = _event_lines(model, passage, format)
    elif format == "jsonl":
        lines = _sentence_objects(model, model.read(passage))
    else:
        lines = _token_lines(model, passage, format)
    return "\n".join([*lines, ""])


def _event_lines(model: EventModel, passage: Passage, format: str | None) -> list[str]:
    events = model.read(passage)
    if format == "jsonl":
        answers = model.predict(events)
        return [
            printable_json(_fields(prediction))
            for prediction in _predictions(model.labels, answers)
        ]
    lines = [""] * len(passage.lines)
    for line, text in zip(
        events.lines.tolist(), _with_confidence(*model.best(events)), strict=True
    ):
        lines[line - passage.first_line] = text
    return lines


def _token_lines(model: ColumnModel, passage: Passage, format: str | None) -> list[str]:
    tokens = model.read(passage)
    answers = model.predict(tokens, probabilities=format == "tsv")
    if format == "tsv":
        added = _with_confidence(answers.names(model.labels), answers.confidence)
        added += [f"{OUTSIDE}\t{1:.{_DIGITS}f}"] * len(tokens.marks)
    else:
        added = answers.names(model.labels) + [OUTSIDE] * len(tokens.marks)
    lines = [line.rstrip(" \t") for line in passage.lines]
    for number, text in zip(tokens.lines.tolist() + tokens.marks, added, strict=True):
        row = number - passage.first_line
        line = lines[row]
        if format == "tsv":
            lines[row] = TSV.row(split_fields(line)) + "\t" + text
        else:
            lines[row] = line + (" " if " " in line and "\t" not in line else "\t") + text
    return lines


def _sentence_objects(model: ColumnModel, tokens: Tokens) -> list[str]:
    rows = zip(*tokens.columns, strict=True)
    pairs = zip(rows, _predictions(model.labels, model.predict(tokens)), strict=True)
    objects = ({"columns": row, **_fields(prediction)} for row, prediction in pairs)
    return [
        printable_json({"tokens": list(islice(objects, size))}) for size in tokens.lengths.tolist()
    ]


def _with_confidence(labels: list[str], confidence: Floats) -> list[str]:
    figures = [f"{probability:.{_DIGITS}f}" for probability in confidence.tolist()]
    return TSV.rows(labels, figures).split("\n")[:-1]


def _predictions(labels: tuple[str, ...], answers: Answers) -> Iterator[Prediction]:
    for label, row in zip(answers.names(labels), answers.probabilities, strict=True):
        yield Prediction(label, dict(zip(labels, row.tolist(), strict=True)))


def _fields(prediction: Prediction) -> dict[str, object]:
    rounded = {label: round(p, _DIGITS) for label, p in prediction.probabilities.items()}
    return {"label": prediction.label, "probabilities": rounded}
