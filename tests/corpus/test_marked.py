import pytest
from hypothesis import given
from hypothesis import strategies as st

from maxent_tag import DataError
from maxent_tag.corpus import marked
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.phrases import NO_PARENT, in_reading_order, levels_of
from maxent_tag.corpus.reading import read_corpus

LINE = "他/主 表示/谓 ， { 公司/主 想/谓 { 扩大/谓 产能/宾 }宾 }宾 。"
PHRASES = st.builds(
    str.__add__,
    st.text("他书a1，/", min_size=1, max_size=3),
    st.sampled_from(["", "/主", "/谓", "/宾", "/状", "/补", "/兼"]),
)


def runs(parts):
    return st.lists(parts, min_size=1, max_size=3).map(" ".join)


def clauses(parts):
    return st.builds("{{ {} }}{}".format, runs(parts), st.sampled_from("主谓宾"))


def rewritten(sentences):
    batch = Batch.from_sentences(sentences)
    return list(marked.write(batch, levels_of(batch), pivots=True))


def read(tmp_path, text):
    (tmp_path / "marks.txt").write_bytes(text.encode())
    return read_corpus(tmp_path / "marks.txt", "marked")


@given(st.lists(runs(PHRASES | clauses(PHRASES | clauses(PHRASES))), min_size=1, max_size=3))
def test_lines_are_written_as_they_were_read(lines):
    lines = [LINE, *lines]
    assert rewritten(marked.parse(enumerate(lines, 1), "marks")) == lines


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeff{LINE}\r\n\r\n?\r\n",
        LINE.replace(" ", "\u3000").replace("/", "／").replace("{", "｛").replace("}", "｝"),
        LINE.replace("/主", "/主语").replace("/谓", "/predicate").replace("，", "，/无"),
        f"news\t他表示，公司想扩大产能。\t{LINE}",
    ],
)
def test_marks_as_people_type_them(tmp_path, text):
    assert rewritten(read(tmp_path, text)) == [LINE]


def test_a_sentence_before_the_marks_gives_its_spaces(tmp_path):
    (sentence,) = read(tmp_path, "我 爱 New York\t我/主 爱/谓 NewYork/宾")
    assert sentence.text() == "我 爱 New York"


def test_a_clause_comes_before_its_parts():
    batch = Batch.from_sentences(marked.parse([(1, LINE)], "marks"))
    (first, last, _), parent = in_reading_order(levels_of(batch))
    texts = batch.text.slices(batch.start[first], batch.end[last])
    assert texts[3:8] == ["公司想扩大产能", "公司", "想", "扩大产能", "扩大"]
    assert parent.tolist() == [*[NO_PARENT] * 4, 3, 3, 3, 6, 6, NO_PARENT]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("他/主 想/谓 { 走/谓", "not closed"),
        ("他/主 走/谓 }宾", "closes no clause"),
        ("{ 走/谓 了 }状", "cannot be"),
        ("我的/定 书/主", "attribute"),
        ("他/主喜欢/谓", "a mark inside"),
        ("他/主 想/谓 {走/谓 了}宾", "a mark inside"),
        ("他/主\t走/谓", "a tab"),
        ("{ " * 5 + "走/谓" + " }宾" * 5, "nest over 4"),
    ],
)
def test_a_faulty_line_is_named(tmp_path, line, cause):
    with pytest.raises(DataError, match=f"marks.txt:2: .*{cause}"):
        read(tmp_path, f"{LINE}\n{line}\n")


def test_plain_text_is_refused(tmp_path):
    with pytest.raises(DataError, match="no phrase has a role"):
        read(tmp_path, "他走了。\n")


def test_marks_over_words():
    levels = marked.over_words("我的书/主 丢/谓 了", ["我", "的", "书", "丢", "了"])
    assert levels[0] == ["subject", "within", "within", "predicate", "none"]
    assert marked.over_words("我的书/主 丢/谓 了", ["我的书", "丢了"]) is None
    with pytest.raises(marked.MarkError, match="do not spell"):
        marked.over_words("我的书/主", ["我", "的"])
