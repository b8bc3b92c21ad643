"""The objective and the four optimisers, against slow and obvious oracles."""

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.sparse import csr_array, eye_array, kron
from scipy.special import softmax

from maxent_tag.core.adagrad import descend
from maxent_tag.core.blocks import ChainBlock, ChoiceBlock, LabelBlock, LocalShards
from maxent_tag.core.objective import Objective
from maxent_tag.core.settings import Settings, Trace
from maxent_tag.core.trainer import optimise
from maxent_tag.errors import DataError, SettingError

ROWS, CONTEXTS, LABELS = 60, 12, 3
LAYOUTS = ["labels", "weighted", "choices", "chain", "chain with step features"]


def make_block(layout, constant_total=False, seed=0):
    """A random block, and weights of zero to go with it. The last six contexts are transitions."""
    rng = np.random.default_rng(seed)
    values = np.zeros((ROWS, CONTEXTS))
    if constant_total:
        values[:, :6] = rng.permuted(np.tile([1, 1, 0, 0, 0, 0], (ROWS, 1)), axis=1)
    else:
        values[:, :6] = rng.choice([0, 0, 0.5, 1, 2], (ROWS, 6))
    contexts, gold = csr_array(values), rng.integers(LABELS, size=ROWS)
    runs, zeros = np.tile([1, 2, 3, 4], ROWS // 10), np.zeros((CONTEXTS, LABELS))
    if layout == "labels":
        return LabelBlock(contexts, gold), zeros
    if layout == "weighted":
        return LabelBlock(contexts, gold, rng.random(ROWS) * 2), zeros
    if layout == "choices":
        return ChoiceBlock(contexts, rng.integers(runs), runs), zeros[:, :1].copy()
    steps = [[0, 0, 1, 0]] if layout == "chain" else rng.integers(2, size=(ROWS, 4)) * [0, 0, 1, 1]
    transitions = csr_array(kron(csr_array(steps), eye_array(LABELS)))
    return ChainBlock(contexts, gold, runs, transitions), zeros


def fitted(blocks, mean, **settings):
    trace = Trace(Settings(**{"iterations": 3000, "tolerance": 1e-13, **settings}))
    return optimise(LocalShards(blocks), mean, trace), trace


@pytest.mark.parametrize("layout", LAYOUTS)
def test_gradient_matches_finite_differences(layout):
    block, zeros = make_block(layout)
    rng = np.random.default_rng(1)
    objective = Objective(LocalShards([block]), rng.normal(size=zeros.shape), l2=0.3)
    x = rng.normal(size=len(objective.free))
    nudges = 1e-5 * np.eye(len(x))
    slopes = [(objective(x + nudge)[0] - objective(x - nudge)[0]) / 2e-5 for nudge in nudges]
    assert objective(x)[1] == pytest.approx(slopes, abs=1e-5)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("dtype", "error"), [(np.float64, 1e-4), (np.float32, 5e-3)])
def test_lbfgs_matches_scipy(layout, dtype, error):
    block, zeros = make_block(layout)
    objective = Objective(LocalShards([block]), zeros, l2=0.5)
    best = minimize(objective, objective.origin(), jac=True, method="L-BFGS-B", tol=1e-14)
    weights, trace = fitted([block], zeros.astype(dtype), l2=0.5)
    assert weights == pytest.approx(objective.weights(best.x), abs=error)
    assert trace.reason.startswith("converged")


def test_owlqn_matches_scipy_on_split_weights():
    block, zeros = make_block("labels")
    objective = Objective(LocalShards([block]), zeros, l2=0.1)
    size = len(objective.free)

    def split(parts):
        value, gradient = objective(parts[:size] - parts[size:])
        return value + 1.5 * parts.sum(), np.r_[gradient, -gradient] + 1.5

    best = minimize(split, np.zeros(2 * size), jac=True, bounds=[(0, None)] * 2 * size, tol=1e-14)
    weights, _ = fitted([block], zeros, l2=0.1, l1=1.5)
    assert weights == pytest.approx(objective.weights(best.x[:size] - best.x[size:]), abs=1e-4)
    assert 0 < np.count_nonzero(weights) < size


@pytest.mark.parametrize("layout", ["labels", "weighted", "choices"])
@pytest.mark.parametrize("constant_total", [True, False])
@pytest.mark.parametrize("algorithm", ["iis", "gis"])
def test_scaling_reaches_the_optimum_and_never_goes_back(layout, constant_total, algorithm):
    blocks = [make_block(layout, constant_total, seed)[0] for seed in range(2)]
    mean = np.random.default_rng(2).normal(0, 0.3, make_block(layout)[1].shape)
    weights, trace = fitted(blocks, mean, algorithm=algorithm, l2=4.0)
    assert weights == pytest.approx(fitted(blocks, mean, l2=4.0)[0], abs=1e-3)
    assert np.diff(trace.values).max() < 0
    assert trace.reason.startswith("converged")


@pytest.mark.parametrize("algorithm", ["iis", "gis"])
@pytest.mark.parametrize("gap", [0.1, 1e-4])
def test_scaling_stops_as_soon_as_the_constraints_hold(algorithm, gap):
    block, zeros = make_block("labels", constant_total=True)
    values = block.contexts.toarray()
    observed = values.T @ np.eye(LABELS)[block.gold]

    def widest(weights):
        gaps = observed - values.T @ softmax(values @ weights, axis=1) - weights
        return np.abs(gaps / np.sqrt(1 + observed)).max()

    weights, trace = fitted([block], zeros, algorithm=algorithm, gap=gap)
    sooner, _ = fitted([block], zeros, algorithm=algorithm, iterations=len(trace.values) - 1)
    assert widest(weights) <= gap < widest(sooner)


@pytest.mark.parametrize("algorithm", ["iis", "gis"])
def test_the_unit_of_a_feature_does_not_change_an_update(algorithm):
    block, zeros = make_block("labels")
    units = 4.0 ** np.arange(-3, CONTEXTS - 3)
    rescaled = LabelBlock(csr_array(block.contexts.toarray() * units), block.gold)
    plain, other = (
        fitted([b], zeros, algorithm=algorithm, l2=0, iterations=3)[0] for b in (block, rescaled)
    )
    assert other * units[:, None] == pytest.approx(plain)


def test_one_iis_step_by_hand():
    # Context 0 is alone in two rows (f# = 1) and beside context 1 in two more (f# = 2); p = 1/2.
    # With u = exp(δ): context 0 needs u + u² = observed, and context 1 needs u² = observed.
    block = LabelBlock(csr_array([[1.0, 0], [1, 0], [1, 1], [1, 1]]), np.array([0, 0, 0, 1]))
    weights, _ = fitted([block], np.zeros((2, 2)), algorithm="iis", l2=0, iterations=1)
    by_hand = np.log([[(13**0.5 - 1) / 2, (5**0.5 - 1) / 2], [1, 1]])
    assert weights == pytest.approx(by_hand, abs=1e-3)


@pytest.mark.parametrize("algorithm", ["iis", "gis"])
def test_a_step_with_constant_totals_is_the_closed_form(algorithm):
    block, zeros = make_block("labels", constant_total=True)
    values = block.contexts.toarray()[:, :6]
    observed, expected = values.T @ np.eye(LABELS)[block.gold], values.sum(0)[:, None] / LABELS
    weights, _ = fitted([block], zeros, algorithm=algorithm, l2=0, iterations=1)
    assert weights[:6] == pytest.approx(np.log(observed / expected) / 2, abs=1e-3)


@pytest.mark.parametrize("algorithm", ["lbfgs", "iis", "gis"])
def test_with_no_prior_expected_counts_meet_observed_counts(algorithm):
    block, zeros = make_block("labels")
    values = block.contexts.toarray()
    weights, _ = fitted([block], zeros, algorithm=algorithm, l2=0)
    expected = values.T @ softmax(values @ weights, axis=1)
    assert expected == pytest.approx(values.T @ np.eye(LABELS)[block.gold], abs=1e-3)


@pytest.mark.parametrize("algorithm", ["lbfgs", "iis", "gis"])
def test_separable_data_with_no_prior_keeps_finite_weights(algorithm):
    block = LabelBlock(csr_array([[900, 0.001], [0.002, 750], [1, 0]]), np.array([0, 1, 0]))
    weights, _ = fitted([block], np.zeros((2, 2)), algorithm=algorithm, l2=0, iterations=50)
    assert np.isfinite(weights).all()
    assert (block.contexts @ weights).argmax(axis=1).tolist() == [0, 1, 0]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_adagrad_approaches_the_optimum(layout):
    blocks = [make_block(layout, seed=seed)[0] for seed in range(3)]
    mean = np.full_like(make_block(layout)[1], 0.1)
    trace = Trace(Settings("adagrad", l2=2.0, l1=0.2, iterations=150, rate=0.3))
    weights = descend(lambda: blocks, mean, trace)
    assert weights == pytest.approx(fitted(blocks, mean, l2=2.0, l1=0.2)[0], abs=0.03)


def test_threads_change_nothing():
    blocks = [make_block("chain", seed=seed)[0] for seed in range(4)]
    zeros = make_block("chain")[1]
    alone, shared = (
        optimise(LocalShards(blocks, jobs), zeros, Trace(Settings())) for jobs in (1, 3)
    )
    assert np.array_equal(alone, shared)


@pytest.mark.parametrize("algorithm", ["iis", "gis"])
def test_scaling_says_what_it_cannot_do(algorithm):
    with pytest.raises(SettingError, match="L1"):
        Settings(algorithm, l1=1)
    chain, zeros = make_block("chain")
    with pytest.raises(SettingError, match="chain"):
        fitted([chain], zeros, algorithm=algorithm)
    with pytest.raises(DataError, match="negative"):
        fitted([LabelBlock(-chain.contexts, chain.gold)], zeros, algorithm=algorithm)
