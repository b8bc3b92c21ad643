"""The last step of the build: leaving out faint weights, rounding others, and calibrating names."""

from dataclasses import replace

import numpy as np

from maxent_tag.arrays import Ints
from maxent_tag.features.index import KeyIndex
from maxent_tag.layers.packing import PALETTE
from maxent_tag.layers.table import Table
from maxent_tag.model.model import Model

# Chosen on the development sets: how many contexts stay, and the least weight in nats. An index
# takes twice the memory past each power of two. The contexts with the widest spread of weights
# stay. Spreads and weights count by the square root of a context's frequency, which its rank tells
# by Zipf's law, so the least weight is that of the rarest.
THRESHOLDS = {
    "pos": (520_000, 0.2),
    "names": (260_000, 0.15),
    "relations": (130_000, 0.2),
    "edges": (520_000, 0.2),
    "phrases": (520_000, 0.13),
    "clauses": (260_000, 0.15),
    "role": (65_000, 0.1),
    "gate": (130_000, 0.25),
}
# The commonest contexts stay, if only as zeros: adapting takes an unknown one to be rare.
COMMON_SHARE = 0.05
# Names are too sure as fitted, since training never shows them a wrong cut.
NAMES_SCALE = 0.85
LARGE_TEMPLATE = 1 << 15
# The first rows may weigh the steps between labels, where a shift does matter.
_STEPS = 100
_VALUES, _ROUNDS = np.arange(-127, 128), 20


def slimmed(model: Model) -> Model:
    for name in ("pos", "names", "role"):
        layer = model.layers[name]
        model = model.with_layer(replace(layer, table=_slimmed(layer.table, *THRESHOLDS[name])))
    names = model.layers["names"]
    calibrated = replace(names.table, scale=names.table.scale * NAMES_SCALE)
    model = model.with_layer(replace(names, table=calibrated))
    phrases = model.layers["constituents"]
    parts = ("edges", "phrases", "clauses")
    tables = {name: _slimmed(getattr(phrases, name), *THRESHOLDS[name]) for name in parts}
    model = model.with_layer(replace(phrases, **tables))
    syntax = model.layers["syntax"]
    relations = _slimmed(syntax.relations, *THRESHOLDS["relations"])
    passes = tuple(map(_rounded, syntax.passes))
    return model.with_layer(replace(syntax, relations=relations, passes=passes))


def _slimmed(table: Table, count: int, size: float) -> Table:
    if gate := table.gate:
        table = replace(table, gate=gate._replace(table=_slimmed(gate.table, *THRESHOLDS["gate"])))
    own = table.weights[:, : table.width].astype(np.int16)
    # A shift of all labels changes no probability, and this one leaves most weights near zero.
    own[_STEPS:] -= np.median(own[_STEPS:], axis=1, keepdims=True).astype(np.int16)
    worth = table.scale * np.sqrt(len(own) / np.arange(1, len(own) + 1, dtype=np.float32))
    spread, kept = np.ptp(own, axis=1) * worth, np.zeros(len(own), bool)
    spread[: int(COMMON_SHARE * len(own))] = spread[-1] = np.inf
    kept[(-spread).argsort(kind="stable")[:count]] = True
    weights = table.weights[kept]
    weights[:, : table.width] = own[kept].clip(-127, 127)
    weights[np.abs(weights) * worth[kept, None] < size] = 0
    return replace(table, index=KeyIndex(table.index.keys[kept[:-1]]), weights=weights)


def _rounded(table: Table) -> Table:
    """Each large template's weights as the nearest of a few values, which halves their bytes."""
    weights = table.weights.copy()
    for part in table.index.parts:
        if part.stop - part.start >= LARGE_TEMPLATE:
            places = weights[part].astype(np.intp) - _VALUES[0]
            nearest = _nearest_levels(np.bincount(places.ravel(), minlength=len(_VALUES)))
            weights[part] = nearest.take(places)
    return replace(table, weights=weights)


def _nearest_levels(counts: Ints) -> Ints:
    """For each of _VALUES, its level, by Lloyd's method. Zero stays zero.

    A large weight belongs to a common feature, so it counts for more.
    """
    mass = counts * (1.0 + np.abs(_VALUES))
    shares = np.cumsum(np.cbrt(mass)) / np.cbrt(mass).sum()
    levels = _VALUES[shares.searchsorted((np.arange(PALETTE) + 0.5) / PALETTE)]
    for _ in range(_ROUNDS):
        levels[np.abs(levels).argmin()] = 0
        own = np.abs(_VALUES[:, None] - levels).argmin(axis=1)
        nearest, total = levels[own], np.bincount(own, mass, PALETTE)
        means = np.bincount(own, mass * _VALUES, PALETTE) / total.clip(1)
        levels = np.where(total > 0, np.rint(means), levels).astype(np.intp)
    return nearest
