"""What column and event models share: their labels, limits, answers and stored weights."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from maxent_tag.archive import Section
from maxent_tag.arrays import Floats, Ints
from maxent_tag.corpus.batch import Labels
from maxent_tag.corpus.files import FilePath, display_name, quoted
from maxent_tag.errors import DataError

MOST_LABELS = 5_000
MOST_WEIGHTS = 500_000_000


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


def number_labels(
    paths: Sequence[FilePath], given: Sequence[str], known: tuple[str, ...], place: str
) -> tuple[tuple[str, ...], Ints]:
    """The `known` labels followed by the new ones, and each given label's index in those.

    place: where on a line the label stands, for a message.
    """
    found = Labels.from_strings(given)
    labels = tuple(dict.fromkeys(known + found.names))
    if len(labels) == 1:
        cause = f"there is only one label, {quoted(labels[0])}"
        cure = f"Give examples of two or more, with the label {place} on each line."
        raise corpus_error(paths, f"{cause}. {cure}")
    if len(labels) > MOST_LABELS:
        cause = f"there are {len(labels):,} labels, and the limit is {MOST_LABELS:,}"
        raise corpus_error(paths, f"{cause}. Check that the label is {place} on each line.")
    return labels, found.ids_in(labels)


def check_size(paths: Sequence[FilePath], contexts: int, labels: int, cutoff: int) -> None:
    if not contexts:
        raise corpus_error(paths, f"no feature occurs {cutoff} times or more. Lower --cutoff.")
    if contexts * labels > MOST_WEIGHTS:
        cause = f"{contexts:,} features and {labels:,} labels make over {MOST_WEIGHTS:,} weights"
        raise corpus_error(paths, f"{cause}. Drop rare features with --cutoff {cutoff + 1}.")


def corpus_error(paths: Sequence[FilePath], message: str) -> DataError:
    return DataError(f"{', '.join(dict.fromkeys(map(display_name, paths)))}: {message}")
