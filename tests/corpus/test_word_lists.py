"""The files of `--lexicon` and `--fold`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maxent_tag import MaxentTagError
from maxent_tag.corpus.files import GivenText
from maxent_tag.features.folding import read_character_pairs
from maxent_tag.pretokenizer.entries import universal_tags
from maxent_tag.pretokenizer.word_lists import read_entries, read_word_list

characters = st.characters(min_codepoint=0x4E00, max_codepoint=0x9FFF)
entries = st.tuples(
    st.text(characters, min_size=1, max_size=4),
    st.none() | st.integers(0, 999),
    st.sampled_from(["", "n", "VERB"]),
)
habits = st.tuples(
    st.sampled_from(["", "\ufeff"]),
    st.sampled_from([" ", "\t"]),
    st.sampled_from(["\n", "\r\n", "\n\n"]),
)


def saved(folder, rows, habit):
    mark, gap, end = habit
    lines = (gap.join(str(field) for field in row if field is not None) for row in rows)
    (folder / "list").write_bytes((mark + end.join(lines)).encode())
    return folder / "list"


@given(st.lists(entries, min_size=1), habits)
def test_a_lexicon_reads_back(tmp_path_factory, rows, habit):
    found = read_word_list(saved(tmp_path_factory.mktemp("lexicon"), rows, habit))
    assert list(zip(found.words, found.frequencies, found.tags, strict=True)) == [
        (word, 1 if frequency is None else frequency, tag) for word, frequency, tag in rows
    ]


def test_a_lexicon_may_come_from_a_spreadsheet(tmp_path):
    (tmp_path / "list").write_text('Word;Count;POS\n雾松岭;"1,200";ns\nthe DT\n', "utf-8")
    assert read_word_list(tmp_path / "list") == (["雾松岭", "the"], [1200, 1], ["ns", "DT"])


@given(st.dictionaries(characters, characters, min_size=1), habits)
def test_pairs_read_back(tmp_path_factory, pairs, habit):
    path = saved(tmp_path_factory.mktemp("fold"), pairs.items(), habit)
    assert read_character_pairs(path) == pairs


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_word_list, "\n", "list: the lexicon has no words"),
        (read_character_pairs, "\n", "list: there are no pairs"),
        (read_character_pairs, "學 学\n習,习\n", "list:2: '習,习' is not a pair"),
    ],
)
def test_a_wrong_file_is_refused(tmp_path, read, text, message):
    (tmp_path / "list").write_text(text, "utf-8")
    with pytest.raises(MaxentTagError, match=message):
        read(tmp_path / "list")


def entries_of(text):
    return [tuple(entry) for entry in read_entries(GivenText(text), universal_tags())]


@pytest.mark.parametrize(
    "text",
    [
        "词语\n桂花冻\nModel 3",
        "我的词表\n\nWord,,\n桂花冻,,\nModel 3,,",
        "词语,情感\n桂花冻,0\nModel 3,-1\n合计,20",
        "词语,权重\n桂花冻,0\nModel 3,2\n\n总计：,2\n,\n",
        "word,label\n桂花冻,0\nModel 3,1",
        "词语\t拼音\n桂花冻\tguihuadong\nModel 3\t",
        '导出,2031-01-01\n词语,"备注\n(可选)"\n桂花冻,"甜点,\n\n""凉""的"\nModel 3,',
        "词语  拼音\n桂花冻 guì huā dòng\nModel 3  mo",
        "```csv\nword\n桂花冻\nModel 3\n```",
        "id,term\nT01,桂花冻\nT02,Model 3",
        "sep=;\n编号;产品名称;销量\nT01;桂花冻;0\nT02;Model 3;5",
        "name,word\n张三,桂花冻\n李四,Model 3",
        ",word\n0,桂花冻\n1,Model 3",
        '1. 桂花冻\n2、"Model 3"',
        '（1）桂花冻；\n- "Model 3"',
        '{"word": "桂花冻", "score": 0}\n{"tag": null, "term": "Model 3"}',
    ],
)
def test_only_the_words_are_entries(text):
    assert entries_of(text) == [("桂花冻", None, ""), ("Model 3", None, "")]


@pytest.mark.parametrize(
    "text",
    [
        "item\tcount\ttag\tpmi\tentropy\n袭人\t1129\tPER\t0.0\t4.1\n'=A b\t3\tX\t-1.5\t0\n",
        "item  count  tag   pmi  entropy\n袭人   1129  PER  0.00  4.10\n=A b   3    X  -1.50  0.00",
        '{"item": "袭人", "count": 1129, "tag": "PER", "pmi": 0.0, "entropy": 4.1}\n'
        '{"item": "=A b", "count": 3, "tag": "X", "pmi": -1.5, "entropy": 0}',
        "袭人 1129 PER\nitem\tcount\ttag\tpmi\tentropy\n=A b 3 X",
        "人物,词频,词性\n袭人,1129,PER\n=A b,3,X",
    ],
)
def test_the_rows_of_discover_are_entries(text):
    assert entries_of(text) == [("袭人", 1129, "PER"), ("=A b", 3, "X")]


@pytest.mark.parametrize(
    "word",
    [
        "合计",
        "1.5倍",
        "3.js",
        "key word",
        "、",
        "[微笑]",
        "08:30",
        "a=b",
        "AT & T",
        "中国（上海）馆",
    ],
)
def test_what_only_looks_like_something_else(word):
    assert entries_of(f"{word}\n{word}") == [(word, None, "")] * 2


@pytest.mark.parametrize(
    "line",
    [
        "桂花冻 -1",
        "桂花冻 -0.5 n",
        "桂花冻 50%",
        "桂花冻,-1",
        "good,-1",
        "T01,桂花冻",
        "3 桂花冻",
        *(mark.join(["桂花冻", "雾松岭", "蓝莓酥"]) for mark in "，、,;；|/ "),
        "桂花冻、雾松岭",
        "apple,banana",
        "桂花冻：一种甜点",
        "桂花冻（甜点）",
        "桂花冻 - 甜点",
        "桂花冻 guì huā dòng",
    ],
)
def test_a_line_in_no_known_form_is_refused_unless_it_is_in_quotes(line):
    with pytest.raises(MaxentTagError, match=r":2: .* several words.* in quotes"):
        entries_of(f"好\n{line}")
    assert entries_of(f'"{line}" 1') == [(" ".join(line.split()), 1, "")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("品牌,得分\n桂花冻,0\n雾松岭,2", ":1: .* names no column of words"),
        ('word,tag\n"雾松\n岭",ns', ":2: .* line break"),
        ('"雾松\n岭",ns', ":1: .* line break"),
        ('["桂花冻", "雾松岭"]', ":1: this JSON is no entry"),
        ('{\n "桂花冻": "n"\n}', ":1: this JSON is no entry"),
    ],
)
def test_a_wrong_table_is_refused(text, message):
    with pytest.raises(MaxentTagError, match=message):
        entries_of(text)
