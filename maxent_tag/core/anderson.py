"""Anderson's acceleration of a fixed-point iteration, guarded so that the objective never rises."""

from collections.abc import Callable, Iterator
from typing import Protocol

import numpy as np

from maxent_tag.arrays import Floats
from maxent_tag.core.settings import AT_PRECISION, Trace

# A small model can afford to remember more moves, which helps when its features are correlated.
_FEWEST_MOVES, _MOST_MOVES, _ROOM = 8, 64, 100_000
_SHARES = (1.0, 0.4, 0.1)
_RIDGE = 1e-8


class Point(Protocol):
    """value: the objective at x. gaps: its downhill slope, which is zero at the fixed point."""

    x: Floats
    value: float
    gaps: Floats

    @property
    def gap(self) -> float:
        """How far the worst constraint is from being met."""

    def update(self, *, safe: bool) -> Floats:
        """A move from x. A safe one cannot raise the objective; the other is longer."""


def accelerate(visit: Callable[[Floats], Point], x: Floats, trace: Trace) -> Floats:
    """The x at which the gap closes. The first iteration is a plain, safe update."""
    point, history = visit(x), _History(x)
    update = point.update(safe=False)

    def moves() -> Iterator[Floats]:
        if history.count and (mixed := history.mixed(update, point.gaps)) @ point.gaps > 0:
            yield from (share * mixed for share in _SHARES)
        history.count = 0
        safe = point.update(safe=True)
        yield from (share * safe for share in _SHARES)

    while not trace.reason:
        for move in moves():
            if (reached := visit(point.x + move)).value < point.value:
                break
        else:
            trace.reason = "converged" if point.gap <= trace.settings.gap else AT_PRECISION
            break
        following = reached.update(safe=False)
        history.add(move, following - update, reached.gaps - point.gaps)
        point, update = reached, following
        trace.record(point.value, point.gap)
    return point.x


class _History:
    """The last few moves, and the changes that each made in the update and in the gaps."""

    def __init__(self, like: Floats) -> None:
        memory = min(max(_ROOM // (len(like) + 1), _FEWEST_MOVES), _MOST_MOVES)
        self._moves, self._updates, self._gaps = np.zeros((3, memory, len(like)), like.dtype)
        self._products = np.zeros((memory, memory))
        self._stretch = 1.0
        self.count = 0

    def add(self, move: Floats, in_update: Floats, in_gaps: Floats) -> None:
        if not (bend := abs(float(in_update @ in_gaps))):
            return
        slot = self.count % len(self._moves)
        self._moves[slot], self._updates[slot], self._gaps[slot] = move, in_update, in_gaps
        self._products[slot] = self._gaps @ in_update
        self._products[:, slot] = self._updates @ in_gaps
        self._products[slot, slot] = bend * (1 + _RIDGE)
        # How many times too short the update was along the last move.
        self._stretch = max(1.0, -float(move @ in_gaps) / bend)
        self.count += 1

    def mixed(self, update: Floats, gaps: Floats) -> Floats:
        """The move to the blend of past points whose gaps are least, and on by its update."""
        kept = slice(self.count)
        products, updates = self._products[kept, kept], self._updates[kept]
        size = np.sqrt(products.diagonal())
        solved = np.linalg.lstsq(products / size / size[:, None], updates @ gaps / size, rcond=None)
        blend = (solved[0] / size).astype(update.dtype)
        return self._stretch * (update - blend @ updates) - blend @ self._moves[kept]
