"""p(y|x) = exp(score) / Z, for rows of one label set and for candidate lists."""

import numpy as np

from maxent_tag.arrays import Floats, Ints, run_starts

# Far enough down to change no sum, and clear of the slow subnormal floats.
_FLOOR = -60.0


def softmax(scores: Floats) -> tuple[Floats, Floats]:
    """Probabilities (rows, labels) and log Z (rows,) of scores (rows, labels)."""
    # NumPy reduces a short last axis slowly, so the labels go first.
    shifted = np.array(scores.T, order="C")
    top = np.maximum.reduce(shifted)
    shifted -= top
    np.exp(np.maximum(shifted, _FLOOR, out=shifted), out=shifted)
    total = np.add.reduce(shifted)
    shifted /= total
    return shifted.T, top + np.log(total)


def grouped_softmax(scores: Floats, sizes: Ints) -> tuple[Floats, Floats]:
    """Probabilities (rows,) and log Z (groups,), where each group is a run of `sizes` rows."""
    starts = run_starts(sizes)
    top = np.maximum.reduceat(scores, starts)
    shifted = np.exp(np.maximum(scores - top.repeat(sizes), _FLOOR))
    total = np.add.reduceat(shifted, starts)
    return shifted / total.repeat(sizes), top + np.log(total)
