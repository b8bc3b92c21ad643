"""The names layer: each word begins, continues or ends a name, is one, or is in none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from maxent_tag.archive import Dump, Section
from maxent_tag.arrays import Bools, Floats, Keys, lazy
from maxent_tag.core.accounts import Decision, Summary
from maxent_tag.core.chain import Steps, Stretches, bordered, path_chances, stretches, viterbi
from maxent_tag.corpus.batch import Answers, Batch, Labels
from maxent_tag.corpus.names import OUTSIDE
from maxent_tag.features.frame import Rows
from maxent_tag.features.names import NameFrame
from maxent_tag.features.tags import TagFrame
from maxent_tag.features.templates import constant
from maxent_tag.features.words import WordFrame
from maxent_tag.layers.base import Analysis, Layer
from maxent_tag.layers.chains import chain_decisions
from maxent_tag.layers.table import Table

_FORBIDDEN = np.float32(-1e9)
# A word is in no name if that outscores all else by so many nats. The chain is then decoded only
# between such words, which are most of any text.
_HOPELESS = 6.0


def place_labels(types: Sequence[str]) -> tuple[str, ...]:
    return (OUTSIDE, *(f"{place}-{kind}" for kind in types for place in "BIES"))


def transition_keys(labels: Sequence[str]) -> Keys:
    return np.array([constant(f"name[-1]={label}") for label in labels], np.uint32)


def _possible(scores: Floats) -> Bools:
    """Which words may be in a name."""
    return np.maximum.reduce(scores.T[1:]) > scores[:, 0] - _HOPELESS


@dataclass(frozen=True)
class NamesLayer(Layer):
    """The table's labels are `place_labels`. The answers have B- and I- only, as corpora do."""

    name, fills, needs = "names", ("name",), ("pos",)
    table: Table

    @property
    def types(self) -> tuple[str, ...]:
        return tuple(label[2:] for label in self.table.labels[1::4])

    @lazy
    def _opens(self) -> Bools:
        """Which labels may come after a finished name, or first in a sentence."""
        return np.array([label[0] in "OBS" for label in self.table.labels])

    @lazy
    def _closes(self) -> Bools:
        return np.array([label[0] in "OES" for label in self.table.labels])

    @lazy
    def _transition(self) -> Floats:
        kind = (np.arange(len(self._opens)) + 3) // 4
        inside = ~self._closes[:, None] & ~self._opens & (kind[:, None] == kind)
        legal = inside | (self._closes[:, None] & self._opens)
        weights = self.table.lookup(transition_keys(self.table.labels))
        return np.where(legal, weights, _FORBIDDEN).astype(np.float32)[None]

    @lazy
    def _steps(self) -> Floats:
        return bordered(self._transition, ~self._opens * _FORBIDDEN, ~self._closes * _FORBIDDEN)

    @lazy
    def _as_answers(self) -> Labels:
        labels = self.table.labels
        plain = [{"S": "B", "E": "I"}.get(label[0], label[0]) + label[1:] for label in labels]
        return Labels(labels, np.arange(len(labels))).renamed(plain)

    def run(self, analysis: Analysis) -> Answers:
        analysis.frames.append(frame := NameFrame(analysis.frame(TagFrame)))
        path, sure = self._decoded(analysis.batch, self._scores(analysis, frame.rows()))
        return {"name": Labels(self._as_answers.names, self._as_answers.ids.take(path), sure)}

    def _scores(self, analysis: Analysis, rows: Rows) -> Floats:
        """A word given as B-TYPE is a whole name, and one given as O is not: it may be in one.

        A type that the layer lacks counts as no name, so that no other runs across it.
        """
        scores = self.table.scores(rows)
        if given := analysis.given.get("name"):
            (words,) = (given.ids >= 0).nonzero()
            labels = np.array(self.table.labels)
            allowed = np.zeros((len(given.names), len(labels)), bool)
            for row, label in zip(allowed, given.names, strict=True):
                if label == OUTSIDE:
                    row[:] = ~np.char.startswith(labels, "S-")
                else:
                    row[np.argmax(labels == "S" + label[1:])] = True
            scores[words] = np.where(allowed[given.ids[words]], scores[words], _FORBIDDEN)
            # With 吐温 given, what is left of 马克·吐温 must not keep the dot.
            whole = words[~given.take(words).among(OUTSIDE)]
            beside = np.append(whole - 1, whole + 1).clip(0, len(scores) - 1)
            marks = analysis.frame(TagFrame).plain.take(beside).among("PUNCT")
            scores[beside[marks & (given.ids[beside] < 0)], 1:] = _FORBIDDEN
        return scores

    def _decoded(self, batch: Batch, scores: Floats) -> tuple[Keys, Floats]:
        """The best labels, and for each word the probability of its whole name."""
        path, sure = np.zeros(len(batch), np.intp), np.ones(len(batch), np.float32)
        possible = _possible(scores)
        if not np.count_nonzero(possible):
            return path, sure
        words, emit, lengths, _ = self._chains(batch, scores, possible)
        steps = Steps(lengths)
        path[words] = best = viterbi(emit, self._transition, steps)
        if np.count_nonzero(best):
            alone, after = path_chances(emit, self._transition, steps, best)
            opens = self._opens.take(best)
            whole = np.multiply.reduceat(np.where(opens, alone, after), opens.nonzero()[0])
            sure[words] = whole.take(opens.cumsum() - 1).clip(max=1)
        return path, sure

    def _chains(self, batch: Batch, scores: Floats, possible: Bools) -> Stretches:
        return stretches(scores, -possible.view(np.int8), batch.first, self._steps)

    def explain(self, analysis: Analysis, items: Sequence[int]) -> Iterator[dict[str, Decision]]:
        rows = analysis.frame(NameFrame).rows()
        scores = self._scores(analysis, rows)
        path = self._decoded(analysis.batch, scores)[0]
        left = self._chains(analysis.batch, scores, _possible(scores))
        found = chain_decisions(self.table, rows, left, self._transition, path, items)
        return ({"name": decision} for decision in found)

    def summaries(self) -> list[Summary]:
        return self.table.summaries(self.name)

    def dump(self) -> Dump:
        return self.table.dump()

    @classmethod
    def restore(cls, section: Section) -> Self:
        layer = cls(Table.restore(section, Rows, [WordFrame, TagFrame, NameFrame], labelled=True))
        section.require(layer.types and layer.table.labels == place_labels(layer.types), "labels")
        return layer
