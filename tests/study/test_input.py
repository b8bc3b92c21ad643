from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maxent_tag.corpus import tsv
from maxent_tag.corpus.rows import TSV
from maxent_tag.study.passages import tagged_kind

NEWS = Path(__file__).parents[2] / "corpora/sample-news.txt"
ROWS = "A7\t2\t3\t猫\tNOUN\tsubject\nA7\t9\t10\t跑\tVERB\tpredicate\n007\t0\t1\t猫\tX\tnone\n"


@pytest.mark.parametrize("format", ["slash", "tsv", "conllu"])
def test_the_output_of_tag_counts_as_its_input_does(cli, rows, format):
    tagged = cli("tag", NEWS, "-f", format, "--scheme", "school").stdout
    for options in ([], ["--pos", "VERB"]):
        assert rows("count", *options, input=tagged) == rows("count", *options, NEWS)
    found = rows("find", "*/*/object", "-i", format, input=tagged)
    assert found == rows("find", "*/*/object", NEWS)


def test_other_marks_and_blank_lines(rows):
    found = rows("keywords", input="\n我们_PN 爱_VV 珊瑚_NN\n\n")
    assert [(row["line"], len(row["keywords"])) for row in found] == [(1, 0), (2, 1), (3, 0)]


def test_what_the_input_lacks_comes_from_the_model(rows):
    found = rows("count", "--near", "喝/v", input="我/r 喝/v 咖啡/n 。/w\n")
    assert [(row["relation"], row["item"]) for row in found] == [
        ("object", "咖啡"),
        ("subject", "我"),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "男/女 不限",
        "时速 80km/h",
        "and/or",
        "1\t好\t5\t很好",
        "# text = 你好",
        "3/4 5/6",
        "a_b c_d",
    ],
)
def test_running_text_is_not_taken_for_tags(line):
    assert tagged_kind([line]) is None


@pytest.mark.parametrize(
    "saved",
    [
        ROWS,
        "\ufeff" + ROWS.replace("\n", "\t\r\n\t\t\r\n"),
        "My words\n\nLine\tStart\tEnd\tWord\tPOS\tRole\n" + ROWS,
    ],
)
def test_tsv_keeps_its_ids_and_offsets(rows, saved):
    found = rows("find", "猫", input=saved)
    assert [(row["line"], row["start"], row["right"]) for row in found] == [
        ("A7", 2, " 跑"),
        ("007", 0, ""),
    ]


@given(st.lists(st.text("a猫'\"=+1\\x\x1b", min_size=1, max_size=4), min_size=1), st.integers(1, 4))
def test_tsv_gives_back_the_words_in_whole_texts(words, at_once):
    words = [word for word in words if not ("\\" in word and "\x1b" in word)]
    lines = [
        TSV.row([str(n // 3), str(9 * n), str(9 * n + len(w)), w]) for n, w in enumerate(words)
    ]
    groups = list(
        tsv.read_rows((lines[n : n + at_once] for n in range(0, len(lines), at_once)), "-")
    )
    assert [row.word for group in groups for row in group] == words
    assert all(len(group) % 3 == 0 for group in groups[:-1])


@pytest.mark.parametrize(
    ("row", "message"),
    [("1\tx\t2\t猫", "not the row"), ("1\t0\t1\t猫", "4 cells"), ("1\t0\t1\t猫\tX\tboss", "role")],
)
def test_a_broken_row_names_its_line(cli, row, message):
    error = cli("count", input=ROWS + row).stderr
    assert "<stdin>:4:" in error and message in error
