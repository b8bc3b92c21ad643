"""What the column and event layers share: their answers, and weights stored as they were fitted."""

from typing import NamedTuple

import numpy as np

from maxent_tag.archive import Section
from maxent_tag.arrays import Floats, Ints


class Answers(NamedTuple):
    """chosen: (items,) each one's label. probabilities: (items, labels)"""

    chosen: Ints
    probabilities: Floats

    @property
    def confidence(self) -> Floats:
        return self.probabilities[np.arange(len(self.chosen)), self.chosen]

    def names(self, labels: tuple[str, ...]) -> list[str]:
        return list(map(labels.__getitem__, self.chosen.tolist()))


def restore_labels(section: Section) -> tuple[str, ...]:
    labels = section.strings("labels")
    section.require(1 < len(set(labels)) == len(labels), "labels")
    return labels


def restore_weights(section: Section, name: str, *shape: int) -> Floats:
    weights = section.array(name, np.float32, *shape)
    section.require(np.isfinite(weights).all(), name)
    return weights
