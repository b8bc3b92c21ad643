"""The constituents layer, and that everything printed agrees with it."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maxent_tag import Tagger, evaluate, train
from maxent_tag.corpus.phrases import NO_PARENT
from maxent_tag.model import store
from maxent_tag.phrases.constituents import all_constituents, main_words
from maxent_tag.tagging.pipeline import Pipeline

MARKED = Path(__file__).parents[2] / "corpora/sample-marked.txt"
PIECES = """他 我们 孩子们 张伟 北京大学 在图书馆 很好 不会 是 被 把 的 了 得 看书 等了两天
    认为 说 喜欢 学习 三本 请他吃饭 洗干净 如果 时 、 和 “ ” ， 。 ？ iPhone"""
LINES = st.lists(st.sampled_from([*PIECES.split(), " "]), min_size=1, max_size=14).map("".join)


@pytest.fixture(scope="module")
def bundled():
    return Tagger.load()


@pytest.fixture(scope="module")
def pipeline():
    return Pipeline(store.load())


@given(st.lists(LINES, min_size=1, max_size=3))
def test_words_and_the_tree_agree_with_the_phrases(pipeline, lines):
    batch = pipeline.text([*lines, "好"])
    phrases = all_constituents(batch)
    first, last, role, _, parent = phrases
    leaf = ~np.isin(np.arange(len(first)), parent)
    assert np.array_equal(first[leaf], np.append(0, last[leaf][:-1] + 1))
    main, roles = main_words(batch, phrases), np.array(batch.role.strings())
    # The verb of a clause has the clause's role, and not its own.
    own = ~leaf | ~np.isin(main, main[~leaf])
    assert np.array_equal(roles[main][own], np.array(role.strings())[own])
    assert ((role.confidence > 0) & (role.confidence <= 1)).all()
    for low, high, name in zip(first[leaf], last[leaf], role.take(leaf).strings(), strict=True):
        heads = batch.head[low : high + 1]
        if batch.pos.take(np.arange(low, high + 1)).among("NOUN", "VERB").any():
            assert np.count_nonzero((heads < low) | (heads > high)) == 1
        assert name != "none" or "predicate" not in roles[low : high + 1]
    assert (np.add.reduceat(batch.head < 0, batch.first) == 1).all()
    above = np.where(batch.head < 0, np.arange(len(batch)), batch.head)
    for _ in range(8):
        above = above[above]
    assert (batch.head[above] < 0).all()
    assert (parent < np.arange(len(parent))).all() and parent[0] == NO_PARENT


@settings(max_examples=15)
@given(st.lists(LINES, min_size=2, max_size=4))
def test_a_sentence_has_the_same_phrases_in_any_batch(bundled, lines):
    def phrases(tagged):
        return [(*one, one.confidence, [*map(tuple, one.parts)]) for one in tagged.constituents]

    together = list(map(phrases, bundled.tag_many(lines * 100)))[-len(lines) :]
    assert together == [phrases(bundled.tag(line)) for line in lines]


@pytest.mark.parametrize(
    "marks",
    [
        "母亲/主 在厨房里/状 忙/谓 着 做饭/谓 ， 弟弟/主 趴/谓 在桌上/补 写/谓 作业/宾 。",
        "有些人/主 喜欢/谓 { 喝/谓 茶/宾 }宾 ， 有些人/主 喜欢/谓 { 喝/谓 咖啡/宾 }宾 。",
        "他/主 表示/谓 ， { 公司/主 将/状 推出/谓 新产品/宾 }宾 。",
        "中小企业的融资问题",
    ],
)
def test_the_bundled_model_marks_whole_sentences(cli, marks):
    text = "".join(item.partition("/")[0] for item in marks.split() if item[0] not in "{}")
    assert cli("tag", "-f", "marked", "-t", text).stdout == f"{marks}\n"


def test_a_clause_has_parts_in_json_and_in_python(cli, bundled):
    text = "我知道他是医生。"
    *_, clause, _ = json.loads(cli("tag", "-f", "jsonl", "-t", text).stdout)["constituents"]
    assert list(clause) == ["text", "start", "end", "role", "confidence", "parts"]
    own = bundled.tag(text).constituents[2]
    assert tuple(own) == ("他是医生", 3, 7, "object")
    assert own.confidence == pytest.approx(clause["confidence"], abs=1e-6)
    parts = [(one["text"], one["start"], one["end"], one["role"]) for one in clause["parts"]]
    assert parts == list(map(tuple, own.parts))
    assert [part[3] for part in parts] == ["subject", "predicate", "object"]


def test_marked_output_has_a_line_for_each_line(cli):
    assert cli("tag", "-f", "marked", input="\n他走了。她来了。\n\n").stdout.split("\n") == [
        *("", "他/主 走/谓 了 。 她/主 来/谓 了 。", "", "")
    ]


def test_explain_gives_the_chance_of_a_phrase_and_of_its_clause(cli):
    text = "我们都知道昨天来的客人是医生。"
    found = json.loads(cli("explain", text, "--word", "客人", "--json").stdout)
    assert found["edge"]["features"] and found["edge"]["label"] == "continues subject"
    assert (found["phrase"]["text"], found["phrase"]["label"]) == ("昨天来的客人", "subject")
    clause = found["clause1"]
    assert (clause["text"], clause["label"]) == ("昨天来的客人是医生", "object")
    assert 0.5 < clause["probabilities"]["object"] < 1


@pytest.mark.parametrize("algorithm", ["lbfgs", "iis", "adagrad"])
def test_every_optimiser_learns_marked_lines(algorithm, tmp_path):
    path = tmp_path / "marked.model"
    train([MARKED] * 3, path, format="marked", algorithm=algorithm, iterations=20, jobs=1)
    assert evaluate(MARKED, path, format="marked").scores["constituents"] > 90


def test_scores_forgive_marks_and_the_cuts_between_adverbials(tmp_path):
    gold, found = tmp_path / "gold", tmp_path / "found"
    gold.write_text(
        "他/主 也/状 不/状 走/谓 出来/补 。\n“书”/主 在/谓 { 看/谓 他/宾 }宾\n", "utf-8"
    )
    found.write_text("他/主 也不/状 走出来/谓 。\n“ 书/主 ” 在/状 看/谓 他/宾\n", "utf-8")
    report = evaluate(gold, predicted=found, format="marked")
    assert report.totals["constituents"] == (4, 6, 7)
    assert report.scores["whole_sentences"] == 50
