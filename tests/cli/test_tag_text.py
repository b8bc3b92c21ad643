"""What `tag` makes of real text."""

import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from udtools.validator import Validator

from maxent_tag.corpus.reading import read_corpus

LINE = st.text(st.characters(codec="utf-8", exclude_characters="\n")) | st.text(
    '我们学习汉语。“”a1./_#\\" \t\u3000\xa0\x85\u2028\x1c\r\0\u200b\u200d\u0301👩𠀀'
)


def sentences(output):
    return [
        sentence for line in output.split("\n")[:-1] for sentence in json.loads(line)["sentences"]
    ]


def tags(output):
    return {word["text"]: word["pos"] for sentence in sentences(output) for word in sentence}


@example(["　　雨停了　我们\t继续赶路。　"], "school")
@given(st.lists(LINE, max_size=4), st.sampled_from(["school", "ud"]))
def test_nothing_is_lost_or_changed(cli, tiny_models, lines, scheme):
    text = "\ufeff" + "".join(f"{line}\r\n" for line in lines)
    result = cli("tag", "-m", tiny_models[scheme], "-f", "jsonl", input=text.encode())
    objects = [json.loads(line) for line in result.stdout_bytes.decode().splitlines()]
    assert [item["text"] for item in objects] == lines
    for line, item in zip(lines, objects, strict=True):
        done = 0
        for sentence in item["sentences"]:
            assert [word["head"] for word in sentence].count(0) == 1
            for word in sentence:
                assert done <= word["start"] and not line[done : word["start"]].strip()
                assert line[word["start"] : word["end"]].split() == [word["text"]]
                assert 0 <= word["head"] <= len(sentence)
                assert all(0 <= p <= 1 for p in word["confidence"].values())
                done = word["end"]
        assert not line[done:].strip()


@pytest.mark.parametrize("scheme", ["school", "ud"])
@pytest.mark.parametrize(
    ("line", "whole"),
    [
        (
            "周末全家👩‍👩‍👦去野餐，厨师🧑🏾‍🍳向大家招手👋🏽。",
            dict.fromkeys(["👩‍👩‍👦", "🧑🏾‍🍳", "👋🏽"], "SYM"),
        ),
        (
            "请在2031/04/09前打开https://example.org/a_b?id=7&p=2，或写信到help@example.com报名。",
            {"2031/04/09": "NUM", "https://example.org/a_b?id=7&p=2": "X", "help@example.com": "X"},
        ),
        (
            "仓库存粮48,210吨，比去年多6.75%，损耗只有0.3吨。",
            dict.fromkeys(["48,210", "6.75%", "0.3"], "NUM"),
        ),
    ],
)
def test_the_bundled_model_keeps_it_whole_with_a_sensible_tag(cli, line, whole, scheme):
    output = cli("tag", "-f", "jsonl", "--scheme", scheme, input=line).stdout
    assert tags(output).items() >= whole.items()


@pytest.mark.parametrize("scheme", ["school", "ud"])
def test_words_and_tags_do_not_depend_on_the_layers(tag, scheme):
    line = "孩子们说仓库存粮48,210吨，比去年多6.75%。"
    items = [item.split("/") for item in tag(line, "--scheme", scheme).split()]
    for layers, fields in (("words", [0]), ("words,pos", [0, 1]), ("role", [0, 2])):
        expected = ["/".join(item[field] for field in fields) for item in items]
        assert tag(line, "--scheme", scheme, "--layers", layers).split() == expected


@pytest.mark.parametrize("format", ["slash", "words", "constituents"])
def test_a_line_out_for_each_line_in(tag, format):
    output = tag("\n早上有雾。\n\n　\n下午放晴。\n", "-f", format)
    assert [bool(line) for line in output.split("\n")[:-1]] == [False, True, False, False, True]


@pytest.mark.parametrize("source", ["text", "words"])
@pytest.mark.parametrize("format", ["tsv", "conllu", "table", "triples"])
def test_no_words_give_no_rows(tag, source, format):
    assert tag("", "-i", source) == tag(" \n\n", "-i", source, "-f", format) == ""


def test_closing_quotes_stay_with_their_sentence(tag):
    line = "老师说：“明天不用带书。”大家都笑了。有人问：“真的吗？”"
    assert [words[-1]["text"] for words in sentences(tag(line, "-f", "jsonl"))] == list("”。”")
    assert len(sentences(tag(line, "-f", "jsonl", "--no-split"))) == 1


@pytest.mark.parametrize("format", ["slash", "conllu", "constituents", "triples", "jsonl", "html"])
def test_windows_of_whole_sentences_change_nothing(tag, monkeypatch, tmp_path, format):
    (tmp_path / "user").write_text("桂花冻 FOOD\n", "utf-8")
    text = " 孩子们吃桂花冻。他买了3.5本书。 \n\n我的哥哥在 a@b.org 学习法律。\n" * 3
    options = "-f", format, "--scheme", "school", "--dict", tmp_path / "user"
    whole = tag(text, *options)
    monkeypatch.setattr("maxent_tag.model.pieces._WORDS_AT_ONCE", 15)
    assert tag(text, *options) == whole


def test_triples_come_from_every_window_of_a_long_sentence(tag, monkeypatch):
    monkeypatch.setattr("maxent_tag.model.pieces._WORDS_AT_ONCE", 50)
    monkeypatch.setattr("maxent_tag.phrases.triples._DOUBTFUL", 0)  # as most of this model's are
    rows = tag("\n" + "我们学习历史，" * 100 + "他喝咖啡。", "-f", "triples").splitlines()
    assert len(rows) > 10 and all(row.startswith("2\t") for row in rows) and "咖啡" in rows[-1]


@pytest.mark.parametrize("window", [300, 50_000])
def test_a_long_line_loses_nothing_and_is_one_tree(tag, monkeypatch, window):
    monkeypatch.setattr("maxent_tag.model.pieces._WORDS_AT_ONCE", window)
    line = "河水流过山谷" * 500
    (words,) = sentences(tag(line, "-f", "jsonl"))
    assert "".join(word["text"] for word in words) == line
    heads = [0, *(word["head"] for word in words)]
    assert heads.count(0) == 2
    for _ in range(len(words).bit_length()):
        heads = [heads[head] for head in heads]
    assert not any(heads)


@pytest.mark.parametrize("format", ["slash", "words", "conllu"])
def test_output_reads_back_as_a_corpus(tag, tmp_path, format):
    line = "甲方 / 乙方都要签字//日期写在 _ 处，编号写在 # 后。\n"
    (expected,) = sentences(tag(line, "-f", "jsonl", "--scheme", "ud"))
    tag(line, "-f", format, "--scheme", "ud", "-o", tmp_path / "out")
    (read,) = read_corpus(tmp_path / "out")
    assert read.words == [word["text"] for word in expected] and set(read.words) >= set("/_#")
    assert format == "words" or read.pos == [word["pos"] for word in expected]


@pytest.mark.parametrize("scheme", ["school", "ud"])
def test_dictionary_entries_win(tag, tmp_path, scheme):
    (tmp_path / "food").write_text("\ufeff蓝莓酥饼 20 n\n桂花冻 20 FOOD\n很好\n", "utf-8")
    (tmp_path / "places").write_text("雾松岭\n巡护站\nNew York\tPROPN\n孩子", "utf-8")
    line = "她买了蓝莓酥饼和桂花冻，很好。孩子们在雾松岭巡护站值班，不在New York"
    (tmp_path / "text").write_text(line, "utf-8")
    options = "--dict", tmp_path / "food", "--dict", tmp_path / "places", "--scheme", scheme
    found = tags(tag(line, "-f", "jsonl", *options))
    assert found.items() >= {"蓝莓酥饼": "NOUN", "桂花冻": "FOOD", "New York": "PROPN"}.items()
    assert found.keys() >= {"雾松岭", "巡护站", "很好", "孩子"}
    assert tag(line, *options) == tag("", tmp_path / "text", *options)
    assert " New_York/PROPN/" in tag(line, *options)


def test_an_entry_with_frequency_zero_is_split(tag, tmp_path):
    (tmp_path / "user").write_text("我们 0\n", "utf-8")
    assert tag("我们学习。", "-f", "words").startswith("我们 ")
    assert tag("我们学习。", "-f", "words", "--dict", tmp_path / "user").startswith("我 们 ")


def test_the_school_scheme_does_not_join_an_entry_of_frequency_zero(cli, tmp_path):
    (tmp_path / "user").write_text("图书馆 0\n", "utf-8")
    result = cli("tag", "-f", "words", "--dict", tmp_path / "user", input="孩子们在图书馆学习。")
    assert result.stdout == "孩子们 在 图书 馆 学习 。\n"


@pytest.mark.parametrize("scheme", ["school", "ud"])
def test_given_words_are_never_joined_or_split(tag, scheme):
    line = "孩子 们\t很好 。 汉语学习"
    (words,) = sentences(tag(line, "-i", "words", "-f", "jsonl", "--scheme", scheme))
    assert [line[word["start"] : word["end"]] for word in words] == line.split()


def test_given_words_get_the_answers_that_they_would_in_running_text(tag):
    line = "我的哥哥在北京学习法律。\n\n他买了3本书。\n"
    words = tag(line, "-f", "words", "--scheme", "ud")
    assert tag(words, "-i", "words", "--scheme", "ud") == tag(line, "--scheme", "ud")


def test_conllu_passes_the_ud_validator(tag, tmp_path):
    text = "　她说：“好。” 我们\t走 _ # 吧！😀 \n\n见 New York 的 a@b.org\n"
    (tmp_path / "user").write_text("New York 5 CITY\n", "utf-8")
    for scheme in ("ud", "school"):
        options = "--dict", tmp_path / "user", "--scheme", scheme, "-o", tmp_path / "out"
        tag(text, "-f", "conllu", *options)
        assert Validator(lang="zh", level=2).validate_files([str(tmp_path / "out")]).passed()


def test_conllu_passes_through(tag):
    rows = ["# text = Voy al", "1\tVoy\tir" + "\t_" * 7, "2-3\tal" + "\t_" * 8]
    rows += ["2\ta" + "\t_" * 8, "3\tel" + "\t_" * 8]
    filled = tag("\n".join(rows), "-i", "conllu").splitlines()
    fields = [row.split("\t") for row in filled if row[:1].isdigit()]
    assert rows[0] in filled and rows[2] in filled
    assert [row[:3] for row in fields] == [row.split("\t")[:3] for row in rows[1:]]
    assert [row[9].startswith("Role=") for row in fields] == [True, False, True, True]
    assert json.loads(tag("\n".join(rows), "-i", "conllu", "-f", "jsonl"))["text"] == "Voy a el"


def test_a_model_without_a_words_layer_splits_on_whitespace(cli, tmp_path):
    corpus, model = tmp_path / "corpus", tmp_path / "model"
    corpus.write_text("小狗/n 追/v 球/n\n孩子/n 追/v 小狗/n\n", "utf-8")
    cli("train", corpus, "-o", model, "--layers", "pos", "--cutoff", 1)
    assert cli("tag", "-m", model, input="小狗 追 球\n").stdout == "小狗/n 追/v 球/n\n"
    for options in (["--layers", "role"], ["--scheme", "school"], ["-f", "triples"]):
        result = cli("tag", "-m", model, *options, input="球")
        assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
