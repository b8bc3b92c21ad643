from dataclasses import replace

import numpy as np
import pytest

from maxent_tag.conversion.confidences import with_confidences
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.sentence import ROLES, Sentence

TAGS = ("NOUN", "NOUN:NNB", "PART:SFN", "PART", "VERB", "ADP", "ADJ")


def words(text, **answers):
    cut = text.split()
    return replace(Batch.from_sentences([Sentence(cut, [""] * len(cut))]), **answers)


def guessed(names, *rows):
    p = np.array([[row.get(name, 0) for name in names] for row in rows], np.float32)
    return Labels(names, p.argmax(axis=1), p.max(axis=1), p)


@pytest.mark.parametrize(
    ("own", "rows", "printed", "tag", "expected"),
    [
        ("套", [{"NOUN:NNB": 0.6, "NOUN": 0.4}], "套", "CLF", 0.6),
        ("套", [{"NOUN:NNB": 0.3, "NOUN": 0.5, "PART:SFN": 0.2}], "套", "NOUN", 0.7),
        ("在", [{"VERB": 0.5, "ADP": 0.4, "NOUN": 0.1}], "在", "ADP", 0.9),
        ("图书 馆", [{"NOUN": 0.5}, {"PART:SFN": 0.7, "NOUN": 0.1}], "图书馆", "NOUN", 0.8),
    ],
)
def test_a_tag_has_the_labels_that_lead_to_it(own, rows, printed, tag, expected):
    own = words(own, pos=guessed(TAGS, *rows))
    school = words(printed, pos=Labels.from_strings([tag]))
    for certain, p in ((False, expected), (True, 1)):
        found = with_confidences(school, own, np.full(len(own), certain))
        assert found.pos.confidence == pytest.approx([p])


def test_roles():
    own = words(
        "今天 很好",
        pos=guessed(TAGS, {"NOUN": 1}, {"ADJ": 0.8, "VERB": 0.2}),
        role=guessed(ROLES, {"adverbial": 0.6, "subject": 0.3}, {"predicate": 0.7}),
        head=np.array([1, -1]),
    )
    school = words(
        "今天 很 好",
        pos=Labels.from_strings(["NOUN", "ADV", "ADJ"]),
        role=Labels.from_strings(["subject", "adverbial", "predicate"]),
    )
    found = with_confidences(school, own, np.zeros(2, bool))
    assert found.role.confidence == pytest.approx([0.3 + 0.6, found.pos.confidence[1], 0.7])
