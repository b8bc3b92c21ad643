import numpy as np
import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from maxent_tag.pretokenizer.atoms import atoms
from maxent_tag.pretokenizer.rules import RULES

CHINESE = tuple(rule for rule in RULES if rule != "clitics")
AWKWARD = (
    "我a1.,:/@-%'\"。！” \t\u3000\u200d\u200b\ufe0f\u20e3\u0301👩🏽🇨🇳©"
    "\u1100\u1161\u11a8가क्षาำ\u0600𠀀"
)


def cut(line, rules=CHINESE):
    return atoms([line], rules).batch.words()


def sentences(line):
    batch = atoms([line], CHINESE).batch
    return batch.text.slices(batch.start[batch.first], batch.end[batch.remaining == 0])


@pytest.mark.parametrize(
    "whole",
    [
        "https://example.org/a_b?id=7&p=2#top",
        "XR20-K7",
        "5-HT3",
        "28m²",
        "3km³",
        "HTTP://EXAMPLE.ORG:8080/",
        "https://example.org/wiki/Pine_(tree)",
        "https://example.org/a,b;c=%E6%9D%BE",
        "www.example.org/x",
        "example.com/path",
        "first.last+tag@mail.example.co.uk",
        "2031/04/09",
        "2031-4-9",
        "09/04/2031",
        "1,234,567.89",
        "12.5%",
        "３．５％",
        "１２，３４５",
        "192.168.0.1",
        "6.02e-23",
        "08:30:15",
        "3/4",
        "010-12345678",
        "ＮＬＰ",
        "iPhone15",
        "COVID-19",
        "state-of-the-art",
        "O’Brien",
        "Node.js",
        "U.S.",
        "AT&T",
        "snake_case",
        "C++",
        "cafe\u0301s",
        "re\u0301sume\u0301-style",
        "Москва",
        "ドラえもん",
        "……",
        "👩‍👩‍👦",
        "1️⃣",
        "🇨🇳",
        "葛\U000e0100",
        "#今天吃什么#",
    ],
)
@pytest.mark.parametrize(("before", "after"), ["见了", "（）", "：，", "()", "“”"])
def test_is_one_atom_and_takes_in_no_neighbour(whole, before, after):
    assert cut(before + whole + after) == [before, whole, after]


@pytest.mark.parametrize(
    "spaced",
    [
        "http://a.org/x .",
        "http://a.org , http://b.org",
        "a@b.org .",
        "100 ， 200",
        "1 , 2 , 3",
        "1950 - 54",
        "🇨🇳 🇫🇷",
        "𠀀 𠀁 〇",
    ],
)
def test_is_cut(spaced):
    assert cut(spaced.replace(" ", "")) == spaced.split()


@pytest.mark.parametrize(
    ("line", "closed"),
    [
        ("谢谢@red_panda7帮我", "@red_panda7"),
        ("问@爱吃鱼的猫 和@小明：好，找@阿紫。", "@爱吃鱼的猫 @小明 @阿紫"),
        ("#春运#开始了#AI绘画#", "#春运# #AI绘画#"),
        ("好[哭]（笑）", "[ ] （ ）"),
        ("C#和F#，1#楼和2#楼，单价@3元，张三@163.com，好:)", ""),
    ],
)
def test_handles_topics_and_brackets_are_words_by_themselves(line, closed):
    found = atoms([line], CHINESE)
    assert np.array(found.batch.words())[found.closed].tolist() == closed.split()


def test_english_rules_offer_a_cut_before_clitics():
    rules = ("letters", "clitics")
    assert " ".join(cut("I don't, cannot, want", rules)) == "I do n ' t , can not , want"


def test_links_dates_and_emoji_are_closed_and_shapes_give_tags():
    found = atoms(["见 a@b.org 2031-04-09 3.5% 3D 😀"], CHINESE)
    tags = found.shapes.tags(found.batch.start, found.batch.end)
    assert found.closed.tolist() == [False, True, True, False, False, True]
    assert np.array([*tags.names, ""])[tags.ids].tolist() == ["", "X", "NUM", "NUM", "", "SYM"]


@pytest.mark.parametrize(
    "marked",
    [
        "好。|真的吗？！|是的",
        "他说：“走吧。”|我们走了。",
        "他说：「走吧！」|好。|「不。」",
        '好。|"走吧。"|他说。',
        "《你是谁？》是一本书。",
        "“走吧！”，他说。",
        "传来“救命！”的喊声。",
        "他（真的？）来了。",
        "太好了！😀|明天见。",
        "下雨了.|我们回家.",
        "1. 打开 a.org/x?y 看 3.5 版。",
        "Dr. Lee met J. Smith at 3 p.m. today.| It rained!| Why?",
        'She said "Go."| "No," he said... Then he left.',
        "他把《别动！猫。》看完了。|好。",
        "她叫了一声“快跑！”转身就走。|门上写着“勿入。危险。”的字样。",
        "他问“去吗？”|我没回答。|他说“好。|走吧。”|天黑了。",
        "我用的是Excel.|她用WPS2019.|好了.|Python很好.|用.NET写Acme Inc.的网站",
        "Yahoo! is a name.",
        "标题\r|第一段\u2029|第二 页\f\f|完\r",
    ],
)
def test_sentences(marked):
    assert sentences(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


@settings(max_examples=300)
@given(st.text(AWKWARD) | st.text(st.characters(exclude_characters="\n")))
def test_atoms_are_whole_graphemes_and_hold_all_but_the_whitespace(line):
    pieces = cut(line)
    assert "".join(pieces) == "".join(line.replace("\ufeff", " ").split())
    clusters = [cluster for run in line.split() for cluster in regex.findall(r"\X", run)]
    assert set(np.cumsum([len(p) for p in pieces])) <= set(np.cumsum([len(c) for c in clusters]))


@settings(max_examples=200)
@given(st.lists(st.text(AWKWARD, max_size=12)))
def test_a_line_is_cut_the_same_alone_as_among_others(lines):
    together = atoms(lines, CHINESE)
    alone = [atoms([line], CHINESE) for line in lines]
    assert together.batch.words() == [word for one in alone for word in one.batch.words()]
    assert together.closed.tolist() == [closed for one in alone for closed in one.closed]
    assert together.batch.lengths.tolist() == [n for one in alone for n in one.batch.lengths]
