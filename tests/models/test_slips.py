import importlib
from pathlib import Path

import pytest

from maxent_tag.corpus.sentence import Sentence


@pytest.fixture
def mended(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "models")
    return importlib.import_module("slips").mended


def sentence(*rows):
    words, pos, heads, relations, names = map(list, zip(*rows, strict=True))
    return Sentence(words, [""] * len(words), pos, pos, heads, relations, names=names)


def test_a_glued_bracket_becomes_a_word_that_hangs_from_the_rest(mended):
    found = mended(
        sentence(
            ("（三", "NUM", 3, "obl", "O"),
            ("）", "PUNCT", 1, "punct", "O"),
            ("纳税", "VERB", 0, "root", "O"),
        )
    )
    assert found.words == ["（", "三", "）", "纳税"]
    assert (found.pos, found.heads) == (["PUNCT", "NUM", "PUNCT", "VERB"], [2, 4, 2, 0])


@pytest.mark.parametrize(
    "rows",
    [
        [("好", "ADJ", 2, "nsubj", "O"), ("。", "PUNCT", 0, "root", "O")],
        [("好", "ADJ", 0, "root", "O"), ("啊", "PUNCT", 1, "punct", "O")],
        [("IL", "X", 0, "root", "O"), ("-6", "NUM", 1, "appos", "O")],
    ],
)
def test_other_slips_lose_their_sentence(mended, rows):
    assert mended(sentence(*rows)) is None
