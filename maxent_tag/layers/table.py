"""One maxent model over templates, with its weights as small integers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from maxent_tag.archive import Dump, Section, nested
from maxent_tag.arrays import Bools, Floats, Ints, Keys
from maxent_tag.core.accounts import Decision, Summary
from maxent_tag.core.softmax import softmax
from maxent_tag.corpus.batch import Labels
from maxent_tag.features.frame import Frame, Rows
from maxent_tag.features.index import HashedIndex, KeyIndex
from maxent_tag.features.templates import Templates
from maxent_tag.layers.packing import packed, unpacked

# So that a sum of int8 weights fits in int16.
_MOST_TEMPLATES = 256
# Enough to hide the cost of a NumPy call, and little enough to stay in the cache.
ROWS_AT_ONCE = 40_000
# Far above any fitted one. Scores stay finite, and small beside those that forbid a label.
_LARGEST_SCALE = 1e4


class Gate(NamedTuple):
    """A small model of the same choice, which spares a large one the rows that are plain.

    lead: it settles a row if one label outscores all others by so many nats.
    """

    table: "Table"
    lead: float

    def settles(self, scores: Floats) -> Bools:
        by_label = scores.T
        near = by_label > np.maximum.reduce(by_label) - np.float32(self.lead)
        return np.add.reduce(near, 0, np.int16) == 1


@dataclass(frozen=True, eq=False)
class Table:
    """λ = weights · scale.

    labels: empty if the rows are candidates, which have one score each.
    weights: (index.size + 1, row_width) int8. The last row, of zeros, is for unknown keys.
    """

    templates: Templates
    index: KeyIndex | HashedIndex
    labels: tuple[str, ...]
    weights: Ints
    scale: float
    training: dict[str, Any]
    gate: Gate | None = None

    @property
    def width(self) -> int:
        return max(len(self.labels), 1)

    def lookup(self, keys: Keys) -> Floats:
        """λ (*keys.shape, width)"""
        found = self.weights.take(self.index.rows(keys), axis=0, mode="clip")
        return found[..., : self.width] * self.scale

    def scores(self, rows: Rows) -> Floats:
        """(rows, labels) the sums of the gate where it settles a row, and elsewhere these."""
        return self.screened(rows)[0]

    def screened(self, rows: Rows) -> tuple[Floats, Bools]:
        """The scores, and which rows the gate settled."""
        if not self.gate:
            return self.sums(rows), np.zeros(len(rows), bool)
        scores = self.gate.table.sums(rows)
        settled = self.gate.settles(scores)
        (doubtful,) = (~settled).nonzero()
        if len(doubtful):
            scores[doubtful] = self.sums(rows.part(doubtful))
        return scores, settled

    def sums(self, rows: Rows) -> Floats:
        """Σ λf, (rows, width). Sums of integers, so a row's score does not depend on its batch."""
        count, width = len(rows), self.weights.shape[1]
        totals = np.zeros((count, width), np.int16)
        for low in range(0, count, ROWS_AT_ONCE):
            part = slice(low, low + ROWS_AT_ONCE)
            total, some = totals[part], rows.part(part) if count > ROWS_AT_ONCE else rows
            size = ROWS_AT_ONCE // len(total)
            for group, keys in self.templates.key_groups(some, size):
                if size == 1 and isinstance(self.index, HashedIndex):
                    # Read in order, the rows reach the cache several times faster than at random.
                    self.weights[self.index.parts[group.start]].max()
                found = self.weights.take(self.index.rows(keys, group), axis=0, mode="clip")
                total += found[0] if size == 1 else np.add.reduce(found, 0, np.int16)
        # Label by label in memory, since NumPy reduces a short last axis slowly.
        scores = totals.T[: self.width].astype(np.float32, order="C")
        scores *= np.float32(self.scale)
        return scores.T

    def probabilities(self, rows: Rows) -> Floats:
        return softmax(self.scores(rows))[0]

    def likeliest(self, rows: Rows) -> Labels:
        p = self.probabilities(rows)
        return Labels(self.labels, p.argmax(axis=1), np.maximum.reduce(p, 1), p)

    def decision(self, rows: Rows, row: int, chosen: int) -> Decision:
        one = rows.part(slice(row, row + 1))
        if self.gate and self.screened(one)[1][0]:
            return self.gate.table.decision(rows, row, chosen)
        weights = self.lookup(self.templates.keys(one))[:, 0]
        fired = np.flatnonzero(weights.any(axis=1))
        names = self.templates.describe(one, 0)
        return Decision(self.labels, [names[i] for i in fired], weights[fired], int(chosen))

    def decisions(self, rows: Rows, given: Labels, items: Sequence[int]) -> Iterator[Decision]:
        return (self.decision(rows, item, given.ids[item]) for item in items)

    def choice(self, rows: Rows, labels: Sequence[str], chosen: int) -> Decision:
        """A decision among candidates, one to a row. Most features fire for only one of them."""
        weights = self.lookup(self.templates.keys(rows))[..., 0].T
        fired: dict[str, Floats] = defaultdict(lambda: np.zeros(len(rows)))
        for row, own in enumerate(weights):
            for name, weight in zip(self.templates.describe(rows, row), own, strict=True):
                if weight:
                    fired[name][row] = weight
        return Decision(labels, [*fired], np.reshape([*fired.values()], (-1, len(rows))), chosen)

    def summaries(self, name: str) -> list[Summary]:
        size = int(np.count_nonzero(self.weights))
        own = Summary(name, self.labels, self.templates.texts, size, self.training)
        return [own, *(self.gate.table.summaries(gate_name(name)) if self.gate else ())]

    def dump(self) -> Dump:
        parts = {"index": self.index.dump()}
        if self.gate:
            parts["gate"] = self.gate.table.dump()
            parts["gate"].fields["lead"] = self.gate.lead
        fields, arrays = nested(
            parts,
            labels=self.labels,
            templates=self.templates.texts,
            scale=self.scale,
            training=self.training,
        )
        own = packed(self.weights, self.index.parts)
        return Dump(fields | own.fields, arrays | own.arrays)

    @classmethod
    def restore(
        cls, section: Section, rows: type[Rows], frames: Sequence[type[Frame]], *, labelled: bool
    ) -> Self:
        """`rows` and `frames` are the classes that the templates will be applied to."""
        labels, texts = section.strings("labels"), section.strings("templates")
        section.require(bool(labels) == labelled, "labels")
        section.require(0 < len(texts) <= _MOST_TEMPLATES, "templates")
        with section.archive.reading():
            templates = Templates(texts)
            templates.check(rows, frames)
        part = section.part("index")
        is_hashed = not labelled or "hashed" in part.fields
        index = HashedIndex.restore(part, len(texts)) if is_hashed else KeyIndex.restore(part)
        weights = unpacked(section, (index.size + 1, row_width(len(labels))), index.parts)
        scale = section.field("scale", float)
        section.require(0 < scale < _LARGEST_SCALE, "scale")
        gate = None
        if "gate" in section.fields:
            part = section.part("gate")
            section.require(labelled and "gate" not in part.fields, "gate")
            gate = Gate(
                cls.restore(part, rows, frames, labelled=labelled), part.field("lead", float)
            )
            section.require(gate.table.labels == labels and 0 < gate.lead < _LARGEST_SCALE, "gate")
        return cls(templates, index, labels, weights, scale, section.field("training", dict), gate)


def gate_name(table: str) -> str:
    return f"{table}, gate"


def row_width(labels: int) -> int:
    """NumPy gathers rows of 1, 2, 4, 8, 16 or 32 bytes fastest."""
    return labels if labels > 32 else 1 << max(labels - 1, 0).bit_length()
