import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maxent_tag import SettingError, find
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.output.terminal import display_width
from maxent_tag.study.display import Margin
from maxent_tag.study.passages import Passage
from maxent_tag.study.patterns import Pattern
from maxent_tag.study.saved.stretches import cut_at_stops

CORPUS = """我们/PRON/subject 学习/VERB/predicate 汉语/NOUN/object

学习/NOUN/subject 很/ADV/adverbial 难/ADJ/predicate
学习者/NOUN/subject 算/VERB/predicate 3/4/NUM/object */SYM/none [a]/X/none
"""


@pytest.mark.parametrize(
    ("pattern", "matches"),
    [
        ("学习", ["1 学习", "3 学习"]),
        ("学习/NOUN", ["3 学习"]),
        ("学习／名词", ["3 学习"]),
        ("学习*/noun", ["3 学习", "4 学习者"]),
        ("*/*/subject 学习", ["1 我们学习"]),
        ("//谓语 /NOUN|NUM", ["1 学习汉语", "4 算3/4"]),
        (r"3\/4 \* [a]", ["4 3/4*[a]"]),
        ("汉语 学习", []),
        ("学习汉语", ["1 学习汉语"]),
        ("们学习", []),
        ("难|汉语|学习*/NOUN", ["1 汉语", "3 学习", "4 学习者"]),
        ("很难｜学习汉语", ["1 学习汉语", "3 很难"]),
        ("学习 ... */ADJ|NOUN", ["1 学习汉语", "3 学习很难"]),
        ("我们……学习", ["1 我们学习"]),
        ("我们...难", []),
    ],
)
def test_patterns(rows, pattern, matches):
    found = rows("find", pattern, input=CORPUS)
    assert [f"{row['line']} {row['match']}" for row in found] == matches


@given(
    st.lists(st.sampled_from(["甲", "乙", "甲乙", "。"]), min_size=1, max_size=12),
    st.lists(st.sampled_from(["甲", "乙甲", "甲|甲乙", "... 乙", "... 甲乙"]), max_size=2),
)
def test_matches_are_the_shortest_that_a_regular_expression_finds(words, items):
    batch = cut_at_stops(Batch.from_sentences([Sentence(words, [""] * len(words))]))
    first, last = Pattern.parse(" ".join(["甲", *items])).matches(Passage(batch, [1]))
    spelt = (item.replace("... ", "") for item in items)
    choices = ("|".join(" ?".join(text) for text in item.split("|")) for item in spelt)
    gaps = ("(?:[^。 ]+ )*" * item.startswith("...") for item in items)
    shape = re.compile("甲" + "".join(f" {g}(?:{c})" for g, c in zip(gaps, choices, strict=True)))
    expected = {}
    for low in range(len(words)):
        for high in reversed(range(low, len(words))):
            if shape.fullmatch(" ".join(words[low : high + 1])):
                expected[low] = high
    assert dict(zip(first.tolist(), last.tolist(), strict=True)) == expected


def test_dots_at_an_end_are_text_and_spaces_part_latin_words(rows):
    assert [row["match"] for row in rows("find", "好 ……", input="好/a ……/w 吧/y")] == ["好……"]
    assert [row["match"] for row in rows("find", "apart", input="a/D part/N apart/R")] == ["apart"]


def test_sorting_reads_outwards_from_the_match(rows):
    corpus = "a/X 乙/X 猫/n c/X\nb/X 丁/X 猫/n d/X\nc/X 丁/X 猫/n a/X\n"
    for side, lines in (("left", [2, 3, 1]), ("right", [3, 1, 2])):
        assert [row["line"] for row in rows("find", "猫", "--sort", side, input=corpus)] == lines


def test_context_stays_in_its_text():
    texts = {"a": "他来了。\n我们喜欢音乐。", "b": None, "c": "音乐"}
    assert find("音乐", texts, width=6) == [
        {
            "line": "a",
            "start": 9,
            "end": 11,
            "left": "。\n我们喜欢",
            "match": "音乐",
            "right": "。",
        },
        {"line": "c", "start": 0, "end": 2, "left": "", "match": "音乐", "right": ""},
    ]


def test_a_pipe_gets_a_header_and_no_formula(cli):
    printed = cli("find", "猫", input="=1/X 猫/NOUN\n").stdout
    assert printed == "line\tstart\tend\tleft\tmatch\tright\n1\t2\t3\t'=1\t猫\t\n"
    nothing = cli("find", "狗", input="=1/X 猫/NOUN\n")
    assert (nothing.exit_code, nothing.stdout.count("\n")) == (0, 1)
    assert "Nothing matches" in nothing.stderr


def test_matches_line_up_on_a_terminal():
    lefts = ["", "abc", "我们的😀", "a\tb\n", "\x1b\x1b\x1b\x1b"]
    found = [
        {"line": 9**n, "left": left, "match": "猫", "right": ""} for n, left in enumerate(lefts)
    ]
    lines = Margin().matches(found, 4, colour=False).splitlines()
    assert {display_width(line.partition("猫")[0]) for line in lines} == {17}
    assert Margin().matches(found[:1], 4, colour=True).count("\x1b[31m") == 1


@pytest.mark.parametrize("pattern", [" ", "a/b/c/d", "猫//boss", "猫/NUON", "猫|"])
def test_a_pattern_that_cannot_match_is_refused(pattern):
    with pytest.raises(SettingError):
        find(pattern, "我喜欢猫。")
