"""What an optimiser is told, and what it reports."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from maxent_tag.errors import SettingError

ALGORITHMS = ("lbfgs", "iis", "gis", "adagrad")
SCALING = ("iis", "gis")
DEFAULT_ITERATIONS = {"lbfgs": 150, "iis": 400, "gis": 400, "adagrad": 5}
DENSE_LIMIT = 1_000_000
AT_PRECISION = "converged to the precision of the arithmetic"
_WINDOW = 5

Observer: TypeAlias = Callable[[float], object]


@dataclass(frozen=True)
class Settings:
    """Minimise −Σ log p(y|x) + l2/2 · |λ − μ|² + l1 · |λ − μ|₁.

    iterations: at most this many; for AdaGrad, passes over the data.
    tolerance: L-BFGS stops when the objective falls by less than this share of itself an iteration.
    rate: AdaGrad's first step size.
    dense_limit: past this many weights, a rare context keeps only the labels it was seen with.
    intercept: the last context is spared the l2 penalty.
    gap: IIS and GIS stop when every constraint holds to this many standard deviations of its count.
    """

    algorithm: str = "lbfgs"
    l2: float = 1.0
    l1: float = 0.0
    iterations: int | None = None
    tolerance: float = 1e-7
    rate: float = 0.2
    dense_limit: int = DENSE_LIMIT
    intercept: bool = False
    gap: float = 1e-6

    def __post_init__(self) -> None:
        if self.algorithm not in ALGORITHMS:
            choices = ", ".join(ALGORITHMS)
            raise SettingError(f"unknown algorithm {self.algorithm!r}. Choose from {choices}.")
        for name, value in (("l2", self.l2), ("l1", self.l1)):
            if not 0 <= value < math.inf:
                raise SettingError(f"{name} is {value}. Give a finite number, zero or more.")
        if self.iterations is not None and self.iterations < 1:
            raise SettingError(f"iterations is {self.iterations}. Give one or more.")
        if self.l1 and self.algorithm in SCALING:
            raise SettingError(
                f"{self.algorithm.upper()} cannot fit an L1 penalty. Use lbfgs, or leave out l1."
            )

    @property
    def limit(self) -> int:
        return self.iterations or DEFAULT_ITERATIONS[self.algorithm]


@dataclass
class Trace:
    """The objective after each iteration, and why the optimiser stopped."""

    settings: Settings
    observer: Observer | None = None
    values: list[float] = field(default_factory=list)
    reason: str = ""

    def record(self, value: float, gap: float = math.inf) -> None:
        """Note an iteration. `reason` is set once it is time to stop."""
        self.values.append(value)
        if self.observer:
            self.observer(value)
        if gap <= self.settings.gap:
            self.reason = "converged"
        if len(self.values) > _WINDOW and self.settings.algorithm == "lbfgs":
            fall = (self.values[-1 - _WINDOW] - value) / _WINDOW
            if fall <= self.settings.tolerance * abs(value):
                self.reason = "converged"
        if not self.reason and len(self.values) >= self.settings.limit:
            self.reason = "reached the iteration limit"
