"""How far each weight may move when a table is adapted.

A feature that the first corpus had often is already well measured, and moving it would change
sentences of every kind. So its prior is narrow, and corrections go to rare and new features.
"""

import numpy as np

from maxent_tag.arrays import Floats
from maxent_tag.features.index import HashedIndex
from maxent_tag.layers.table import Table

# A context this far down the list, from commonest to rarest, is twice as stiff as a new one.
_COMMON_SHARE = 0.05


def leeway(start: Table | None, size: int) -> Floats:
    """(size + 1,) the σ of each context's prior, as a share of 1/√l2; last, 0 for unknown keys.

    Fitting λ/σ with feature values of σ gives these priors from the plain objective.
    """
    precision = np.ones(size + 1, np.float32)
    if start and isinstance(start.index, HashedIndex):
        # The fewer features a template has, the more often each was seen.
        parts = start.index.parts
        used = [1 + np.count_nonzero(start.weights[part]) for part in parts]
        for part, count in zip(parts, used, strict=True):
            precision[part] = (max(used) / count) ** 2
    elif start:
        # By Zipf's law, a count falls as 1 / rank.
        old = start.index.size
        precision[:old] += _COMMON_SHARE * old / np.arange(1, old + 1)
    precision[-1] = np.inf
    return precision**-0.5
