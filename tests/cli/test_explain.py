import json

import numpy as np
import pytest
from scipy.special import softmax

SENTENCE = "他改进了学习方法，所以孩子们的汉语进步很快。"


def explained(cli, model, *arguments):
    result = cli("explain", "-m", model, "--json", *arguments)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("text", [SENTENCE, "好", "你好吗？我很好。", "见 https://a.example/b 。"])
def test_sums_are_those_that_tag_used(cli, tiny_model, text):
    tagged = cli("tag", "-m", tiny_model, "--scheme", "ud", "-f", "jsonl", input=text).stdout
    words = [word for sentence in json.loads(tagged)["sentences"] for word in sentence]
    for word, decisions in zip(words, explained(cli, tiny_model, text), strict=True):
        assert list(decisions) == ["pos", "head", "relation", "role"]
        for decision in decisions.values():
            p = decision["probabilities"]
            sums = [sum(one["weights"][label] for one in decision["features"]) for label in p]
            assert softmax(sums) == pytest.approx(list(p.values()), abs=1e-9)
            entropy = -sum(share * np.log2(share) for share in p.values() if share)
            assert decision["entropy"] == pytest.approx(entropy, abs=1e-9)
            assert decision["text"] == word["text"]
        assert decisions["head"]["label"].startswith(f"{word['head']}:")
        assert decisions["relation"]["label"] == word["relation"]
        assert decisions["role"]["label"] == word["role"]
        role = decisions["role"]["probabilities"][word["role"]]
        assert role == pytest.approx(word["confidence"]["role"], abs=1e-3)
        if "://" not in word["text"] and word["confidence"]["pos"] < 1:
            tags = decisions["pos"]["probabilities"].items()
            pos = sum(p for label, p in tags if label.split(":")[0] == word["pos"])
            assert pos == pytest.approx(word["confidence"]["pos"], abs=1e-3)


def test_head_probability_is_the_parsers(cli, tiny_model):
    from maxent_tag.features.trees import RelationFrame
    from maxent_tag.model import store
    from maxent_tag.tagging.pipeline import Pipeline

    model = store.load(tiny_model)
    batch = Pipeline(model, ["words"], "ud").text([SENTENCE])
    analysis = model.analyse(batch, model.running(["syntax"]), {})
    used = analysis.frame(RelationFrame).tree.confidence
    heads = [decisions["head"] for decisions in explained(cli, tiny_model, SENTENCE)]
    shown = np.array([head["probabilities"][head["label"]] for head in heads])
    kept = used > 0
    assert kept.any() and shown[kept] == pytest.approx(used[kept], abs=1e-5)


def test_a_school_word_is_explained_by_its_parts(cli, tiny_model):
    found = explained(cli, tiny_model, "孩子们在学习。", "--word", "孩子们")
    assert [decisions["pos"]["text"] for decisions in found] == ["孩子", "们"]


def test_table_adds_up(cli, tiny_model):
    table = cli("explain", "-m", tiny_model, "我们学习汉语。", "--word", "学习").stdout
    rows = [line.split() for line in table.split("\n\n")[1].splitlines()[1:]]
    total = next(number for number, row in enumerate(rows) if row[0] == "Σλf")
    weights = np.array([row[-2:] for row in rows[: total + 2]], float)
    assert weights[:total].sum(axis=0) == pytest.approx(weights[total], abs=0.01)
    z = float(rows[total + 2][2])
    assert np.exp(weights[total]) / z == pytest.approx(weights[total + 1], abs=0.002)


def test_control_characters_stay_text(cli, tiny_model):
    assert "\x1b" not in cli("explain", "-m", tiny_model, "--all", "我\x1b好").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["我很好", "--word", "你"], "no word is"), ([" "], "no text"), (["好" * 10_001], "10,000")],
)
def test_refusals(cli, tiny_model, arguments, message):
    result = cli("explain", "-m", tiny_model, *arguments)
    assert result.exit_code == 1 and message in result.stderr


@pytest.mark.parametrize(
    ("kind", "corpus", "text", "label"),
    [
        ("events", "wet rain cloud\ndry sun\ndry sun cloud\n", "? rain", "wet"),
        ("columns", "a X\nb Y\n\nb Y\na X\n", "b", "Y"),
    ],
)
def test_column_and_event_models(cli, tmp_path, kind, corpus, text, label):
    (tmp_path / "corpus").write_text(corpus)
    cli("train", tmp_path / "corpus", "--format", kind, "-o", tmp_path / "model")
    (found,) = explained(cli, tmp_path / "model", text)
    assert found[kind]["label"] == label and found[kind]["probabilities"][label] > 0.5
