"""The words layer: each atom begins, continues or ends a word, or is a word by itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from maxent_tag.archive import Dump, Section
from maxent_tag.arrays import Bools, Floats, lazy
from maxent_tag.core.accounts import Decision, Summary
from maxent_tag.core.chain import Steps, log_messages, possible_labels, viterbi
from maxent_tag.corpus.batch import Answers, Labels
from maxent_tag.features.atoms import AtomFrame
from maxent_tag.features.frame import Rows
from maxent_tag.features.templates import constant
from maxent_tag.layers.base import Analysis, Layer
from maxent_tag.layers.table import Table

PLACES = ("middle", "begin", "end", "single")
# A place's number is its two bits.
BEGINS, ENDS = 1, 2
TRANSITION_KEYS = np.array([constant(f"place[-1]={place}") for place in PLACES], np.uint32)

_BEGINS, _ENDS = (np.arange(len(PLACES)) & bit > 0 for bit in (BEGINS, ENDS))
# By the bits that an atom must have, the places that lack one of them.
_BARRED = _BEGINS[:, None] & ~_BEGINS | _ENDS[:, None] & ~_ENDS
_FORBIDDEN = np.float32(-1e9)


def alone(closed: Bools) -> dict[str, Labels]:
    """What to give the layer so that each `closed` atom is a word by itself."""
    return {"place": Labels(PLACES, np.where(closed, BEGINS + ENDS, -1))}


def begins_word(answers: Answers) -> Bools:
    return _BEGINS.take(answers["place"].ids)


@dataclass(frozen=True)
class WordsLayer(Layer):
    """A flat table has no weights for the place before; Viterbi then only keeps the path legal."""

    name, fills = "words", ("place",)
    table: Table

    def run(self, analysis: Analysis) -> Answers:
        path = viterbi(*self._chain(analysis), Steps(analysis.batch.lengths))
        return {"place": Labels(PLACES, path)}

    def _chain(self, analysis: Analysis) -> tuple[Floats, Floats]:
        """The scores of each atom's places, and of one place after another."""
        atoms, batch = analysis.frame(AtomFrame), analysis.batch
        closed = analysis.given["place"].ids >= 0
        must_begin = ~batch.touches_previous | closed
        must_begin[1:] |= closed[:-1]
        scores = self.table.scores(atoms.rows())
        must_end = np.concatenate((must_begin[1:], must_begin[:1]))
        barred = _BARRED.take(must_begin * BEGINS + must_end * ENDS, axis=0)
        np.putmask(scores, barred, _FORBIDDEN)
        return scores, self._transition

    @lazy
    def _transition(self) -> Floats:
        legal = _ENDS[:, None] == _BEGINS
        weights = np.where(legal, self.table.lookup(TRANSITION_KEYS), _FORBIDDEN)
        return weights[None].astype(np.float32)

    def explain(self, analysis: Analysis, items: Sequence[int]) -> Iterator[dict[str, Decision]]:
        rows, path = analysis.frame(AtomFrame).rows(), self.run(analysis)["place"].ids
        scores, transition = self._chain(analysis)
        messages = log_messages(analysis.batch.lengths, scores, transition)
        allowed = possible_labels(scores, messages)
        for atom in items:
            own = self.table.decision(rows, atom, path[atom])
            yield {"place": own.in_chain(messages[:, atom], allowed[atom])}

    def summaries(self) -> list[Summary]:
        return [self.table.summary("words")]

    def dump(self) -> Dump:
        return self.table.dump()

    @classmethod
    def restore(cls, section: Section) -> Self:
        table = Table.restore(section, Rows, [AtomFrame], labelled=True)
        section.require(table.labels == PLACES, "labels")
        return cls(table)
