"""The pos layer: a part of speech for each word, from the words around it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from maxent_tag.archive import Dump, Section
from maxent_tag.arrays import Bools, Floats, Ints, lazy
from maxent_tag.core.accounts import Decision, Summary
from maxent_tag.corpus.batch import Answers, Labels
from maxent_tag.features.frame import Rows
from maxent_tag.features.tags import TagFrame
from maxent_tag.features.words import WordFrame
from maxent_tag.grammar.tagset import plain_pos
from maxent_tag.layers.base import Analysis, Layer
from maxent_tag.layers.table import Table


@dataclass(frozen=True)
class PosLayer(Layer):
    """refined: whether the labels split parts of speech further, as PART:SFN does."""

    name, fills = "pos", ("pos",)
    table: Table
    refined: bool

    @lazy
    def _parts(self) -> Labels:
        """The part of speech of each label."""
        labels = Labels(self.table.labels, np.arange(len(self.table.labels)))
        return plain_pos(labels) if self.refined else labels

    @lazy
    def _alike(self) -> Bools:
        return self._parts.ids[:, None] == self._parts.ids

    def likeliest(self, probabilities: Floats, parts: Labels) -> Ints:
        """The likeliest label with each word's given part of speech; -1 where there is none."""
        wanted = parts.ids_in(self._parts.names)
        allowed = self._parts.ids == wanted[:, None]
        return np.where(wanted < 0, -1, np.where(allowed, probabilities, -1).argmax(axis=1))

    def tag(self, words: WordFrame, fixed: Labels | None = None) -> TagFrame:
        return self.tagged(words, self.table.probabilities(words.rows()), fixed)

    def tagged(self, words: WordFrame, p: Floats, fixed: Labels | None = None) -> TagFrame:
        """A word's confidence is that of its part of speech, whatever the refinement."""
        ids = p.argmax(axis=1)
        if fixed is not None:
            (given,) = (fixed.ids >= 0).nonzero()
            if len(given):
                forced = self.likeliest(p[given], fixed.take(given))
                ids[given] = np.where(forced < 0, ids[given], forced)
        others = p.T * ~self._alike.take(ids, axis=1)
        # Summed label by label: a word's result must not depend on the size of its batch.
        confidence = np.maximum(1 - others.sum(axis=0, dtype=np.float64), 0).astype(np.float32)
        tags = Labels(self.table.labels, ids, confidence)
        return TagFrame(words, tags, Labels(self._parts.names, self._parts.ids.take(ids)), others.T)

    def run(self, analysis: Analysis) -> Answers:
        words = analysis.frame(WordFrame)
        p = self.table.probabilities(words.rows())
        analysis.frames.append(tags := self.tagged(words, p, analysis.given.get("pos")))
        own = tags.labels
        return {"pos": Labels(own.names, own.ids, own.confidence, p)}

    def explain(self, analysis: Analysis, items: Sequence[int]) -> Iterator[dict[str, Decision]]:
        rows, tags = analysis.frame(WordFrame).rows(), analysis.answers["pos"]
        return ({"pos": found} for found in self.table.decisions(rows, tags, items))

    def summaries(self) -> list[Summary]:
        return self.table.summaries(self.name)

    def dump(self) -> Dump:
        fields, arrays = self.table.dump()
        return Dump(fields | {"refined": self.refined}, arrays)

    @classmethod
    def restore(cls, section: Section) -> Self:
        table = Table.restore(section, Rows, [WordFrame], labelled=True)
        return cls(table, section.field("refined", bool))
