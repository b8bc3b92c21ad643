"""The semi-Markov model against enumeration."""

from itertools import product

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.special import logsumexp

from maxent_tag.core.blocks import SpanBlock
from maxent_tag.core.objective import total
from maxent_tag.core.spans import Lattice, marginals

SIZE, LABELS = 7, 2


def offered(rng, gaps):
    spans = [(low, high) for low in range(SIZE) for high in range(low + 1, min(low + 4, SIZE + 1))]
    return [one for one in spans if rng.random() < 0.3 or (one[1] - one[0] == 1 and not gaps)]


def cuttings(spans, gaps, at=0):
    """Each as the numbers of its spans."""
    if at == SIZE:
        yield []
        return
    if gaps:
        yield from cuttings(spans, gaps, at + 1)
    for number, (start, end) in enumerate(spans):
        if start == at:
            yield from ([number, *rest] for rest in cuttings(spans, gaps, end))


def lattice_of(spans, gaps):
    return Lattice(*np.array(spans).T, gaps=gaps)


@pytest.mark.parametrize("gaps", [False, True])
@pytest.mark.parametrize("seed", range(15))
def test_marginals_match_enumeration(seed, gaps):
    rng = np.random.default_rng(seed)
    spans = offered(rng, gaps)
    scores = rng.normal(-1, 3, (len(spans), LABELS)) * (100 if seed == 0 else 1)
    paths = [
        (np.array(path, int), np.array(labels, int))
        for path in cuttings(spans, gaps)
        for labels in product(range(LABELS), repeat=len(path))
    ]
    totals = np.array([scores[path].sum() for path in paths])
    expected = np.zeros_like(scores)
    for path, p in zip(paths, np.exp(totals - logsumexp(totals)), strict=True):
        expected[path] += p
    found, log_z = marginals(scores, lattice_of(spans, gaps))
    assert log_z.sum() == pytest.approx(logsumexp(totals))
    assert found == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("gaps", [False, True])
@pytest.mark.parametrize("seed", range(15))
def test_the_best_path_matches_enumeration_even_with_ties(seed, gaps):
    rng = np.random.default_rng(seed)
    spans = offered(rng, gaps)
    gains = rng.integers(-2, 3, len(spans)).astype(float)
    chosen = lattice_of(spans, gaps).best(gains).nonzero()[0].tolist()
    paths = list(cuttings(spans, gaps))
    assert chosen in paths
    assert gains[chosen].sum() == max(gains[path].sum() for path in paths)


@pytest.mark.parametrize("gaps", [False, True])
def test_the_gradient_is_the_slope_of_the_loss(gaps):
    rng = np.random.default_rng(3)
    spans = offered(rng, gaps)
    gold = np.full(len(spans), -1)
    path = list(cuttings(spans, gaps))[-1]
    gold[path] = rng.integers(LABELS, size=len(path))
    block = SpanBlock(csr_array(rng.random((len(spans), 4))), gold, lattice_of(spans, gaps))
    weights = rng.normal(size=(4, LABELS + 1))
    loss, errors = block.errors(weights)
    steps = 1e-6 * np.eye(weights.size).reshape(-1, *weights.shape)
    slopes = [(block.errors(weights + step)[0] - loss) / 1e-6 for step in steps]
    assert total(errors).ravel() == pytest.approx(slopes, abs=1e-4)
