"""Chunk scores, against conlleval's rules applied token by token."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from maxent_tag import DataError, evaluate
from maxent_tag.evaluation.chunks import chunk_counts


def chunks(sentences):
    """(sentence, start, end, type) of each."""
    found = []
    for number, labels in enumerate(sentences):
        open_type = None
        for place, label in enumerate(labels):
            prefix, _, kind = label.partition("-")
            if prefix in "IE" and kind == open_type:
                found[-1][2] = place
            elif prefix != "O":
                found.append([number, place, place, kind])
            open_type = kind if prefix in "BI" else None
    return set(map(tuple, found))


def counts(gold, predicted):
    """Each is sentences of labels, in a string with | between sentences."""
    lengths = np.array([len(sentence.split()) for sentence in gold.split("|")])
    return chunk_counts(*(text.replace("|", " ").split() for text in (gold, predicted)), lengths)


label = st.sampled_from(["O", *(f"{prefix}-{kind}" for prefix in "BIES" for kind in ("A", "B-C"))])


@given(st.lists(st.lists(st.tuples(label, label), min_size=1, max_size=8), max_size=4))
def test_any_labels_score_as_the_oracle_does(pairs):
    pairs = [*pairs, [("B-A", "B-A")]]
    sides = [[[pair[side] for pair in sentence] for sentence in pairs] for side in (0, 1)]
    gold, predicted = map(chunks, sides)
    totals = [Counter(c[-1] for c in found) for found in (gold & predicted, gold, predicted)]
    expected = {kind: tuple(total[kind] for total in totals) for kind in totals[1] | totals[2]}
    assert counts(*("|".join(map(" ".join, side)) for side in sides)) == expected


@pytest.mark.parametrize(
    "spelt",
    [
        "I-A I-A I-A B-A O I-B | I-B",
        "B-A I-A I-A B-A O B-B | B-B",
        "B-A I-A E-A S-A O S-B | S-B",
        "B-A M-A E-A S-A O S-B | S-B",
        "B-A I-A L-A U-A O U-B | U-B",
        "B_A I_A I_A B_A O B_B | B_B",
        "b-A i-A i-A b-A o b-B | b-B",
    ],
)
def test_schemes_spell_the_same_chunks(spelt):
    assert counts(spelt, "B-A I-A I-A B-A O B-B | B-B") == {"A": (2, 2, 2), "B": (2, 2, 2)}


def test_the_type_may_come_first():
    assert counts("LOC-B LOC-I O PER_S", "B_LOC I_LOC O O") == {"LOC": (1, 1, 1), "PER": (0, 1, 0)}


def test_chunks_need_no_types():
    assert counts("B M E S", "B E S S") == {"chunk": (1, 2, 3)}


@pytest.mark.parametrize("labels", ["NN VB NN", "S M L", "nn-tl B-A O"])
def test_other_labels_are_no_chunks(labels):
    assert counts(labels, labels) == {}


GOLD = "-DOCSTART- O\n\nAna B-PER\nRuiz I-PER\nen O\nLima B-LOC\n"


@pytest.mark.parametrize(
    "predicted",
    [
        "-DOCSTART- O O\n\nAna B-PER B-PER\nRuiz I-PER O\nen O O\nLima B-LOC B-LOC\n",
        "B-PER\nO\nO\nB-LOC\n",
    ],
)
def test_a_file_of_predictions(write, predicted):
    report = evaluate(write("gold", GOLD), predicted=write("out", predicted), format="columns")
    assert report.scores == {"accuracy": 80, "chunks": 50}
    assert report.labels["chunks"] == {"LOC": (1, 1, 1), "PER": (0, 1, 1)}


@pytest.mark.parametrize(
    ("format", "gold", "predicted", "message"),
    [
        ("columns", GOLD, "Ana O\nLuz O\n", "out:2: the token is 'Luz' where gold:4 has 'Ruiz'"),
        ("columns", GOLD, "Ana O\n", "out: there are 1 tokens, but gold has 4"),
        ("columns", "a B\n", "a B B 0.912345\n", "out:1: the last column holds probabilities"),
        ("columns", "a\n", "a B\n", "gold:1: the line has 1 column, but needs 2"),
        ("events", "y a\nn b\nn c\n", "y\nn\n", "out: there are 2 events, but gold has 3"),
    ],
)
def test_predictions_that_do_not_fit(write, format, gold, predicted, message):
    with pytest.raises(DataError, match=message):
        evaluate(write("gold", gold), predicted=write("out", predicted), format=format)
