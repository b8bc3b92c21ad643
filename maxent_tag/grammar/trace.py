"""What the rules did to a text, recorded only while `explain` asks.

Call a group of rules through `fired`, and a mender of trees through `mended`. `explain` then gives
the function's name, and the first line of its docstring as the reason: write that line for readers.
`stage` keeps the words as a stage leaves them, so a change that no rule claims is still told.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

import numpy as np

from maxent_tag.arrays import Bools, Ints
from maxent_tag.corpus.batch import Batch
from maxent_tag.grammar.masks import Rules, Tree, Words

Draft = TypeVar("Draft", bound=Tree)


class Claim(NamedTuple):
    """values: what a rule gave to the words that it spoke of, by the offset where each begins."""

    rule: str
    reason: str
    values: dict[int, int]


class Stage(NamedTuple):
    """batch: as the stage left it. claims: in order, so a later one overrides an earlier one."""

    name: str
    batch: Batch
    claims: list[Claim]


class Trace(NamedTuple):
    """claims: those since the last stage. analyses: what the model's layers worked from."""

    stages: list[Stage]
    claims: list[Claim]
    analyses: list[Any]


_TRACE: ContextVar[Trace | None] = ContextVar("trace", default=None)


@contextmanager
def recorded() -> Iterator[Trace]:
    token = _TRACE.set(trace := Trace([], [], []))
    try:
        yield trace
    finally:
        _TRACE.reset(token)


def stage(name: str, batch: Batch) -> Batch:
    if trace := _TRACE.get():
        trace.stages.append(Stage(name, batch, trace.claims.copy()))
        trace.claims.clear()
    return batch


def keep_analysis(analysis: object) -> None:
    if trace := _TRACE.get():
        trace.analyses.append(analysis)


def fired(group: Callable[..., Rules], words: Words, *more: Any) -> Rules:
    """`group(words, *more)`"""
    rules = group(words, *more)
    if trace := _TRACE.get():
        trace.claims.extend(_claim(group, words, *rule) for rule in rules)
    return rules


def mended(mend: Callable[[Draft], None], tree: Draft) -> None:
    """`mend(tree)`"""
    if not (trace := _TRACE.get()):
        return mend(tree)
    head, relation = tree.head.copy(), np.array(tree.relation.strings(), object)
    mend(tree)
    moved = (tree.head != head) | (np.array(tree.relation.strings(), object) != relation)
    return trace.claims.append(_claim(mend, tree, moved, tree.head))


def _claim(rule: Callable[..., Any], words: Words, among: Bools, value: int | Ints) -> Claim:
    name = rule.__name__.strip("_").replace("_", " ")
    reason = (rule.__doc__ or "").partition("\n")[0]
    start, values = words.batch.start[among], np.broadcast_to(value, len(among))[among]
    return Claim(name, reason, dict(zip(start.tolist(), values.tolist(), strict=True)))
