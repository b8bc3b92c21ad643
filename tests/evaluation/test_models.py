import io
import json
from pathlib import Path

import pytest
from udtools import udeval

from maxent_tag import DataError, SettingError, evaluate, train
from maxent_tag.corpus.reading import read_corpus

CORPORA = Path(__file__).parents[2] / "corpora"
TRAIN, TEST = CORPORA / "sample-train.conllu", CORPORA / "sample-test.conllu"


@pytest.fixture
def ud_model(tiny_models):
    return tiny_models["ud"]


@pytest.fixture
def words_file(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("".join(" ".join(s.words) + "\n" for s in read_corpus(TEST)), "utf-8")
    return path


@pytest.mark.parametrize("raw", [False, True])
def test_eval_scores_what_tag_prints_as_the_official_scorer_does(cli, ud_model, tmp_path, raw):
    source, output = TEST, tmp_path / "output.conllu"
    if raw:
        source = tmp_path / "text.txt"
        source.write_text("\n".join(s.text() for s in read_corpus(TEST)), "utf-8")
    reading = ["--no-split"] if raw else ["-i", "conllu"]
    cli("tag", source, "-m", ud_model, *reading, "-f", "conllu", "-o", output)
    files = (io.StringIO(path.read_text("utf-8")) for path in (TEST, output))
    official = udeval.evaluate(*(udeval.load_conllu(file, "", {}) for file in files))
    scores = json.loads(cli("eval", TEST, "-m", ud_model, "--json", *["--raw"] * raw).stdout)
    assert list(scores) == ["words", "pos", "uas", "las", "role", "names"]
    expected = [100 * official[name].f1 for name in ("Words", "UPOS", "UAS", "LAS")]
    assert list(scores.values())[:4] == pytest.approx(expected)
    assert json.loads(cli("eval", TEST, "--predicted", output, "--json").stdout) == scores


def test_unknown_words_are_those_not_in_training(ud_model):
    seen = {word for sentence in read_corpus(TRAIN) for word in sentence.words}
    unknown = [word for s in read_corpus(TEST) for word in s.words if word not in seen]
    assert evaluate(TEST, ud_model).unknown["pos"].gold == len(unknown)
    assert evaluate(TRAIN, ud_model).unknown == {}


def test_the_report_has_every_table_and_a_chart(cli, ud_model, tmp_path):
    printed = cli("eval", TEST, "-m", ud_model, "--plot", tmp_path / "chart.svg").stdout
    assert [table.split("  ")[0] for table in printed.split("\n\n")] == [
        "score",
        "pos by label",
        "las by label",
        "role by label",
        "names by label",
        "unknown words",
        "confusions",
        "confidence",
    ]
    assert "<svg" in (tmp_path / "chart.svg").read_text("utf-8")


def test_gold_words_alone_score_segmentation_from_the_text(ud_model, words_file):
    expected = evaluate(TEST, ud_model, raw=True).scores["words"]
    assert evaluate(words_file, ud_model).scores == {"words": expected}


def test_an_xpos_model_is_held_to_xpos(words_file):
    tagger = train(TRAIN, layers="pos", tagset="xpos", jobs=1)
    report = evaluate(TRAIN, tagger)
    assert list(report.scores) == ["words", "pos"]
    assert report.labels["pos"]["NNB"].f1 > 90
    with pytest.raises(DataError, match="no answers for the model's layers"):
        evaluate(words_file, tagger)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"predicted": TEST}, "not both"),
        ({"format": "columns"}, "not columns"),
        ({"format": "xml"}, "unknown format"),
    ],
)
def test_options_that_do_not_fit_the_model(ud_model, options, message):
    with pytest.raises(SettingError, match=message):
        evaluate(TEST, ud_model, **options)


def test_with_another_tag_set_the_words_are_scored_from_the_text(cli, ud_model, words_file):
    gold = words_file.with_name("tagged.txt")
    gold.write_text(
        words_file.read_text("utf-8").replace(" ", "/n ").replace("\n", "/w\n"), "utf-8"
    )
    result = cli("eval", gold, "-m", ud_model, "--json")
    assert json.loads(result.stdout) == evaluate(words_file, ud_model).scores
    assert "The tag sets differ" in result.stderr and "'n', 'w'" in result.stderr


@pytest.mark.parametrize("format", ["slash", "conllu"])
def test_the_school_scheme_is_scored_as_tag_prints_it(cli, tmp_path, format):
    text, gold = "孩子们买了三本书。", tmp_path / "gold"
    cli("tag", "-t", text, "--scheme", "school", "-f", format, "-o", gold)
    scores = json.loads(cli("eval", gold, "--scheme", "school", "--raw", "--json").stdout)
    assert (scores["words"], scores["pos"], scores["crossing"]) == (100, 100, 0)
    assert evaluate(gold, raw=True, scheme="school").scores == scores
    assert evaluate(gold, raw=True, scheme="ud").scores["words"] < 100


def test_only_a_word_that_overlaps_a_gold_word_crosses_it(cli, tmp_path):
    gold = tmp_path / "gold.txt"
    # The output is 我们 喜欢 音乐 。 Of these, 喜欢 and 音乐 cross 欢音.
    gold.write_text("我 们 喜 欢音 乐 。", "utf-8")
    assert evaluate(gold, scheme="school").crossing == 500
    assert "500.00 words in a thousand" in cli("eval", gold, "--scheme", "school").stdout
    assert evaluate(gold).crossing is None
    with pytest.raises(SettingError, match="Drop --scheme"):
        evaluate(gold, predicted=gold, scheme="school")
