"""The role layer: subject, predicate, object and so on, from the tags and any tree and phrases."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from maxent_tag.archive import Dump, Section
from maxent_tag.arrays import Ints
from maxent_tag.core.accounts import Decision, Summary
from maxent_tag.corpus.batch import Answers, Labels
from maxent_tag.corpus.phrases import PHRASE_ROLES, Spans, clause_verbs
from maxent_tag.corpus.sentence import LEVELS, PIVOT, ROLES
from maxent_tag.features.frame import Rows
from maxent_tag.features.phrases import PhraseFrame
from maxent_tag.features.tags import TagFrame
from maxent_tag.features.trees import RelationFrame, TreeFrame
from maxent_tag.features.words import WordFrame
from maxent_tag.grammar.masks import NONE, PREDICATE
from maxent_tag.layers.base import Analysis, Layer
from maxent_tag.layers.constituents import FRAMES
from maxent_tag.layers.table import Table

_FRAMES = {
    "pos": (WordFrame, TagFrame),
    "syntax": (WordFrame, TagFrame, TreeFrame, RelationFrame),
    "constituents": (*FRAMES, PhraseFrame),
}
_BOUND = "(the main word of a phrase or clause has its role)"
OF_PHRASE = np.array([ROLES.index("object" if name == PIVOT else name) for name in PHRASE_ROLES])


@dataclass(frozen=True)
class RoleLayer(Layer):
    """Where there are phrases, the word of each that is likeliest to have its role must have it."""

    name, fills = "role", ("role",)
    table: Table
    needs: tuple[str, ...] = ("pos",)

    def _rows(self, analysis: Analysis) -> Rows:
        return analysis.frame(_FRAMES[self.needs[0]][-1]).rows()

    def run(self, analysis: Analysis) -> Answers:
        rows = self._rows(analysis)
        if LEVELS[0] not in analysis.answers:
            return {"role": self.table.likeliest(rows)}
        return {"role": self._in_phrases(rows, analysis.frame(PhraseFrame), analysis.levels)[0]}

    def _in_phrases(
        self, rows: Rows, frame: PhraseFrame, levels: Sequence[Spans]
    ) -> tuple[Labels, Ints]:
        """The roles, and the main word of each phrase.

        A word that has its phrase's role is no surer of it than the phrase is.
        """
        phrases, index = levels[0], frame.edges.index
        assert phrases.role.confidence is not None
        wanted = OF_PHRASE.take(phrases.role.ids).take(frame.of_word)
        ids, sure, main = wanted.copy(), np.ones(len(index), np.float32), phrases.first
        if len(words := (frame.sizes > 1).take(frame.of_word).nonzero()[0]):
            p, own = self.table.probabilities(rows.part(words)), wanted.take(words)
            sure[words] = p[index[: len(words)], own]
            rank = (sure * 2**20).astype(np.int64) << 32 | index
            main = np.maximum.reduceat(rank, phrases.first) & 0xFFFFFFFF
            p[own == NONE, PREDICATE] = 0  # A title has none.
            ids[words], sure[words] = p.argmax(axis=1), np.maximum.reduce(p.T)
            ids[main], sure[main] = wanted.take(main), 1
        sure *= np.where(ids == wanted, phrases.role.confidence.take(frame.of_word), 1)
        for verbs, clauses in clause_verbs(levels):
            ids[main.take(verbs)] = OF_PHRASE.take(clauses.role.ids)
            sure[main.take(verbs)] = clauses.role.confidence
        return Labels(ROLES, ids, sure), main

    def explain(self, analysis: Analysis, items: Sequence[int]) -> Iterator[dict[str, Decision]]:
        rows, roles, bound = self._rows(analysis), analysis.answers["role"], set()
        if analysis.levels:
            bound = set(self._in_phrases(rows, analysis.frame(PhraseFrame), analysis.levels)[1])
        for item in items:
            if item in bound:
                role = ROLES[roles.ids[item]]
                yield {"role": Decision([role], [_BOUND], np.zeros((1, 1)), 0)}
            else:
                yield {"role": self.table.decision(rows, item, roles.ids[item])}

    def summaries(self) -> list[Summary]:
        return self.table.summaries(self.name)

    def dump(self) -> Dump:
        fields, arrays = self.table.dump()
        sees = {"needs_tree": self.needs != ("pos",), "needs_phrases": "constituents" in self.needs}
        return Dump(fields | sees, arrays)

    @classmethod
    def restore(cls, section: Section) -> Self:
        need = "syntax" if section.field("needs_tree", bool) else "pos"
        if "needs_phrases" in section.fields and section.field("needs_phrases", bool):
            need = "constituents"
        table = Table.restore(section, Rows, _FRAMES[need], labelled=True)
        section.require(table.labels == ROLES, "labels")
        return cls(table, (need,))
