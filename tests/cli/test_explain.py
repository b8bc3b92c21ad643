import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import softmax

from maxent_tag.model import store
from maxent_tag.output.explanations import as_json, as_text
from maxent_tag.pretokenizer.dictionary import Dictionary
from maxent_tag.tagging.explanation import explain
from maxent_tag.tagging.pipeline import Pipeline

OLD = Path(__file__).parents[1] / "compatibility/format2/text.model"
SENTENCE = "他改进了学习方法，所以孩子们的汉语进步很快。"


def explained(cli, model, *arguments):
    result = cli("explain", "-m", model, "--json", *arguments)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("text", [SENTENCE, "好", "你好吗？我很好。", "见 https://a.example/b 。"])
def test_sums_are_those_that_tag_used(cli, tiny_model, text):
    tagged = cli("tag", "-m", tiny_model, "-f", "jsonl", input=text).stdout
    words = [word for sentence in json.loads(tagged)["sentences"] for word in sentence]
    for word, decisions in zip(words, explained(cli, tiny_model, text), strict=True):
        for decision in map(decisions.get, ["pos", "head", "relation", "role"]):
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

    model = store.load(tiny_model)
    batch = Pipeline(model, ["words"]).text([SENTENCE])
    analysis = model.analyse(batch, model.running(["syntax"]), {})
    used = analysis.frame(RelationFrame).tree.confidence
    heads = [decisions["head"] for decisions in explained(cli, tiny_model, SENTENCE)]
    shown = np.array([head["probabilities"][head["label"]] for head in heads])
    kept = used > 0
    assert kept.any() and shown[kept] == pytest.approx(used[kept], abs=1e-5)


def test_a_converted_word_is_explained_by_its_parts(cli):
    found = explained(cli, OLD, "孩子们在学习。", "--word", "孩子们")
    assert [decisions["pos"]["text"] for decisions in found] == ["孩子", "们"]
    assert rules_of(found[0])[0][:2] == ("conversion", "words")


@pytest.fixture(scope="module")
def bundled():
    return store.load(None)


def reasons(model, text, word=None, **options):
    return [as_json(found) for found in explain(Pipeline(model, **options), text, word)]


def rules_of(found):
    return [(one["rule"], one["field"], one["before"], one["after"]) for one in found["rules"]]


def check_reasons(pipeline, text):
    """What is printed is what `tag` gives, and the rules lead to it from the model's labels."""
    tagged, items = pipeline.text(text.split("\n")), list(explain(pipeline, text))
    printed = dict.fromkeys(word for item in items for word in item.printed)
    columns = tagged.words(), tagged.pos.strings(), tagged.role.strings()
    assert [(w.text, w.pos, w.role) for w in printed] == list(zip(*columns, strict=True))
    for item in items:
        found = as_json(item)
        assert "".join(as_text(item, 12)).count("  [") >= len(found["rules"])
        assert all(rule["reason"] for rule in found["rules"])
        if any(rule["field"] == "words" for rule in found["rules"]):
            continue
        (word,) = found["printed"]
        assert word["text"] == item.item
        for field in ("pos", "relation", "role"):
            steps = [rule["after"] for rule in found["rules"] if rule["field"] == field]
            last = [found[field]["label"], *steps][-1]
            assert word[field] == (last.partition(":")[0] if field == "pos" else last)
        own, span = word["name"], found["name"]["span"]
        if (own and (own["text"], own["type"])) != (span and (span["text"], span["type"])):
            assert any(rule["field"] == "name" for rule in found["rules"])


PIECES = """他 我们 孩子们 张伟 北京大学 在 图书馆 很好 不会 买票 是 被 把 的 了 得 看书 等了两天
    2008年8月8日 三本 3.5% 對我來說 墙上挂着画 请他吃饭 热爱阅读 洗干净 ， 。 ？ 😀 iPhone hello!
    https://a.example/b \u200b"""


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from([*PIECES.split(), " ", "\n"]), max_size=10),
    st.sampled_from([None, "ud"]),
    st.sampled_from([None, Dictionary({"看书": "NOUN", "在图": ""}, ["图书馆", "我们"])]),
)
def test_no_answer_changes_without_a_reason(bundled, pieces, scheme, dictionary):
    check_reasons(Pipeline(bundled, scheme=scheme, dictionary=dictionary), "".join(pieces) + "好")


def test_a_sentence_in_pieces_has_its_reason(bundled):
    found = reasons(bundled, "我们喜欢音乐，" * 40, "喜欢", scheme="ud")
    assert any(rule[0] == "rejoining" for one in found for rule in rules_of(one))


@pytest.mark.parametrize(
    ("text", "word", "rule", "field"),
    [
        ("我买了3本书。", "3", "shape", "pos"),
        ("We like it", "like", "foreign", "role"),
    ],
)
def test_rules_are_named(bundled, text, word, rule, field):
    rules = [one for found in reasons(bundled, text) for one in found["rules"]]
    assert any(one["rule"].startswith(rule) and one["field"] == field for one in rules)
    assert reasons(bundled, text, word)


def test_the_dictionary_is_named(cli, tiny_model, tmp_path):
    (tmp_path / "words").write_text("学习汉语 ADJ\n", "utf-8")
    options = "--word", "学习汉语", "--dict", tmp_path / "words", "--labels", "zh"
    (found,) = explained(cli, tiny_model, "我们学习汉语。", *options)
    assert rules_of(found)[0][::3] == ("dictionary", "形容词")
    assert found["printed"][0]["pos"] == "形容词" and "名词" in found["pos"]["probabilities"]
    assert [one["cut"] for one in found["boundaries"]] == [True, False, True]
    assert all("your dictionary" in one["rule"] for one in found["boundaries"])


def test_a_name_from_the_dictionary_is_said_to_be(cli, tiny_model, tmp_path):
    (tmp_path / "words").write_text("汉语 nr\n", "utf-8")
    options = "--word", "汉语", "--dict", tmp_path / "words"
    (found,) = explained(cli, tiny_model, "我们学习汉语。", *options)
    assert ("dictionary", "name", "汉语/PER", "汉语/PER") in rules_of(found)


def test_patterns_are_named(bundled):
    (found,) = reasons(bundled, "见 https://a.example/b 。", "https://a.example/b")
    assert "the pattern url" in found["boundaries"][1]["rule"]
    assert found["boundaries"][0]["rule"] == "a space"


def test_cuts_have_the_probabilities_of_all_legal_paths(tiny_model):
    from itertools import product

    from maxent_tag.model.recording import recorded

    model, text = store.load(tiny_model), "研究生命起源"
    with recorded() as analyses:
        Pipeline(model).text([text])
    emit, (move,) = model.cutter._chains(analyses[0])[1].emit, model.cutter._transition
    paths = np.array(list(product(range(4), repeat=len(text))))
    scores = emit[range(len(text)), paths].sum(axis=1, dtype=float)
    p = softmax(scores + move[paths[:, :-1], paths[:, 1:]].sum(axis=1, dtype=float))
    found = reasons(model, text)
    cuts = [gap for one in found for gap in one["boundaries"][1:]]
    assert [gap["probability"] for gap in cuts] == pytest.approx(p @ (paths >= 2), abs=1e-4)
    assert [gap["cut"] for gap in cuts] == (paths[p.argmax()] >= 2).tolist()


def test_a_name_of_one_word_has_the_probability_of_its_label(bundled):
    (found,) = reasons(bundled, "他住在北京。", "北京")
    name = found["name"]
    assert name["span"]["text"] == "北京" and name["label"] == "S-LOC"
    assert name["span"]["probability"] == pytest.approx(name["probabilities"]["S-LOC"], abs=1e-4)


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
