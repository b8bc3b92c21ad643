"""A label for each line of an event file, from features that the user has named."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from maxent_tag.archive import Dump, Section
from maxent_tag.arrays import Floats, lazy, run_starts
from maxent_tag.classifiers.event_files import Entries, Events, parse_events
from maxent_tag.classifiers.labelling import Answers, restore_labels, restore_weights
from maxent_tag.classifiers.passages import Passage, read_passages, text_passage
from maxent_tag.classifiers.thresholds import Thresholds
from maxent_tag.core.accounts import Decision, Summary
from maxent_tag.core.softmax import softmax
from maxent_tag.corpus.files import FilePath
from maxent_tag.errors import DataError, SettingError

_STRONGEST = 20
_SCORES_AT_ONCE = 2_000_000


@dataclass(frozen=True, eq=False)
class EventModel:
    """separator: what stands between a name and its value, if features have values.

    weights: (contexts, labels), a row for each name and then one for each threshold.
    """

    kind = "events"
    labels: tuple[str, ...]
    names: tuple[str, ...]
    separator: str | None
    thresholds: Thresholds | None
    weights: Floats
    training: dict[str, Any]

    @lazy
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names)}

    def passages(self, path: FilePath, encoding: str = "utf-8") -> Iterator[Passage]:
        return read_passages(path, encoding)

    def read(self, passage: Passage) -> Events:
        return parse_events(passage, self.separator)

    def contexts(self, events: Events) -> Entries:
        """The events over the rows of `weights`. Names that it never saw are left out."""
        entries = events.entries.renamed(events.names, self._numbers)
        return self.thresholds.indicators(entries, len(self.names)) if self.thresholds else entries

    def predict(self, events: Events) -> Answers:
        return self._answers(self.contexts(events))

    def best(self, events: Events) -> tuple[list[str], Floats]:
        """Each event's label and its probability, without holding those of all the labels."""
        labels, confidence = [], [np.zeros(0)]
        for part in self.contexts(events).split(_SCORES_AT_ONCE // len(self.labels)):
            answers = self._answers(part)
            labels += answers.names(self.labels)
            confidence.append(answers.confidence)
        return labels, np.concatenate(confidence)

    def _answers(self, entries: Entries) -> Answers:
        rows, count = entries.rows, len(entries.sizes)
        terms = (label.take(entries.columns) * entries.values for label in self._by_label)
        scores = np.stack([np.bincount(rows, term, count) for term in terms], 1, dtype=np.float64)
        return Answers(scores.argmax(axis=1), softmax(scores)[0])

    @lazy
    def _by_label(self) -> Floats:
        return np.ascontiguousarray(self.weights.T)

    def explain(self, text: str, word: str | None = None) -> list[tuple[str, Decision]]:
        """The decision on each event in `text`. As in a file, its label comes first."""
        if word is not None:
            raise SettingError("an event has no words to choose from. Drop --word.")
        passage = text_passage(text)
        events = self.read(passage)
        if not events.labels:
            raise DataError("there is no event to explain. Give a label, then its features.")
        sizes, columns, values = self.contexts(events)
        weights, decisions = self.weights[columns] * values[:, None], []
        answers = zip(
            events.lines, run_starts(sizes), sizes, self.predict(events).chosen, strict=True
        )
        for line, start, size, chosen in answers:
            own = slice(start, start + size)
            features = list(map(self._describe, columns[own], values[own]))
            decision = Decision(self.labels, features, weights[own], int(chosen))
            decisions.append((passage.lines[line - 1].strip(), decision))
        return decisions

    def _describe(self, context: int, value: float = 1) -> str:
        if self.thresholds and (cut := context - len(self.names)) >= 0:
            return self.thresholds.describe(cut, self.names)
        return self.names[context] + (f"{self.separator}{value:.10g}" if value != 1 else "")

    def summaries(self) -> list[Summary]:
        # A feature's weights only matter beside each other, so each is listed once, at its top.
        spread = np.ptp(self.weights, axis=1)
        top = np.argsort(-spread, kind="stable")[:_STRONGEST]
        strongest = [
            (
                self._describe(row),
                self.labels[self.weights[row].argmax()],
                float(self.weights[row].max()),
            )
            for row in top[spread[top] > 0].tolist()
        ]
        size = int(np.count_nonzero(self.weights))
        return [Summary("events", self.labels, (), size, self.training, strongest)]

    def dump(self) -> Dump:
        fields = {
            "labels": self.labels,
            "separator": self.separator or "",
            "thresholds": self.thresholds is not None,
            "training": self.training,
        }
        names = np.frombuffer("\n".join(self.names).encode(), np.uint8)
        thresholds = self.thresholds._asdict() if self.thresholds else {}
        return Dump(fields, {"names": names, "weights": self.weights, **thresholds})

    @classmethod
    def restore(cls, section: Section) -> Self:
        labels, spelt = restore_labels(section), section.array("names", np.uint8, None)
        with section.archive.reading():
            names = tuple(spelt.tobytes().decode().split("\n"))
        thresholds, contexts = None, len(names)
        if section.field("thresholds", bool):
            owners = section.array("owners", np.int64, None)
            cuts = section.array("cuts", np.float64, len(owners))
            section.require(np.diff(owners, prepend=0, append=len(names) - 1).min() >= 0, "owners")
            section.require(np.isfinite(cuts).all(), "cuts")
            section.require(((np.diff(owners) > 0) | (np.diff(cuts) >= 0)).all(), "cuts")
            thresholds, contexts = Thresholds(owners, cuts), contexts + len(cuts)
        weights = restore_weights(section, "weights", contexts, len(labels))
        separator, training = section.field("separator", str), section.field("training", dict)
        return cls(labels, names, separator or None, thresholds, weights, training)
