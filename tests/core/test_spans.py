"""The semi-Markov model against enumeration."""

from itertools import product

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.special import logsumexp

from maxent_tag.core.blocks import AutomatonBlock, SpanBlock
from maxent_tag.core.objective import total
from maxent_tag.core.spans import Automaton, Lattice, marginals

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
    check_gradient(block, rng)


def check_gradient(block, rng):
    weights = rng.normal(size=(4, LABELS + 1))
    loss, errors = block.errors(weights)
    steps = 1e-6 * np.eye(weights.size).reshape(-1, *weights.shape)
    slopes = [(block.errors(weights + step)[0] - loss) / 1e-6 for step in steps]
    assert total(errors).ravel() == pytest.approx(slopes, abs=1e-4)


STATES, KINDS = 3, 2


def automaton_case(seed):
    """Two sequences of the same spans, the second after the first."""
    rng = np.random.default_rng(seed)
    spans = offered(rng, False)
    automaton = Automaton(rng.integers(STATES, size=(KINDS, LABELS, STATES)))
    start, end = np.array(spans * 2).T + SIZE * (sequence := np.repeat([0, 1], len(spans)))
    kinds = np.tile(rng.integers(KINDS, size=len(spans)), 2)
    return rng, spans, automaton, kinds, Lattice(start, end, sequence=sequence)


@pytest.mark.parametrize("seed", range(6))
def test_marginals_through_states_match_enumeration(seed):
    rng, spans, automaton, kinds, lattice = automaton_case(seed)
    scores = rng.normal(-1, 3, (len(spans), LABELS)) + (300 if seed == 0 else 0)
    weights, paths, totals = rng.normal(size=automaton.following.shape), [], []
    for path in cuttings(spans, False):
        for labels in product(range(LABELS), repeat=len(path)):
            state, moves = 0, []
            for span, label in zip(path, labels, strict=True):
                moves.append((span, label, state))
                state = automaton.following[kinds[span], label, state]
            paths.append(tuple(np.array(moves).T))
            totals.append(sum(scores[s, y] + weights[kinds[s], y, q] for s, y, q in moves))
    expected = np.zeros((len(spans), LABELS, STATES))
    for path, p in zip(paths, np.exp(totals - logsumexp(totals)), strict=True):
        expected[path] += p
    found, log_z = automaton.marginals(np.tile(scores, (2, 1)), kinds, weights, lattice)
    assert log_z == pytest.approx([logsumexp(totals)] * 2)
    assert found == pytest.approx(np.tile(expected, (2, 1, 1)), abs=1e-9)


def test_the_gradient_through_states_is_the_slope_of_the_loss():
    rng, spans, automaton, kinds, lattice = automaton_case(1)
    path = np.array(list(cuttings(spans, False))[-1])
    taken, gold = np.append(path, path + len(spans)), np.full(len(kinds), -1)
    gold[taken], states = rng.integers(LABELS, size=len(taken)), np.zeros(len(kinds), int)
    places = np.tile(np.arange(len(path)), 2)
    states[taken] = automaton.states_before(gold[taken], kinds[taken], places)
    contexts, moves = (csr_array(rng.random((rows, 4))) for rows in (len(kinds), KINDS * STATES))
    block = AutomatonBlock(contexts, gold, lattice, automaton, kinds, states, moves)
    check_gradient(block, rng)
    assert block.errors(np.zeros((4, LABELS + 1)))[0] > 0
