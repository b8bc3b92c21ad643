"""Words as strings, for vectorizers and search indexes, and dictionaries with no file."""

import pickle
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from maxent_tag import Tagger

PIECES = ["我们", "汉语", "图书馆", "张", "北京市", "a1", " ", "\n", "。"]
TEXTS = st.lists(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), max_size=3)


@pytest.mark.parametrize("options", [{}, {"scheme": "ud", "words": ["汉语我们"]}])
def test_cut_has_the_words_of_tag_and_search_keeps_them_in_order(options):
    tagger = Tagger.load(**options)

    @given(TEXTS)
    def check(texts):
        expected = [[word.text for word in one.words] for one in tagger.tag_many(texts)]
        assert list(tagger.cut_many(texts)) == expected
        for words, terms in zip(expected, tagger.cut_many(texts, search=True), strict=True):
            for term in terms:
                assert term in "".join(words)
                words = words[1:] if term == words[0] else words
            assert not words

    check()


def test_cut_runs_no_parser(tiny_model, monkeypatch):
    monkeypatch.delattr("maxent_tag.layers.syntax.SyntaxLayer.run")
    tagger = Tagger.load(tiny_model)
    assert "".join(tagger.cut("我们学习。")) == "我们学习。"
    assert tagger.cut("") == tagger.cut(" ", search=True) == []


def test_search_finds_words_inside_long_ones(cli):
    terms = Tagger.load(words=["自然语言处理"]).cut("自然语言处理 water", search=True)
    assert {"自然", "语言", "处理"} < set(terms) and terms[-2:] == ["自然语言处理", "water"]
    given = cli("tag", "-i", "words", "-f", "search", input="去 图书馆\n\n好\n").stdout
    assert given.startswith("去 ") and " 图书 " in given and given.endswith(" 图书馆\n\n好\n")


def test_a_query_cut_plainly_is_among_the_terms_of_a_text_that_holds_it():
    tagger = Tagger.load(words=["服务业"])
    for text in (Path(__file__).parents[1] / "corpora/sample-news.txt").read_text("utf-8").split():
        words, terms = tagger.cut(text), set(tagger.cut(text, search=True))
        queries = ["".join(words[low : low + n]) for low in range(len(words)) for n in (1, 2, 3, 4)]
        assert set().union(*tagger.cut_many(filter(str.isalnum, queries))) <= terms


@pytest.mark.parametrize("query", ["2031年", "6月", "18日", "6月18日", "2031年6月", "十月", "9点"])
def test_search_finds_the_parts_of_a_date(query):
    tagger = Tagger.load()
    terms = tagger.cut("展览于2031年6月18日9点30分开幕，二〇三一年十月一日结束。", search=True)
    assert set(tagger.cut(query)) <= set(terms) and "8日" not in terms


def test_cut_serves_scikit_learn(tiny_model):
    tagger = Tagger.load(tiny_model, words=["很好", "太差"])
    texts, labels = ["东西很好", "东西太差"] * 2, [1, 0] * 2
    vectorizer = TfidfVectorizer(tokenizer=tagger.cut, token_pattern=None)
    model = make_pipeline(vectorizer, LogisticRegression())
    assert list(cross_val_score(model, texts, labels, cv=2, n_jobs=2)) == [1, 1]
    copy = pickle.loads(pickle.dumps(model.fit(texts, labels)))
    assert list(copy.predict(["服务太差", "服务很好"])) == [0, 1]


def test_words_in_memory_act_as_a_file_does(tiny_model, tmp_path):
    (path := tmp_path / "words").write_text("雾松岭 ns\n桂花冻\nNew York\tCITY\n我们 0\n", "utf-8")
    entries = {"雾松岭": "ns", "New  York": "CITY", "我们": 0}
    text = "我们在雾松岭和new york吃桂花冻"
    tagged = Tagger.load(tiny_model, dictionaries=entries, words=["桂花冻", "雾松岭", ""]).tag(text)
    assert tagged == Tagger.load(tiny_model, dictionaries=path).tag(text)
    assert {("雾松岭", "PROPN"), ("new york", "CITY")} < {(w.text, w.pos) for w in tagged.words}


@pytest.mark.parametrize(
    "options", [{"words": "汉语"}, {"words": [1]}, {"dictionaries": {"a": []}}]
)
def test_words_of_the_wrong_type_are_refused(tiny_model, options):
    with pytest.raises(TypeError):
        Tagger.load(tiny_model, **options)
