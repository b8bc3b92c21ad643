import re
from pathlib import Path

import pandas as pd
import pytest

from maxent_tag import SettingError, Tagger, count, find, keywords
from maxent_tag.corpus.text import hash_strings
from maxent_tag.model import store

NEWS = (Path(__file__).parents[2] / "corpora/sample-news.txt").read_text("utf-8").splitlines()


def terms(row):
    return [keyword["text"] for keyword in row["keywords"]]


def test_a_texts_keywords_do_not_depend_on_the_others():
    together = keywords([*NEWS, "", "。", NEWS[0]], top=3)
    assert [row["line"] for row in together] == list(range(1, len(NEWS) + 4))
    assert [row["keywords"] for row in together[: len(NEWS)]] == [
        keywords(text, top=3)[0]["keywords"] for text in NEWS
    ]
    assert together[-3]["keywords"] == together[-2]["keywords"] == []
    for text, row in zip(NEWS, together, strict=False):
        weights = [keyword["weight"] for keyword in row["keywords"]]
        assert 0 < len(weights) <= 3 and weights == sorted(weights, reverse=True)
        assert all(term in text for term in terms(row))


@pytest.mark.parametrize("text", ["", "。", "的"])
def test_a_text_with_no_terms(text):
    assert keywords(text) == [{"line": 1, "keywords": []}]


def test_names_compounds_and_titles_are_whole(rows, conllu):
    corpus = conllu(
        "美:PROPN:3:nsubj:NE=B-ORG 的:PART:1:flat:NE=I-ORG 改进:VERB:0:root 电池:NOUN:5:nmod "
        "寿命:NOUN:3:obj ，:PUNCT:3:punct 电池:NOUN:8:nmod 寿命:NOUN:3:conj",
        "今天:NOUN:2:nmod 读:VERB:0:root 《:PUNCT:6:punct 老人:NOUN:2:obj 与:CCONJ:6:cc "
        "海:NOUN:4:conj 》:PUNCT:6:punct",
    )
    first, second = rows("keywords", input=corpus)
    assert set(terms(first)) == {"美的", "电池寿命", "改进"}
    assert terms(second) == ["老人与海"]


@pytest.mark.parametrize(
    ("text", "kept", "lost"),
    [
        ("查获/v 不/d 合格/a 产品/n", "不合格产品", "合格产品"),
        ("客服/n 不/d 专业/a", "不专业", "专业"),
        ("鞋底/n 不/d 是/v 很/d 防滑/v", "不是很防滑", "防滑"),
        ("非/b 机动车/n 没有/d 登记/v", "非机动车", "登记"),
        ("酒店/n 没有/v 停车场/n", "停车场", "没有停车场"),
    ],
)
def test_a_term_keeps_its_negation(rows, text, kept, lost):
    (row,) = rows("keywords", input=text)
    assert kept in terms(row) and lost not in terms(row)


@pytest.mark.parametrize("tag", ["medicine", "yp"])
def test_a_term_with_the_users_own_tag_leads(tag):
    tagger = Tagger.load(dictionaries={"岚舒平": tag})
    assert (
        terms(keywords("医生给他开了岚舒平，岚舒平要在饭后服用。", tagger=tagger)[0])[0] == "岚舒平"
    )


@pytest.mark.parametrize(
    "text",
    [
        '<div class="post"><p>小区的<span>充电桩</span>坏了&nbsp;</p></div>',
        "[充电桩](docs/charging/index.md)坏了，见https://example.com/news/charging.html",
        "充电桩的照片在 /static/images/charging 和 photos/first.jpg 里<!-- note -->",
    ],
)
def test_markup_and_links_are_no_terms(text):
    found = terms(keywords(text, top=20)[0])
    assert "充电桩" in found and not re.search("[!-~]", "".join(found))


def test_stop_words_are_in_no_term():
    text = "这家店的红烧肉很好吃，但是服务态度太差了。"
    assert {"红烧肉", "服务态度"} <= set(terms(keywords(text)[0]))
    assert not {"红烧肉", "服务态度"} & set(terms(keywords(text, stop=["红烧肉", "服务态度"])[0]))


def test_a_file_has_one_row_however_many_passages_it_fills(cli, rows, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text("珊瑚/n 和/c 问题/n\n" * 9000 + "鲸鱼/n 和/c 问题/n\n" * 9000, "utf-8")
    Path("b.txt").write_text("\n".join(NEWS), "utf-8")
    whole, small = rows("keywords", "a.txt", "b.txt", "--per", "file")
    assert small == {"file": "b.txt", "keywords": keywords("\n".join(NEWS))[0]["keywords"]}
    monkeypatch.setattr("maxent_tag.study.saved.stretches._CHARACTERS", 1)
    assert keywords(Path("a.txt"), per="file") == [whole]
    assert cli("keywords", "b.txt", "--per", "file").stdout.startswith(
        "file\ttext\tweight\nb.txt\t"
    )


def test_a_rare_word_outweighs_a_common_one(cli):
    printed = cli("keywords", input="问题/n 和/c 珊瑚/n\n").stdout.splitlines()
    assert [row.split("\t")[:2] for row in printed] == [
        ["line", "text"],
        ["1", "珊瑚"],
        ["1", "问题"],
    ]


def test_a_model_with_no_word_list_or_names(tiny_model):
    assert "历史" in terms(keywords("我们学习历史。", tagger=Tagger.load(tiny_model))[0])


def test_rows_go_from_and_into_pandas():
    table = pd.DataFrame({"review": ["我喜欢音乐。", None, "音乐很好。"]}, index=[7, 8, 9])
    assert pd.DataFrame(count(table.review)).set_index("item").texts["音乐"] == 2
    assert pd.DataFrame(keywords(table.review)).line.tolist() == [7, 8, 9]
    for texts, options in [
        (table.review, {}),
        (dict(table.review), {}),
        (table, {"field": "review"}),
    ]:
        assert [row["line"] for row in find("音乐", texts, **options)] == [7, 9]
    table["stars"] = [5, 1, 4]
    assert [row["line"] for row in find("音乐", table, field="review", id="stars")] == [5, 4]
    found = count(table, field="review", group_by="stars", pos="NOUN")
    assert [(row["group"], row["item"]) for row in found] == [(5, "音乐"), (4, "音乐")]
    with pytest.raises(SettingError, match="one of its columns as field: 'review', 'stars'"):
        count(table)


def test_the_lexicon_numbers_words_by_frequency_as_the_ranking_assumes(tiny_model):
    entries = store.load(tiny_model).lexicon.entries(hash_strings(["。", "了", "学习"]))
    assert entries[0] == 0 < entries[1] < entries[2]
