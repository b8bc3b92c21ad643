"""The words layer as a chain of places, which learns more than the cutter from a small corpus."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from maxent_tag.archive import Dump, Section
from maxent_tag.arrays import Floats, Ints, lazy
from maxent_tag.core.accounts import Decision, Summary
from maxent_tag.core.chain import Steps, Stretches, bordered, stretches, viterbi
from maxent_tag.corpus.batch import Answers, Labels
from maxent_tag.features.atoms import AtomFrame
from maxent_tag.features.frame import Rows
from maxent_tag.features.templates import constant
from maxent_tag.layers.base import Analysis
from maxent_tag.layers.chains import chain_decisions
from maxent_tag.layers.table import Table
from maxent_tag.layers.words import BEGINS, ENDS, PLACES, WordsLayer, following, must_begin

TRANSITION_KEYS = np.array([constant(f"place[-1]={place}") for place in PLACES], np.uint32)

_BEGINS, _ENDS = (np.arange(len(PLACES)) & bit > 0 for bit in (BEGINS, ENDS))
# By the bits that an atom must have, the places that lack one of them.
_BARRED = _BEGINS[:, None] & ~_BEGINS | _ENDS[:, None] & ~_ENDS
_FORBIDDEN = np.float32(-1e9)


@dataclass(frozen=True)
class WordChain(WordsLayer):
    """A flat table has no weights for the place before; Viterbi then only keeps the path legal."""

    table: Table

    def run(self, analysis: Analysis) -> Answers:
        path, left = self._chains(analysis)
        if len(left.rows):
            path[left.rows] = viterbi(left.emit, self._transition, Steps(left.lengths))
        return {"place": Labels(PLACES, path)}

    def _chains(self, analysis: Analysis) -> tuple[Ints, Stretches]:
        """The places that the gate settles, -1 for the others, and the chains of those."""
        atoms, batch, begins = analysis.frame(AtomFrame), analysis.batch, must_begin(analysis)
        musts = begins * BEGINS + following(begins) * ENDS
        scores, settled = self.table.screened(atoms.rows())
        middle, begin, end, single = scores.T
        begins = np.maximum(begin, single) > np.maximum(middle, end)
        ends = np.maximum(end, single) > np.maximum(middle, begin)
        places = begins * BEGINS + ends * ENDS
        settled &= places & musts == musts
        # Neighbours that disagree about the cut between them are both left to the chain.
        clash = settled & following(settled) & (ends != following(begins))
        settled &= ~clash
        settled[1:] &= ~clash[:-1]
        path = np.where(settled, places, -1)
        left = stretches(scores, path, batch.first, self._steps)
        np.putmask(left.emit, _BARRED.take(musts.take(left.rows), axis=0), _FORBIDDEN)
        return path, left

    @lazy
    def _transition(self) -> Floats:
        legal = _ENDS[:, None] == _BEGINS
        weights = np.where(legal, self.table.lookup(TRANSITION_KEYS), _FORBIDDEN)
        return weights[None].astype(np.float32)

    @lazy
    def _steps(self) -> Floats:
        return bordered(self._transition)

    def explain(self, analysis: Analysis, items: Sequence[int]) -> Iterator[dict[str, Decision]]:
        rows, path = analysis.frame(AtomFrame).rows(), self.run(analysis)["place"].ids
        left = self._chains(analysis)[1]
        found = chain_decisions(self.table, rows, left, self._transition, path, items)
        return ({"place": decision} for decision in found)

    def summaries(self) -> list[Summary]:
        return self.table.summaries(self.name)

    def dump(self) -> Dump:
        return self.table.dump()

    @classmethod
    def restore(cls, section: Section) -> Self:
        table = Table.restore(section, Rows, [AtomFrame], labelled=True)
        section.require(table.labels == PLACES, "labels")
        return cls(table)
