"""The role layer: subject, predicate, object and so on, from the tags and any tree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from maxent_tag.archive import Dump, Section
from maxent_tag.core.accounts import Decision, Summary
from maxent_tag.corpus.batch import Answers
from maxent_tag.corpus.sentence import ROLES
from maxent_tag.features.frame import Rows
from maxent_tag.features.tags import TagFrame
from maxent_tag.features.trees import RelationFrame, TreeFrame
from maxent_tag.features.words import WordFrame
from maxent_tag.layers.base import Analysis, Layer
from maxent_tag.layers.table import Table


@dataclass(frozen=True)
class RoleLayer(Layer):
    name, fills = "role", ("role",)
    table: Table
    needs: tuple[str, ...] = ("pos",)

    def _rows(self, analysis: Analysis) -> Rows:
        return analysis.frame(RelationFrame if "syntax" in self.needs else TagFrame).rows()

    def run(self, analysis: Analysis) -> Answers:
        return {"role": self.table.likeliest(self._rows(analysis))}

    def explain(self, analysis: Analysis, items: Sequence[int]) -> Iterator[dict[str, Decision]]:
        found = self.table.decisions(self._rows(analysis), analysis.answers["role"], items)
        return ({"role": decision} for decision in found)

    def summaries(self) -> list[Summary]:
        return self.table.summaries(self.name)

    def dump(self) -> Dump:
        fields, arrays = self.table.dump()
        return Dump(fields | {"needs_tree": "syntax" in self.needs}, arrays)

    @classmethod
    def restore(cls, section: Section) -> Self:
        needs_tree = section.field("needs_tree", bool)
        frames = [WordFrame, TagFrame, *([TreeFrame, RelationFrame] if needs_tree else [])]
        table = Table.restore(section, Rows, frames, labelled=True)
        section.require(table.labels == ROLES, "labels")
        return cls(table, ("syntax" if needs_tree else "pos",))
