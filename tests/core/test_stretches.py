from itertools import pairwise, product

import numpy as np
import pytest

from maxent_tag.arrays import run_starts
from maxent_tag.core.chain import Steps, bordered, stretches, viterbi


@pytest.mark.parametrize("seed", range(20))
def test_the_stretches_give_the_best_path_that_keeps_the_settled_labels(seed):
    random = np.random.default_rng(seed)
    lengths = random.integers(1, 7, 5)
    emit, transition = random.normal(size=(lengths.sum(), 3)), random.normal(size=(1, 3, 3))
    opening, closing = random.normal(size=(2, 3))
    settled, first = random.choice([-1, -1, -1, 0, 1, 2], len(emit)), run_starts(lengths)
    left, path = (
        stretches(emit, settled, first, bordered(transition, opening, closing)),
        settled.copy(),
    )
    path[left.rows] = viterbi(left.emit, transition, Steps(left.lengths))

    for rows in map(range, first, first + lengths):

        def score(labels, rows=rows):
            steps = sum(transition[0][step] for step in pairwise(labels))
            return emit[rows, labels].sum() + steps + opening[labels[0]] + closing[labels[-1]]

        choices = [range(3) if settled[row] < 0 else [settled[row]] for row in rows]
        assert tuple(path[rows]) == max(product(*choices), key=score)
