"""How far counts are from chance. Each function takes arrays, or single numbers."""

import numpy as np

from maxent_tag.arrays import Floats, Ints


def log_likelihood(here: Ints, there: Ints, size_here: int, size_there: int) -> Floats:
    """Dunning's G² = 2 Σ O ln(O / E) over the 2 × 2 table; negative where rarer `here`."""
    total, both = size_here + size_there, here + there
    observed = np.array([here, there, size_here - here, size_there - there], float)
    shares = both / total, (total - both) / total
    expected = np.array([share * size for share in shares for size in (size_here, size_there)])
    ratio = np.divide(observed, expected, out=np.ones_like(observed), where=observed > 0)
    size = (2 * (observed * np.log(ratio)).sum(axis=0)).clip(0)
    return size * np.sign(here / size_here - there / size_there) + 0.0


def log_ratio(here: Ints, there: Ints, size_here: int, size_there: int) -> Floats:
    """log₂ of the ratio of the relative frequencies. A count of 0 is taken as ½."""
    return np.log2(np.maximum(here, 0.5) / size_here / (np.maximum(there, 0.5) / size_there))


def pointwise_information(together: Ints, first: int, second: Ints, size: int) -> Floats:
    """log₂(f(x, y) N / (f(x) f(y)))."""
    return np.log2(together / first * size / second)


def log_dice(together: Ints, first: int, second: Ints) -> Floats:
    """14 + log₂(2 f(x, y) / (f(x) + f(y))), which does not depend on the size of the corpus."""
    return 14 + np.log2(2 * together / (first + second))
