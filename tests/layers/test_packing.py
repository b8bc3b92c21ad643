import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from maxent_tag import ModelError
from maxent_tag.archive import Archive, Dump, Section, write_archive
from maxent_tag.features.index import HashedIndex
from maxent_tag.layers.packing import PALETTE, packed, unpacked


def read_back(dump, shape, parts):
    write_archive(stream := io.BytesIO(), dump)
    archive = Archive(stream, "weights.model")
    return unpacked(Section(archive, archive.header), shape, parts)


def table(templates, width=1, filled=1.0, seed=0):
    """templates: for each, its bits and how many values its weights take."""
    index, random = HashedIndex([bits for bits, _ in templates]), np.random.default_rng(seed)
    weights = np.zeros((index.size + 1, width), np.int8)
    for part, (_, values) in zip(index.parts, templates, strict=True):
        levels = random.choice(np.arange(-127, 128), values, replace=False)
        weights[part] = random.choice(levels, weights[part].shape)
    weights[random.random(weights.shape) > filled] = 0
    return weights, index.parts


@given(
    st.lists(st.tuples(st.integers(1, 9), st.integers(1, 2 * PALETTE)), min_size=1, max_size=4),
    st.sampled_from([1, 4, 43]),
    st.sampled_from([0, 0.001, 0.1, 0.5, 1]),
    st.integers(0, 99),
)
def test_weights_come_back_as_they_were(templates, width, filled, seed):
    weights, parts = table(templates, width, filled, seed)
    assert (read_back(packed(weights, parts), weights.shape, parts) == weights).all()


@pytest.mark.parametrize(
    ("values", "filled", "share"), [(PALETTE + 1, 1, 1), (PALETTE, 1, 0.5), (200, 0.1, 0.2)]
)
def test_few_values_or_many_zeros_take_less_room(values, filled, share):
    weights, parts = table([(14, values)], filled=filled)
    size = sum(array.nbytes for array in packed(weights, parts).arrays.values())
    assert size / weights.nbytes == pytest.approx(share, abs=0.02)


@pytest.mark.parametrize("halved", [[], [1], [0, 1], [7], ["0"], [[0]]])
def test_halves_that_do_not_fit_their_parts_are_refused(halved):
    weights, parts = table([(6, PALETTE), (8, 200)])
    fields, arrays = packed(weights, parts)
    assert fields == {"halved": [0]}
    with pytest.raises(ModelError, match="wrong type or shape"):
        read_back(Dump({"halved": halved}, arrays), weights.shape, parts)


@pytest.mark.parametrize("rows", [100, 10**9])
def test_steps_that_do_not_fit_the_table_are_refused(rows):
    weights, parts = table([(10, 200)], filled=0.1)
    with pytest.raises(ModelError, match="steps is wrong"):
        read_back(packed(weights, parts), (rows, 1), parts)
