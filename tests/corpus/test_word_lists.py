"""The files of `--lexicon` and `--fold`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maxent_tag import MaxentTagError
from maxent_tag.features.folding import read_character_pairs
from maxent_tag.pretokenizer.word_lists import read_word_list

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
