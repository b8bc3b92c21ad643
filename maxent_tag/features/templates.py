"""Templates such as `word[-1] & pos[0]`: one declaration for training, tagging and explaining.

In brackets is a path from the item being decided: offsets and links, as in `[head.left+1]`.
A name with no brackets describes the decision itself, as `distance` does an arc.
"""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Keys, lazy
from maxent_tag.features.frame import Frame, Path, Rows, attribute, link
from maxent_tag.features.routes import Routes

BIAS = "bias"
# Below this many rows, a call costs more than the additions that it would save.
_FEW_ROWS = 600
# And below this many rows and items, more than the copies that `Routes` makes.
_ONE_SENTENCE = 300

_TERM = re.compile(r"([a-z_0-9]+)(?:\[((?:[a-z_]+|[+-]?[0-9])(?:\.[a-z_]+|[+-][0-9]){0,5})\])?")
_STEP = re.compile(r"[a-z_]+|-?[0-9]")


def constant(text: str) -> np.uint32:
    """An odd number that depends on the text alone. Saved models rely on it."""
    mixed = (zlib.crc32(text.encode()) + 1) * 0x9E3779B97F4A7C15 % (1 << 64)
    return np.uint32((mixed ^ mixed >> 31) * 0xBF58476D1CE4E5B9 % (1 << 64) >> 32 | 1)


class Term(NamedTuple):
    text: str
    name: str
    path: Path | None
    factor: np.uint32


@cache
def _term(text: str) -> Term:
    match = _TERM.fullmatch(text)
    if not match:
        raise ValueError(f"{text!r} is not a term of a template")
    path: list[str] = []
    for step in _STEP.findall(match[2] or ""):
        is_offset = step[-1].isdigit()
        path += ["next"] * int(step) + ["previous"] * -int(step) if is_offset else [step]
    return Term(text, match[1], tuple(path) if match[2] else None, constant(text))


def lines(text: str) -> tuple[str, ...]:
    """Templates written one to a line."""
    return tuple(filter(None, map(str.strip, text.splitlines())))


class Templates:
    """A template's key is its own constant plus Σ value · the term's constant, modulo 2³²."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = tuple(texts)
        self._terms = [[_term(t) for t in text.split(" & ") if t != BIAS] for text in texts]
        self._salts = np.array([constant(f"{text};") for text in texts], np.uint32)[:, None]
        by_path: dict[Path | None, list[Term]] = {}
        for term in dict.fromkeys(term for terms in self._terms for term in terms):
            by_path.setdefault(term.path, []).append(term)
        self._places = [(path, [term.name for term in own]) for path, own in by_path.items()]
        self._distinct = [term for own in by_path.values() for term in own]
        self._factors = np.array([term.factor for term in self._distinct], np.uint32)[:, None]
        number = {term: place for place, term in enumerate(self._distinct)}
        self._parts = [[number[term] for term in terms] for terms in self._terms]
        # (terms, templates), where -1 fills up the shorter templates.
        self._grid = np.array([*zip_longest(*self._parts, fillvalue=-1)] or [(-1,) * len(texts)])
        self._pairs = self._share_openings()

    def _share_openings(self) -> list[tuple[int, int]]:
        """Where templates open with the same two parts, add those once, as a new part."""
        pairs: list[tuple[int, int]] = []
        while openings := Counter((p[0], p[1]) for p in self._parts if len(p) > 1).most_common(1):
            ((pair, count),) = openings
            if count == 1:
                break
            for parts in self._parts:
                if tuple(parts[:2]) == pair:
                    parts[:2] = [len(self._distinct) + len(pairs)]
            pairs.append(pair)
        return pairs

    def __reduce__(self) -> tuple[type, tuple[tuple[str, ...]]]:
        return Templates, (self.texts,)

    @lazy
    def _routes_of(self) -> Callable[[type], Routes]:
        return cache(partial(Routes, self._places))

    def __len__(self) -> int:
        return len(self.texts)

    def check(self, rows: type[Rows], frames: Sequence[type[Frame]]) -> None:
        """Raise ValueError unless these classes declare every name that the templates use."""

        def declared(name: str, kind: type, owners: Sequence[type]) -> bool:
            return any(isinstance(getattr(owner, name, None), kind) for owner in owners)

        for text, name, path, _ in self._distinct:
            known = declared(name, attribute, [rows] if path is None else frames) and all(
                declared(step, link, frames if depth else [rows, *frames])
                for depth, step in enumerate(path or ())
            )
            if not known:
                raise ValueError(f"this version has no feature {text}")

    def keys(self, rows: Rows) -> Keys:
        """(templates, rows)"""
        return next(self.key_groups(rows, len(self)))[1]

    def key_groups(self, rows: Rows, size: int) -> Iterator[tuple[slice, Keys]]:
        """The keys of `size` templates at a time, so that they are used while in the cache."""
        terms = np.empty((len(self._distinct) + 1, len(rows)), np.uint32)
        if max(len(rows), len(rows.frame.batch)) < _ONE_SENTENCE:
            self._routes_of(type(rows)).gather(rows, terms[:-1])
        else:
            rows.gather(self._places, terms)
        terms[:-1] *= self._factors
        terms[-1] = 0
        groups = (slice(low, low + size) for low in range(0, len(self), size))
        if len(rows) < _FEW_ROWS:
            for group in groups:
                keys = np.add.reduce(terms.take(self._grid[:, group], 0), 0, np.uint32)
                yield group, keys + self._salts[group]
            return
        sums = [*terms[:-1]]
        for first, second in self._pairs:
            sums.append(sums[first] + sums[second])
        for group in groups:
            keys = np.empty((len(self._parts[group]), len(rows)), np.uint32)
            for key, parts, salt in zip(keys, self._parts[group], self._salts[group], strict=True):
                np.add(sums[parts[0]] if parts else terms[-1], salt, out=key)
                for part in parts[1:]:
                    key += sums[part]
            yield group, keys

    def describe(self, rows: Rows, row: int) -> list[str]:
        """Each template with its values in one row: word[-1]=改进 & pos[0]=NOUN."""
        return [
            " & ".join(f"{text}={rows.show(name, path, row)}" for text, name, path, _ in terms)
            or BIAS
            for terms in self._terms
        ]
