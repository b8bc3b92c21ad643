"""What the layers worked from, kept only while `explain` asks."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from maxent_tag.layers.base import Analysis

_KEPT: ContextVar[list[Analysis] | None] = ContextVar("analyses", default=None)


@contextmanager
def recorded() -> Iterator[list[Analysis]]:
    analyses: list[Analysis] = []
    token = _KEPT.set(analyses)
    try:
        yield analyses
    finally:
        _KEPT.reset(token)


def keep_analysis(analysis: Analysis) -> None:
    if (analyses := _KEPT.get()) is not None:
        analyses.append(analysis)
