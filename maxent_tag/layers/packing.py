"""A table's weights as a file holds them. Both packed forms read far faster than deflate."""

import math
from collections.abc import Sequence

import numpy as np

from maxent_tag.archive import Dump, Section
from maxent_tag.arrays import Ints

# A part of a table with no more values than this is stored in half a byte a weight.
PALETTE = 16
# Weights are stored without their zeros if there are fewer others than this for each byte.
_SPARSE = 0.4
_LONGEST_STEP, _CACHE_LINE = 255, 64
_AT_ONCE = 40_000
# (256, 2) the two places in a palette that each byte holds.
_HALVES = np.stack(np.divmod(np.arange(256), PALETTE), axis=1)


def packed(weights: Ints, parts: Sequence[slice]) -> Dump:
    """parts: runs of an even number of rows, each of which may have a palette of its own."""
    dense, filled = _in_halves(weights, parts), weights.ravel() != 0
    if np.count_nonzero(filled) >= _SPARSE * sum(array.size for array in dense.arrays.values()):
        return dense
    filled[_LONGEST_STEP - 1 :: _LONGEST_STEP] = True
    (places,) = filled.nonzero()
    steps = np.diff(places, prepend=-1).astype(np.uint8)
    pairs = np.stack((steps, weights.take(places).view(np.uint8)), axis=1)
    return Dump({"sparse": True}, {"steps": pairs})


def _in_halves(weights: Ints, parts: Sequence[slice]) -> Dump:
    plain, halved, palettes, halves = np.ones(len(weights), bool), [], [], []
    for number, part in enumerate(parts):
        own = weights[part].ravel().view(np.uint8)
        used = np.bincount(own, minlength=256) > 0
        if used.sum() <= PALETTE:
            places = (used.cumsum() - 1).astype(np.uint8).take(own)
            halves.append(places[::2] * PALETTE + places[1::2])
            palettes.append(np.resize(used.nonzero()[0], PALETTE).astype(np.uint8))
            halved.append(number)
            plain[part] = False
    if not halved:
        return Dump({}, {"weights": weights})
    arrays = {"halves": np.concatenate(halves), "palettes": np.array(palettes)}
    return Dump({"halved": halved}, arrays | {"weights": weights[plain]})


def unpacked(section: Section, shape: tuple[int, int], parts: Sequence[slice]) -> Ints:
    if "sparse" in section.fields:
        return _with_zeros(section, math.prod(shape)).reshape(shape)
    if "halved" in section.fields:
        return _from_halves(section, shape, parts)
    return section.array("weights", np.int8, *shape)


def _with_zeros(section: Section, size: int) -> Ints:
    """From pairs of a step onward and the weight there."""
    pairs = section.array("steps", np.uint8, None, 2)
    section.require(size <= _LONGEST_STEP * (len(pairs) + 1), "steps")
    room = np.zeros(size + _CACHE_LINE, np.int8)
    # No row then lies across two lines of the cache.
    weights, reached = room[-room.ctypes.data % _CACHE_LINE :][:size], -1
    for low in range(0, len(pairs), _AT_ONCE):
        steps, values = pairs[low : low + _AT_ONCE].T
        places = steps.astype(np.intp)
        places[0] += reached
        reached = int(np.add.accumulate(places, out=places)[-1])
        section.require(reached < size, "steps")
        weights[places] = values.view(np.int8)
    return weights


def _from_halves(section: Section, shape: tuple[int, int], parts: Sequence[slice]) -> Ints:
    halved = section.field("halved", list)
    chosen = [part for number, part in enumerate(parts) if number in halved]
    count, width = sum(part.stop - part.start for part in chosen), shape[1]
    plain = section.array("weights", np.int8, shape[0] - count, width)
    halves = section.array("halves", np.uint8, count * width // 2)
    palettes = section.array("palettes", np.uint8, len(chosen), PALETTE)
    weights, done = np.empty(shape, np.int8), 0
    for part, palette in zip(chosen, palettes, strict=True):
        weights[done : part.start], plain = np.split(plain, [part.start - done])
        pairs = weights[part].ravel().view(np.uint16)
        own, halves = np.split(halves, [len(pairs)])
        palette.take(_HALVES).view(np.uint16).take(own, out=pairs, mode="wrap")
        done = part.stop
    weights[done:] = plain
    return weights
