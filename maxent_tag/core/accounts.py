"""What a fitted model can say for itself: a summary for `info`, a decision for `explain`."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from maxent_tag.arrays import Floats


class Summary(NamedTuple):
    """One maxent model of a layer, as `info` shows it.

    weights: how many are not zero.
    training: the settings that it was fitted with, and why the optimiser stopped.
    strongest: (feature, label, λ), for models that store their features' names.
    """

    name: str
    labels: Sequence[str]
    templates: Sequence[str]
    weights: int
    training: Mapping[str, Any]
    strongest: Sequence[tuple[str, str, float]] = ()


class Decision(NamedTuple):
    """One choice among `labels`. The softmax of the summed `weights` is its probabilities.

    weights: (features, labels) λ · f for each feature that fired.
    chosen: the label given, which a decoder may prefer to the likeliest.
    """

    labels: Sequence[str]
    features: Sequence[str]
    weights: Floats
    chosen: int
