from pathlib import Path

import pandas as pd
import pytest

from maxent_tag import Tagger, count, find, keywords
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
    assert pd.DataFrame(find("音乐", table.review.to_dict())).line.tolist() == [7, 9]
    assert pd.DataFrame(keywords(table.review)).shape == (3, 2)
    with pytest.raises(TypeError, match="one of its columns"):
        count(table)


def test_the_lexicon_numbers_words_by_frequency_as_the_ranking_assumes(tiny_model):
    entries = store.load(tiny_model).lexicon.entries(hash_strings(["。", "了", "学习"]))
    assert entries[0] == 0 < entries[1] < entries[2]
