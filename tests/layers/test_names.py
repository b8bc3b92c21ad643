"""The names layer's decoding, against enumeration."""

import itertools
import re
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import softmax

from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.layers.names import NamesLayer, place_labels

LABELS = place_labels(["x", "y"])
LEGAL = re.compile(r"(O|S-.|B-(.)(I-\2)*E-\2)*")


@pytest.mark.parametrize("seed", range(4))
def test_a_confidence_is_the_probability_of_the_whole_name(seed):
    rng = np.random.default_rng(seed)
    steps, scores = rng.normal(0, 1, (9, 9)), rng.normal(0, 1.5, (4, 9)).astype(np.float32)
    scores[[1, 2], [1 + seed % 2, 3]] += 2
    layer = NamesLayer(SimpleNamespace(labels=LABELS, lookup=lambda keys: steps))
    every = itertools.product(range(9), repeat=4)
    paths = np.array([p for p in every if LEGAL.fullmatch("".join(LABELS[y] for y in p))])
    p = softmax(scores[range(4), paths].sum(1) + steps[paths[:, :-1], paths[:, 1:]].sum(1))

    path, sure = layer._decoded(Batch.from_sentences([Sentence([*"甲乙丙丁"], [""] * 4)]), scores)
    assert path.tolist() == paths[p.argmax()].tolist()
    names = list(re.finditer("S|BI*E", "".join(LABELS[y][0] for y in path)))
    assert names
    for name in names:
        words = slice(*name.span())
        whole = p[(paths[:, words] == path[words]).all(axis=1)].sum()
        assert sure[words] == pytest.approx(whole, abs=1e-5)
