import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from maxent_tag.classifiers.event_files import Entries
from maxent_tag.classifiers.thresholds import Thresholds

rows = st.lists(st.dictionaries(st.integers(0, 2), st.integers(-3, 3)), min_size=1, max_size=12)


def entries(rows):
    columns = np.array([column for row in rows for column in row], np.int64)
    values = np.array([value for row in rows for value in row.values()], float)
    return Entries(np.array(list(map(len, rows))), columns, values)


def cuts(values, count):
    return Thresholds.at_quantiles(entries([{0: value} for value in values]), count).cuts.tolist()


@pytest.mark.parametrize("count", [1, 3, 10])
def test_cuts_are_quantiles(count):
    values = np.random.default_rng(0).normal(size=50)
    quantiles = np.quantile(values, np.arange(1, count + 1) / (count + 1))
    assert cuts(values, count) == pytest.approx(quantiles)


def test_a_value_that_is_nearly_always_the_largest_keeps_a_cut():
    assert cuts([0] + [1] * 20, 3) == [0]


@given(rows, st.integers(1, 6))
def test_whatever_varies_is_cut_and_no_two_cuts_divide_alike(rows, count):
    thresholds = Thresholds.at_quantiles(entries(rows), count)
    for column in range(3):
        values = np.array([row[column] for row in rows if column in row])
        above = [(values > cut).sum() for cut in thresholds.cuts[thresholds.owners == column]]
        assert bool(above) == (len(set(values)) > 1)
        assert len(set(above)) == len(above) <= count
        assert all(0 < number < len(values) for number in above)


@given(rows, rows, st.integers(1, 6))
def test_indicators_fire_where_the_value_is_greater(training, rows, count):
    thresholds = Thresholds.at_quantiles(entries(training), count)
    found = thresholds.indicators(entries(rows), 3)
    assert (found.values == 1).all()
    for number, row in enumerate(rows):
        pairs = enumerate(zip(*thresholds, strict=True), 3)
        held = [i for i, (owner, cut) in pairs if owner in row and row[owner] > cut]
        assert sorted(found.columns[found.rows == number]) == sorted([*row, *held])
