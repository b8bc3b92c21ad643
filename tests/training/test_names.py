"""Training and adapting the names layer."""

from pathlib import Path

import pytest

from maxent_tag import DataError, Tagger, evaluate, train
from maxent_tag.core.settings import ALGORITHMS

MEDICAL = Path(__file__).parents[2] / "corpora/sample-names.txt"
OLD = Path(__file__).parents[1] / "compatibility/format1/text.model"
LINE = "我去过杭州。奶奶养了两只猫。"


def names(tagger, text):
    return [(name.text, name.type) for name in tagger.tag(text).names]


def test_characters_alone_are_cut_by_the_bundled_model(written, tmp_path):
    unbroken = written(MEDICAL.read_text("utf-8").replace("\n\n", "\n"))
    train(unbroken, tmp_path / "m", format="names", jobs=1)
    tagger = Tagger.load(tmp_path / "m", dictionaries=[{"雾松素": "DRUG"}])
    assert list(tagger._model.layers) == ["words", "pos", "names"]
    assert tagger._model.name_types == ("DRUG", "疾病")
    assert evaluate(MEDICAL, tagger, format="names").scores["names"] > 85
    assert names(tagger, "雾松素") == [("雾松素", "DRUG")]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_own_types_from_conllu(treebank, written, algorithm):
    corpus = written(treebank.read_text("utf-8").replace("B-LOC", "B-城市"))
    tagger = train([corpus] * 3, layers="words,names", algorithm=algorithm, jobs=1)
    assert names(tagger, LINE) == [("杭州", "城市")]


def test_characters_beside_a_treebank(treebank):
    tagger = train([treebank, MEDICAL], format="names", layers="names", jobs=1)
    assert list(tagger._model.layers) == ["words", "pos", "names"]
    assert tagger._model.name_types == ("DRUG", "LOC", "PER", "疾病")
    assert names(tagger, LINE) == [("杭州", "LOC")]


def test_new_types_extend_the_old_and_leave_them_alone(written):
    rows = MEDICAL.read_text("utf-8") + "\n" + "".join(f"{c} O\n" for c in "他住在北京。")
    tagger = train(written(rows), format="names", init="bundled", jobs=1)
    assert set(tagger._model.name_types) == {"PER", "LOC", "ORG", "DRUG", "疾病"}
    assert names(tagger, "他住在北京。她每天服用阿司匹林。") == [
        ("北京", "LOC"),
        ("阿司匹林", "DRUG"),
    ]


@pytest.mark.parametrize("layers", ["words,pos,names,syntax,role", "names"])
@pytest.mark.parametrize("scheme", ["ud", "school"])
def test_corrected_output(cli, tiny_models, written, scheme, layers):
    options = "-m", tiny_models[scheme], "-f", "conllu", "--scheme", scheme, "--layers", layers
    rows = cli("tag", *options, "-t", LINE).stdout.replace("B-LOC", "B-ORG").split("\n")
    rows = [r.replace("SpaceA", "NE=B-PER|SpaceA") if "\t奶奶\t" in r else r for r in rows]
    tagger = train(written("\n".join(rows)), init=tiny_models[scheme], jobs=1)
    assert names(tagger, LINE) == [("杭州", "ORG"), ("奶奶", "PER")]


def test_a_model_without_names_gains_them(treebank):
    assert train(treebank, init=OLD, layers="names", jobs=1)._model.name_types == ("LOC", "PER")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("".join(f"字 B-T{n}\n" for n in range(65)), "65 types of name, and the limit is 64"),
        ("字 O\n", "has no names"),
        ("He O\nleft O\nRome B-LOC\n", "not Chinese"),
    ],
    ids=["types", "none", "English"],
)
def test_refusals(written, text, message):
    with pytest.raises(DataError, match=message):
        train(written(text), format="names")
