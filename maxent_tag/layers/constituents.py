"""The constituents layer: three maxent models, each of which sees the answers of the one before.

The first says of each word whether it begins a phrase, and with what role. The second weighs the
spans that this leaves possible, and cuts the sentence into phrases. The third gathers phrases into
clauses that are a subject, a predicate or an object, and then does so inside each of those.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from maxent_tag.archive import Dump, Section, nested
from maxent_tag.arrays import Floats, ranges
from maxent_tag.core.accounts import Decision, Summary
from maxent_tag.core.spans import Lattice, marginals
from maxent_tag.corpus.batch import Answers
from maxent_tag.corpus.phrases import Spans, as_labels
from maxent_tag.corpus.sentence import LEVELS
from maxent_tag.features.edges import EdgeFrame, GuessFrame
from maxent_tag.features.frame import Rows
from maxent_tag.features.phrases import ClauseRows, PhraseFrame, Runs, as_roles
from maxent_tag.features.stretches import SpanRows, Stretch
from maxent_tag.features.tags import TagFrame
from maxent_tag.features.trees import RelationFrame, TreeFrame
from maxent_tag.features.words import WordFrame
from maxent_tag.layers.base import Analysis, Layer
from maxent_tag.layers.phrases import (
    CLAUSE_LABELS,
    EDGE_LABELS,
    PHRASE_LABELS,
    clause_runs,
    likeliest_clauses,
    likeliest_phrases,
    phrase_chances,
    phrase_spans,
    span_scores,
)
from maxent_tag.layers.table import Table

FRAMES = (WordFrame, TagFrame, TreeFrame, RelationFrame, EdgeFrame)
_TABLES = {
    "edges": (Rows, FRAMES, EDGE_LABELS),
    "phrases": (SpanRows, (*FRAMES, GuessFrame), PHRASE_LABELS),
    "clauses": (ClauseRows, (*FRAMES, PhraseFrame), CLAUSE_LABELS),
}


def guessed(edges: EdgeFrame, p: Floats) -> GuessFrame:
    return GuessFrame(edges, p.reshape(len(p), 2, -1))


@dataclass(frozen=True)
class ConstituentsLayer(Layer):
    """calibration: a and b in logit(confidence) = a · logit(p) + b.

    unusual: the keys of sentences in which a user marked a clause where none is usually sought.
    """

    name, fills, needs = "constituents", LEVELS, ("syntax",)
    edges: Table
    phrases: Table
    clauses: Table
    calibration: tuple[float, float] = (1.0, 0.0)
    unusual: tuple[int, ...] = ()

    def cut(self, guesses: GuessFrame) -> Spans:
        """The phrases that hold no others."""
        spans = phrase_spans(guesses)
        return likeliest_phrases(spans, phrase_chances(guesses, spans, self.phrases))

    def gathering(self, frame: PhraseFrame) -> Iterator[tuple[Runs, Floats, tuple]]:
        """For each level of clauses: the runs on offer, their scores, and `likeliest_clauses`."""
        first = frame.of_word.take(frame.batch.first)
        last = np.append(first[1:], len(frame.number)) - 1
        for depth in range(len(LEVELS) - 1):
            if not len(first):
                return
            runs = clause_runs(frame, first, last, depth, self.unusual)
            if not len(runs.first):
                return
            scores = span_scores(self.clauses.sums(ClauseRows(frame, runs)))
            yield runs, scores, (found := likeliest_clauses(runs, scores))
            first, last = runs.first.take(found[0]), runs.last.take(found[0])

    def levels(self, frame: PhraseFrame) -> list[Spans]:
        """The phrases, and each level of clauses.

        A span's confidence is that it has these bounds and this role, in the clause that holds it.
        """
        first, last, role = frame.phrases
        assert role.confidence is not None
        sure, found = role.confidence.astype(np.float64), []
        for runs, _, (chosen, labels, p, chance) in self.gathering(frame):
            (some,) = chance.nonzero()
            low, sizes = runs.first.take(some), (runs.last - runs.first + 1).take(some)
            stays = 1 - np.bincount(ranges(low, sizes), chance.take(some).repeat(sizes), len(sure))
            low, high = runs.first.take(chosen), runs.last.take(chosen)
            stays[ranges(low, high - low + 1)] = 1
            sure *= stays
            if len(chosen):
                p = p * np.sqrt(role.confidence.take(low))
                roles = as_roles(labels + 1, self._calibrated(p))
                found.append(Spans(first.take(low), last.take(high), roles))
        return [Spans(first, last, as_roles(role.ids, self._calibrated(sure))), *found]

    def _calibrated(self, p: Floats) -> Floats:
        slope, shift = self.calibration
        p = np.minimum(np.maximum(p, 1e-6), 1 - 1e-6)
        return (1 / (1 + (1 / p - 1) ** slope * np.exp(-shift))).astype(np.float32)

    def run(self, analysis: Analysis) -> Answers:
        edges = EdgeFrame(analysis.frame(RelationFrame))
        guesses = guessed(edges, self.edges.probabilities(edges.rows()))
        frame = PhraseFrame(edges, self.cut(guesses))
        analysis.frames += guesses, frame
        analysis.levels = self.levels(frame)
        return as_labels(len(edges.batch), analysis.levels)

    def explain(self, analysis: Analysis, items: Sequence[int]) -> Iterator[dict[str, Decision]]:
        """Each word's edge; and why the phrase and the clauses that hold it are those."""
        guesses, frame = analysis.frame(GuessFrame), analysis.frame(PhraseFrame)
        spans: dict[int, dict[str, Decision]] = {item: {} for item in items}
        batch = analysis.batch

        def add(name: str, table: Table, rows: Stretch, p: Floats, labels: dict) -> None:
            """labels: of the rows that were taken."""
            texts = batch.text.slices(batch.start[rows.items], batch.end[rows.lasts])
            for row, label in labels.items():
                for item in spans.keys() & range(rows.items[row], rows.lasts[row] + 1):
                    spans[item][name] = table.decision(rows, row, label).of_span(texts[row], p[row])

        first, last, _ = offered = phrase_spans(guesses)
        own = frame.phrases.take(frame.of_word.take(first))
        (taken,) = ((own.first == first) & (own.last == last)).nonzero()
        labels = dict(zip(taken, own.role.ids[taken], strict=True))
        p = phrase_chances(guesses, offered, self.phrases)
        add("phrase", self.phrases, SpanRows(guesses, first, last), p, labels)
        for name, (runs, scores, found) in zip(LEVELS[1:], self.gathering(frame), strict=False):
            p = marginals(scores, Lattice(runs.first, runs.last + 1, gaps=True))[0]
            add(name, self.clauses, ClauseRows(frame, runs), p, dict(zip(*found[:2], strict=True)))
        likeliest = guesses.p.reshape(len(guesses.p), -1).argmax(axis=1)
        rows_of_words = guesses.edges.rows()
        for item in items:
            yield {"edge": self.edges.decision(rows_of_words, item, likeliest[item])} | spans[item]

    def summaries(self) -> list[Summary]:
        return [one for name in _TABLES for one in getattr(self, name).summaries(name)]

    def dump(self) -> Dump:
        slope, shift = self.calibration
        tables = {name: getattr(self, name).dump() for name in _TABLES}
        fields, arrays = nested(tables, slope=slope, shift=shift)
        return Dump(fields, arrays | {"unusual": np.array(self.unusual, np.uint32)})

    @classmethod
    def restore(cls, section: Section) -> Self:
        tables = []
        for name, (rows, frames, labels) in _TABLES.items():
            tables.append(Table.restore(section.part(name), rows, frames, labelled=True))
            section.require(tables[-1].labels == labels, f"{name}/labels")
        slope, shift = section.field("slope", float), section.field("shift", float)
        section.require(0 < slope < 10 and abs(shift) < 10, "slope")
        unusual = tuple(section.array("unusual", np.uint32, None).tolist())
        return cls(tables[0], tables[1], tables[2], (slope, shift), unusual)
