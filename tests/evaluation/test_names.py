"""The score of names."""

import json
from pathlib import Path

import pytest

from maxent_tag import evaluate

SAMPLE = Path(__file__).parents[2] / "corpora/sample-train.conllu"


def characters(path, text, labels):
    path.write_text("".join(map("{} {}\n".format, text, labels.split())), "utf-8")
    return path


def test_span_and_type_must_both_be_right(tmp_path):
    gold = characters(tmp_path / "a", "李明去北京和沪", "B-PER I-PER O B-LOC I-LOC O B-LOC")
    ours = characters(tmp_path / "b", "李明去北京和沪", "B-PER E-PER O S-LOC O S-PER S-ORG")
    report = evaluate(gold, predicted=ours, format="names")
    assert report.totals == {"names": (1, 3, 4)}
    assert report.labels["names"] == {"PER": (1, 1, 2), "LOC": (0, 2, 1), "ORG": (0, 0, 1)}
    none = characters(tmp_path / "c", "李明去北京和沪", "O " * 7)
    assert evaluate(gold, predicted=none, format="names").totals == {"names": (0, 3, 0)}
    assert evaluate(none, predicted=gold, format="names").totals == {"names": (0, 0, 3)}


@pytest.mark.parametrize("options", [[], ["--raw"]])
def test_a_model_on_a_treebank(cli, tiny_model, options):
    assert (
        json.loads(cli("eval", SAMPLE, "-m", tiny_model, "--json", *options).stdout)["names"] > 70
    )
    report = evaluate(SAMPLE, tiny_model, raw=bool(options))
    assert len(report.calibration["names"].correct) == report.totals["names"].predicted


def test_characters_against_a_model_and_its_output(cli, tiny_model, tmp_path):
    text = "我去过杭州。你喝茶吗？"
    gold = characters(tmp_path / "a", text, "O O O B-loc I-loc" + " O" * 6)
    cli("tag", "-m", tiny_model, "-t", text, "-f", "conllu", "-o", tmp_path / "b")
    for source in (["-m", tiny_model], ["--predicted", tmp_path / "b"]):
        assert (
            cli("eval", gold, *source, "--format", "names", "--json").stdout == '{"names": 100.0}\n'
        )
    assert "names by label" in cli("eval", gold, "-m", tiny_model, "--format", "names").stdout
    assert "--format names" in cli("eval", gold, "-m", tiny_model).stderr


def test_other_types_are_pointed_out(tiny_model, tmp_path):
    gold = characters(tmp_path / "a", "我去过杭州。", "O O O B-GPE I-GPE O")
    assert "GPE" in evaluate(gold, tiny_model, format="names").notes["names"]
