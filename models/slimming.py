"""The last step of the build: leaving out faint weights, and calibrating the names."""

from dataclasses import replace

import numpy as np

from maxent_tag.features.index import KeyIndex
from maxent_tag.layers.table import Table
from maxent_tag.model.model import Model

# In nats, chosen on the development sets. A context goes if its weights spread less than the first
# figure, and a weight goes if it is smaller than the second.
BARS = {
    "words": (0.2, 0.0),
    "pos": (0.3, 0.03),
    "names": (0.25, 0.04),
    "relations": (0.35, 0.03),
}
# The commonest contexts stay, if only as zeros: adapting takes an unknown one to be rare.
COMMON_SHARE = 0.05
# Names are too sure as fitted, since training never shows them a wrong cut.
NAMES_SCALE = 0.85


def slimmed(model: Model) -> Model:
    for name in ("words", "pos", "names"):
        layer = model.layers[name]
        model = model.with_layer(replace(layer, table=_slimmed(layer.table, *BARS[name])))
    names = model.layers["names"]
    calibrated = replace(names.table, scale=names.table.scale * NAMES_SCALE)
    model = model.with_layer(replace(names, table=calibrated))
    syntax = model.layers["syntax"]
    relations = _slimmed(syntax.relations, *BARS["relations"])
    return model.with_layer(replace(syntax, relations=relations))


def _slimmed(table: Table, spread: float, size: float) -> Table:
    own = table.weights[:, : table.width].astype(np.int16)
    kept = np.ptp(own, axis=1) * table.scale >= spread
    kept[: int(COMMON_SHARE * len(kept))] = kept[-1] = True
    weights = table.weights[kept]
    weights[np.abs(weights) * np.float32(table.scale) < size] = 0
    return replace(table, index=KeyIndex(table.index.keys[kept[:-1]]), weights=weights)
