"""A whole layer in one file: it calls a word long or short."""

from dataclasses import dataclass

import numpy as np

from maxent_tag.archive import Dump
from maxent_tag.core.accounts import Decision, Summary
from maxent_tag.corpus.batch import Labels
from maxent_tag.layers.base import Layer

SIZES = ("short", "long")


@dataclass(frozen=True)
class SizeLayer(Layer):
    name, fills, needs = "size", ("size",), ("pos",)
    least: int

    def run(self, analysis):
        is_long = analysis.batch.end - analysis.batch.start >= self.least
        return {"size": Labels(SIZES, is_long.astype(int))}

    def explain(self, analysis, items):
        for chosen in analysis.answers["size"].ids[items].tolist():
            yield {"size": Decision(SIZES, ["length"], np.eye(2)[[chosen]], chosen)}

    def summaries(self):
        return [Summary(self.name, SIZES, ["length"], 1, {"least": self.least})]

    def dump(self):
        return Dump({"least": self.least}, {})

    @classmethod
    def restore(cls, section):
        return cls(section.field("least", int))
