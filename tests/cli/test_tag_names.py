"""Names in each output, and from --dict."""

import json
from pathlib import Path

import pytest

from maxent_tag import Name, SettingError, Tagger

TEXT = "\n我喝咖啡。 小王是医生。我去过杭州。\n你喝茶吗？\n"
OLD = Path(__file__).parents[1] / "compatibility/format1/text.model"


def test_rows_json_and_python_agree(tag, tiny_model):
    assert tag(TEXT, "-f", "names") == "2\t6\t8\t小王\tPER\n2\t15\t17\t杭州\tLOC\n"
    assert tag(TEXT, "-f", "names", "--labels", "zh").split()[4] == "人名"
    lines = [json.loads(line) for line in tag(TEXT, "-f", "jsonl").splitlines()]
    assert [len(line["names"]) for line in lines] == [0, 2, 0]
    names = Tagger.load(tiny_model, layers="names").tag(TEXT.split("\n")[1]).names
    for name, printed in zip(names, lines[1]["names"], strict=True):
        assert 0 < name.confidence < 1
        assert name == Name(**printed | {"confidence": pytest.approx(name.confidence, abs=1e-6)})
    assert [name.start for name in Tagger.load(tiny_model).tag(TEXT).names] == [7, 16]


def test_without_the_layer(tag, cli):
    assert "names" not in tag(TEXT, "-f", "jsonl", "--layers", "pos")
    assert "names" not in cli("tag", "-m", OLD, "-f", "jsonl", input=TEXT).stdout
    for options in (["-f", "names"], ["--layers", "names"]):
        assert "names layer" in cli("tag", "-m", OLD, *options, input=TEXT).stderr
    with pytest.raises(SettingError, match="names layer"):
        _ = Tagger.load(OLD).tag(TEXT).names


def test_given_conllu_has_its_names_replaced_only_by_the_layer(tag):
    words = tag("我去过杭州。", "-f", "conllu", "--layers", "words")
    stale = words.replace("\tSpaceAfter=No", "\tNE=B-ORG|SpaceAfter=No", 1)
    filled = tag(stale, "-i", "conllu", "--layers", "names")
    assert [row.split("\t")[1] for row in filled.split("\n") if "NE=" in row] == ["杭州"]
    assert tag(stale, "-i", "conllu", "--layers", "pos").count("NE=B-ORG") == 1


@pytest.mark.parametrize("scheme", ["school", "ud"])
@pytest.mark.parametrize(
    ("written", "kind"), [("nr", "PER"), ("NS", "LOC"), ("机构名", "ORG"), ("org", "ORG")]
)
def test_a_dictionary_makes_names(tiny_models, written, kind, scheme):
    entries = {"咖啡": written, "Acme": written}
    tagger = Tagger.load(tiny_models[scheme], dictionaries=[entries])
    tagged = tagger.tag("我喝咖啡。\nWe like Acme.")
    assert tagged.names == [Name("咖啡", 2, 4, kind, 1), Name("Acme", 14, 18, kind, 1)]
    assert [word.pos for word in tagged.words if word.text in entries] == ["PROPN"] * 2


def test_an_entry_wins_inside_a_longer_name():
    names = Tagger.load(dictionaries={"吐温": "nr"}).tag("他喜欢作家马克·吐温。").names
    assert names[-1] == Name("吐温", 8, 10, "PER", 1)
    assert not any("·" in name.text for name in names)


@pytest.mark.parametrize(("written", "names"), [("n", []), ("nz", ["杭州"]), (None, ["杭州"])])
def test_another_tag_makes_no_name(tiny_model, written, names):
    tagged = Tagger.load(tiny_model, dictionaries=[{"杭州": written}]).tag("我去过杭州。")
    assert [name.text for name in tagged.names] == names
