"""Tag, correct, adapt: on the output as `tag` gives it."""

import random

import pytest

from maxent_tag import Tagger, train

TEXT = """\
孩子们也喜欢这个图书馆。他们在那里看了三本书，都很好。
科学家们昨天参观了博物馆，因此很高兴。
我妈妈请他吃蓝莓酥。
他拨打12306买票，等了两个小时。
Hello world.
她也是大学生，2008年8月8日到了北京。
"""
OUTPUTS = {
    "default": [],
    "words": ["--layers", "words"],
    "tags": ["--layers", "pos"],
    "ud": ["--scheme", "ud"],
    "conllu": ["-f", "conllu"],
    "school conllu": ["-f", "conllu", "--scheme", "school"],
}


@pytest.fixture(scope="module")
def bundled():
    return Tagger.load()


def analysis(tagger, text=TEXT):
    lines = tagger.tag_many(text.splitlines())
    return [[(word.text, word.pos, word.role) for word in line.words] for line in lines]


def slashed(lines):
    return "".join(" ".join(map("/".join, line)) + "\n" for line in lines)


def corrected(lines, old, new):
    """The lines with the words that spell `old` replaced by the items of `new`.

    An item's missing tag or role is that of the last word replaced.
    """
    for line in lines:
        for low in range(len(line)):
            for high in range(low + 1, len(line) + 1):
                if "".join(word[0] for word in line[low:high]) == old:
                    items = [[*item.split("/"), "", ""][:3] for item in new.split()]
                    last = line[high - 1]
                    words = [tuple(a or b for a, b in zip(i, last, strict=True)) for i in items]
                    assert words != line[low:high]
                    line[low:high] = words
                    return lines
    raise AssertionError(old)


@pytest.mark.parametrize("options", OUTPUTS.values(), ids=OUTPUTS)
def test_output_with_no_corrections_gives_the_same_model(cli, bundled, written, options):
    said = []
    corpus = written(cli("tag", *options, input=TEXT).stdout)
    adapted = train(corpus, init=bundled, jobs=1, report=said.append)
    is_ud = options in (OUTPUTS["ud"], OUTPUTS["conllu"])
    assert adapted._model is bundled._model.in_scheme("ud" if is_ud else "school")
    assert "stays as it is" in said[-1]


def test_corrections_show_in_the_default_output(bundled, written, tmp_path):
    lines = analysis(bundled)
    for old, new in [
        ("图书馆", "图书/NOUN/attribute 馆/NOUN"),  # which a rule joins
        ("也是", "也是/VERB"),  # which a rule splits
        ("吃蓝莓酥", "吃/VERB/predicate 蓝莓酥/PROPN/object"),
        ("因此", "因此/ADV/adverbial"),  # whose tag a rule sets
        ("12306", "12306/PROPN"),  # tagged by its shape
        ("科学家们", "科学家们/NOUN/attribute"),  # a joined word's role
        ("他", "他//subject"),  # whose role a rule sets
        ("小时", "小时/CLF"),
    ]:
        corrected(lines, old, new)
    train(written(slashed(lines)), tmp_path / "new", init=bundled, jobs=1)
    adapted = Tagger.load(tmp_path / "new")
    assert analysis(adapted) == lines
    assert ("蓝莓酥", "PROPN", "object") in analysis(adapted, "他买了蓝莓酥。")[0]
    other = "工人们在火车站研究现代化的发动机。\n我们都很喜欢这三本书。"
    assert analysis(adapted, other) == analysis(bundled, other)


@pytest.mark.parametrize("scheme", ["ud", "school"])
def test_corrections_to_conllu_show_in_either_scheme(cli, bundled, written, tmp_path, scheme):
    options = "-f", "conllu", "--scheme", scheme
    rows = [line.split("\t") for line in cli("tag", *options, input=TEXT).stdout.splitlines()]
    by_form = {row[1]: row for row in rows if len(row) > 1}
    by_form["北京"][3] = "NOUN"
    by_form["昨天"][9] = "Role=subject|SpaceAfter=No"
    by_form["妈妈"][7] = "csubj"
    corpus = written("".join("\t".join(row) + "\n" for row in rows))
    train(corpus, tmp_path / "new", init=bundled, jobs=1)
    again = cli("tag", "-m", tmp_path / "new", *options, input=TEXT).stdout.splitlines()
    assert [line.split("\t") for line in again if "\t" in line] == [row for row in rows if row[1:]]


def test_a_second_round_keeps_the_first(bundled, written):
    lines = corrected(analysis(bundled), "图书馆", "图书/NOUN/attribute 馆/NOUN")
    first = train(written(slashed(lines[:1])), init=bundled, jobs=1)
    corrected(lines, "12306", "12306/PROPN")
    second = train(written(slashed(lines[3:4])), init=first, jobs=1)
    assert analysis(second) == lines


def test_a_rule_that_is_also_right_about_a_word_yields_only_in_its_place(bundled, written):
    text = "他拨打110报警。\n这里有110个人。"
    lines = corrected(analysis(bundled, text), "110", "110/PROPN")
    adapted = train(written(slashed(lines)), init=bundled, jobs=1)
    assert analysis(adapted, text) == lines
    assert analysis(adapted, "110")[0][0][1] == "NUM"


LESSON = [
    "他听懂了老师的话。",
    "她笑着对我说。",
    "我累得走不动了。",
    "妈妈叫我去买菜。",
    "我知道他是医生。",
]


def marked_at_random(words, rng, depth=0):
    items = []
    while words:
        size = rng.randint(1, 3)
        some, words = words[:size], words[size:]
        if depth < 2 and rng.random() < 0.25:
            items += ["{", marked_at_random(some, rng, depth + 1), "}" + rng.choice("主谓宾")]
        else:
            items.append("".join(some) + rng.choice(["", "/主", "/谓", "/宾", "/状", "/补"]))
    return " ".join(items)


@pytest.mark.parametrize("seed", range(3))
def test_any_marks_come_back_and_the_others_stay(cli, bundled, written, tmp_path, seed):
    rng, text = random.Random(seed), "\n".join(LESSON)
    lines = cli("tag", "-f", "marked", input=text).stdout.splitlines()
    for number in rng.sample(range(len(lines)), 2):
        lines[number] = marked_at_random(bundled.cut(LESSON[number]), rng)
    train(written("\n".join(lines)), tmp_path / "new", format="marked", init=bundled, jobs=1)
    assert (
        cli("tag", "-f", "marked", "-m", tmp_path / "new", input=text).stdout.splitlines() == lines
    )


def test_a_corrected_role_moves_the_phrases(bundled, written):
    lines = corrected(analysis(bundled, "\n".join(LESSON)), "笑", "笑//adverbial")
    adapted = train(written(slashed(lines)), init=bundled, jobs=1)
    assert analysis(adapted, "\n".join(LESSON)) == lines
    assert ("笑", "adverbial") in [
        (one.text[0], one.role) for one in adapted.tag(LESSON[1]).constituents
    ]


def test_the_spaces_that_slash_loses_are_no_corrections(cli, bundled, written):
    lines = ["房间很干净早餐一般服务员态度好", "屏幕清楚电池不耐用", "这家店的菜量大味道重上菜慢"]
    lines += ["性价比高推荐购买宝宝很喜欢", "位置好找停车方便早餐种类少", "书不错值得看纸张一般"]
    text = "\n".join(f"{one[:at]} {one[at:]}" for one in lines for at in range(1, len(one)))
    tagged = cli("tag", input=text).stdout
    assert tagged != cli("tag", input=text.replace(" ", "")).stdout
    assert train(written(tagged), init=bundled, jobs=1)._model is bundled._model
