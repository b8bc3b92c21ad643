"""What a fitted model can say for itself: a summary for `info`, a decision for `explain`."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Floats

# What a decision in a chain calls the weight of the rest of the chain.
MESSAGES = ("(the labels before)", "(the labels after)")
_OTHER_SPANS = "(the rest of the sentence, and its other cuttings)"
_TINY = 1e-12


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
    about: the text that is decided, if it is more than the word that is being explained.
    """

    labels: Sequence[str]
    features: Sequence[str]
    weights: Floats
    chosen: int
    about: str = ""

    def of_span(self, text: str, p: Floats) -> "Decision":
        """For a span that has these probabilities of being taken, with each label but the last."""
        rest = np.log(np.maximum(np.append(p, 1 - p.sum()), _TINY)) - self.weights.sum(axis=0)
        weights = np.vstack([self.weights, rest - rest[self.chosen]])
        return self._replace(features=[*self.features, _OTHER_SPANS], weights=weights, about=text)

    def in_chain(self, messages: Floats, allowed: Bools) -> "Decision":
        """With the chain's two `messages` as features, and only the labels that it allows."""
        labels = [self.labels[label] for label in np.flatnonzero(allowed).tolist()]
        messages = messages[:, allowed]
        weights = np.vstack([self.weights[:, allowed], messages - messages.mean(axis=1)[:, None]])
        chosen = int(np.count_nonzero(allowed[: self.chosen]))
        return Decision(labels, [*self.features, *MESSAGES], weights, chosen)
