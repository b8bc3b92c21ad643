"""Runs the chosen optimiser over a layer's examples, here or on a cluster, and reports on it."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from multiprocessing.pool import ThreadPool
from typing import Any, NamedTuple, TypeVar

import numpy as np
from tqdm import tqdm

from maxent_tag.arrays import Floats, Ints, run_slices
from maxent_tag.core.adagrad import descend
from maxent_tag.core.blocks import Block, LocalShards, Shards
from maxent_tag.core.lbfgs import minimise
from maxent_tag.core.objective import Objective
from maxent_tag.core.scaling import scale
from maxent_tag.core.settings import DEFAULT_ITERATIONS, DENSE_LIMIT, SCALING, Settings, Trace
from maxent_tag.errors import SettingError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Shards depend on the data alone, so that sums, and so models, are the same for any `jobs`.
_SHARD_SIZE = 150_000
_MOST_SHARDS = 16
_SCORE_BYTES = 32_000_000
_MINIBATCH_SIZE = 3000
_FEWEST_MINIBATCHES = 100


class Dataset(NamedTuple):
    """Units, such as sentences or events, that can be made into blocks in any grouping.

    sizes: (units,) how many decisions each holds.
    block: the block of some of `units`. AdaGrad calls it afresh for each minibatch.
    """

    units: Ints
    sizes: Ints
    block: Callable[[Ints], Block]


@dataclass(frozen=True)
class Tuning:
    """A layer's defaults, for what the user leaves open.

    iterations: the limit for L-BFGS, and for IIS and GIS if it is above their own.
    passes, rate, dropout: for AdaGrad; dropout is the share of features hidden from each row.
    """

    l2: float = 1.0
    cutoff: int = 1
    iterations: int = 150
    tolerance: float = 1e-4
    passes: int = 5
    rate: float = 0.2
    dropout: float = 0.0
    dense_limit: int = DENSE_LIMIT
    intercept: bool = False
    gap: float = 0.05


class Fitted(NamedTuple):
    """Weights (contexts, labels), and the settings and outcome to store beside them."""

    weights: Floats
    training: dict[str, Any]


@dataclass
class Trainer:
    """The user's choices. None leaves a setting to each layer.

    report: takes a line about each finished fit.
    place: keeps blocks somewhere else than in this process while they are fitted.
    curves: the objective by iteration of each reported fit.
    """

    algorithm: str = "lbfgs"
    l2: float | None = None
    l1: float = 0.0
    cutoff: int | None = None
    iterations: int | None = None
    jobs: int = 1
    report: Callable[[str], object] | None = None
    place: Callable[[Iterator[Block]], AbstractContextManager[Shards]] | None = None
    curves: dict[str, list[float]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.settings(Tuning())
        if self.cutoff is not None and self.cutoff < 1:
            raise SettingError(f"cutoff is {self.cutoff}. Give one or more.")
        if self.jobs < 1:
            raise SettingError(f"jobs is {self.jobs}. Give one or more.")

    @property
    def fits_chains(self) -> bool:
        return self.algorithm not in SCALING

    def settings(self, tuning: Tuning) -> Settings:
        scaling = max(tuning.iterations, DEFAULT_ITERATIONS[SCALING[0]])
        limit = {"lbfgs": tuning.iterations, "adagrad": tuning.passes}.get(self.algorithm, scaling)
        l2 = tuning.l2 if self.l2 is None else self.l2
        iterations = limit if self.iterations is None else self.iterations
        tuned = tuning.tolerance, tuning.rate, tuning.dense_limit, tuning.intercept, tuning.gap
        return Settings(self.algorithm, l2, self.l1, iterations, *tuned)

    def fit(
        self, name: str, examples: Dataset, mean: Floats, tuning: Tuning, *, kept: bool = True
    ) -> Fitted:
        """Fit weights shaped like `mean`, the centre of the prior.

        The cut-off is the caller's to apply, since it owns the contexts. A fit that is not `kept`
        serves only for held-out predictions, and is not reported.
        """
        settings = self.settings(tuning)
        hidden = None if self.report else True
        with tqdm(
            desc=name, total=settings.limit, disable=hidden, leave=False, file=sys.stderr
        ) as bar:
            trace = Trace(settings, lambda _: bar.update())
            if not len(examples.units):
                weights, trace.reason = mean, "had nothing to learn"
            elif self.algorithm == "adagrad":
                random = np.random.default_rng(0)
                weights = descend(
                    lambda: _minibatches(examples, tuning.dropout, random), mean, trace
                )
            else:
                with self._shards(examples, mean) as shards:
                    weights = optimise(shards, mean, trace)
        if kept:
            self._announce(name, trace)
        training = {
            "algorithm": self.algorithm,
            "l2": settings.l2,
            "l1": settings.l1,
            "cutoff": self.cutoff or tuning.cutoff,
            "examples": int(examples.sizes.sum()),
            "iterations": len(trace.values),
            "stopped": trace.reason,
        }
        return Fitted(weights, training)

    def side_by_side(self, fit: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """Several fits. AdaGrad is sequential, so there each core takes a fit of its own."""
        if self.algorithm != "adagrad" or self.jobs == 1:
            return [fit(item) for item in items]
        # Unlike an executor's, these threads do not hold up an interrupted process.
        with ThreadPool(self.jobs) as pool:
            return pool.map(fit, items, chunksize=1)

    def _shards(self, examples: Dataset, mean: Floats) -> AbstractContextManager[Shards]:
        total = int(examples.sizes.sum())
        count = min(2 * (1 + total // (2 * _SHARD_SIZE)), _MOST_SHARDS)
        # With many labels, a shard's scores (rows, labels) must not dwarf the weights.
        count = max(count, total * mean[:1].nbytes // max(_SCORE_BYTES, mean.nbytes))
        parts = run_slices(examples.sizes, total // count + 1)
        blocks = (examples.block(examples.units[part]) for part in parts)
        return self.place(blocks) if self.place else nullcontext(LocalShards(blocks, self.jobs))

    def _announce(self, name: str, trace: Trace) -> None:
        self.curves[name] = trace.values
        if self.report:
            objective = f", objective {trace.values[-1]:,.2f}" if trace.values else ""
            self.report(f"{name}: {trace.reason} after {len(trace.values)} iterations{objective}")


def _minibatches(examples: Dataset, dropout: float, random: np.random.Generator) -> Iterator[Block]:
    order = random.permutation(len(examples.units))
    size = min(_MINIBATCH_SIZE, int(examples.sizes.sum()) // _FEWEST_MINIBATCHES + 1)
    for part in run_slices(examples.sizes[order], size):
        block = examples.block(examples.units[order[part]])
        if dropout:
            values = block.contexts.data
            shown = np.frombuffer(random.bytes(len(values)), np.uint8) >= round(256 * dropout)
            block.contexts.data = values * shown / values.dtype.type(1 - dropout)
        yield block


def optimise(shards: Shards, mean: Floats, trace: Trace) -> Floats:
    """The weights (contexts, labels) by L-BFGS, IIS or GIS, under a prior centred on `mean`."""
    settings = trace.settings
    objective = Objective(shards, mean, settings.l2, settings.dense_limit, settings.intercept)
    if settings.algorithm in SCALING:
        return objective.weights(scale(objective, trace))
    return objective.weights(minimise(objective, objective.origin(), objective.curvature, trace))
