import pytest

from maxent_tag import SettingError, find
from maxent_tag.output.terminal import display_width
from maxent_tag.study.display import Margin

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
    ],
)
def test_patterns(rows, pattern, matches):
    found = rows("find", pattern, input=CORPUS)
    assert [f"{row['line']} {row['match']}" for row in found] == matches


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


@pytest.mark.parametrize("pattern", [" ", "a/b/c/d", "猫//boss", "猫/NUON"])
def test_a_pattern_that_cannot_match_is_refused(pattern):
    with pytest.raises(SettingError):
        find(pattern, "我喜欢猫。")
