import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from maxent_tag.features.index import _SCANS, HashedIndex, KeyIndex

# Few distinct top bits, so that keys fight over slots.
KEYS = st.builds(
    lambda top, low: top << 24 | low, st.sampled_from([0, 1, 255]), st.integers(0, 2**24 - 1)
) | st.sampled_from([0, 1, 2**32 - 1])


@given(st.lists(KEYS, unique=True, max_size=300), st.lists(KEYS, max_size=50))
def test_key_index_is_a_dictionary(keys, others):
    index, rows = KeyIndex(np.array(keys, np.uint32)), {key: row for row, key in enumerate(keys)}
    for _ in range(_SCANS + 1):  # by scanning, and at last by the tables
        found = index.rows(np.array(keys + others, np.uint32)).clip(max=len(keys))
        assert found.tolist() == [rows.get(key, len(keys)) for key in keys + others]


def test_a_key_that_is_often_repeated_has_its_first_row():
    index = KeyIndex(np.array([7, 5, 5, 9, 5, 5], np.uint32))
    for _ in range(_SCANS + 1):
        assert index.rows(np.array([5, 7, 9], np.uint32)).tolist() == [1, 0, 3]


def test_hashed_templates_never_share_a_row():
    keys = np.random.default_rng(0).integers(0, 2**32, (3, 500), np.uint32)
    index = HashedIndex([2, 4, 3])
    rows = index.rows(keys)
    assert [set(own) for own in rows] == [{*range(4)}, {*range(4, 20)}, {*range(20, 28)}]
    assert (index.rows(keys[1:], slice(1, 3)) == rows[1:]).all()
