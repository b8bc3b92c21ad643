import math
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maxent_tag import SettingError, Tagger, count, discover, find, keywords
from maxent_tag.corpus.text import Text
from maxent_tag.features.folding import Folding
from maxent_tag.study.discovery import recurrences as strings
from maxent_tag.study.discovery.own_words import OwnWords
from maxent_tag.study.discovery.people import short_forms
from maxent_tag.study.discovery.sections import Section, findings
from maxent_tag.tagging.tagger import pipeline_of

# Two are plain names. To a model that reads one sentence, the rest are words, or a name and a word.
CAST = ["张建国", "王秀英", "琥珀", "麝月", "芭蕉", "大史", "孙小姐"]
SHAPES = [
    "{0}道：“{2}在哪里？”",
    "{0}笑道：“我不要{2}。”",
    "{0}听了，便问{1}有没有{2}。",
    "{0}忙把{2}递给{1}。",
    "只见{0}和{1}进来了。",
    "{0}的{2}放在桌子上。",
    "{0}见{1}走了，也拿了一个{2}出去。",
    "次日天气很好，{0}又去买{2}。",
    "那些{2}都是新的，价钱也不贵。",
]
THINGS = ["茶杯", "灯笼", "手帕", "扇子", "衣服", "点心", "镜子", "书包"]


@pytest.fixture(scope="module")
def story():
    chance = random.Random(0)
    return [
        chance.choice(SHAPES).format(*chance.sample(CAST, 2), chance.choice(THINGS))
        for _ in range(500)
    ]


def counts(found):
    return {row["item"]: row["count"] for row in found}


def true_counts(story):
    return {name: "".join(story).count(name) for name in CAST}


def entropy(neighbours):
    marks = [
        Counter(c for c in neighbours if c.isalpha()).values(),
        [1] * sum(not c.isalpha() for c in neighbours),
    ]
    return -sum(
        n / len(neighbours) * math.log2(n / len(neighbours)) for some in marks for n in some
    )


@given(st.lists(st.sampled_from(["甲乙", "丙", "丁", "甲乙丙", "戊", "，"]), max_size=40))
def test_the_figures_are_those_of_the_definitions(pieces):
    text = "\n" + "".join(pieces) + "".join(map(chr, range(0x5000, 0x5100))) + "\n"

    def places(string):
        return [place for place in range(len(text)) if text.startswith(string, place)]

    expected, size = {}, sum(map(str.isalpha, text))
    for string in {text[low : low + n] for low in range(len(text) - 256) for n in range(2, 9)}:
        if string.isalpha() and len(uses := places(string)) >= 2:
            cuts = range(1, len(string))
            apart = max(len(places(string[:cut])) * len(places(string[cut:])) for cut in cuts)
            pmi = math.log2(len(uses) * size / apart)
            free = min(entropy([text[use + step] for use in uses]) for step in (-1, len(string)))
            if pmi >= strings.LEAST_PMI and free >= strings.LEAST_ENTROPY - 1e-9:
                expected[string] = pytest.approx((len(uses), pmi, free))
    whole = Text(text)
    found = strings.recurrences(whole.codes, Folding({})(whole).kinds, 2)
    figures = zip(found.count, found.pmi, found.entropy, strict=True)
    spelt = whole.slices(found.start, found.start + found.length)
    assert dict(zip(spelt, figures, strict=True)) == expected


def test_people_are_found_by_how_they_are_used(story):
    found = discover(story)
    assert list(found[0]) == ["item", "count", "tag", "pmi", "entropy"]
    assert counts(row for row in found if row["tag"] == "PER") == true_counts(story)
    assert discover(story, top=2) == found[:2]
    assert discover(story, least=10_000) == discover("") == discover("abc abc abc abc abc") == []


def test_the_studies_discover_by_default_and_from_a_pipe(rows, story):
    expected, text = true_counts(story), "\n".join(story)
    assert counts(rows("count", "--by", "name", "--pos", "PER", input=text)) == expected
    assert counts(count(iter(story), by="name", pos="PER")) == expected
    assert counts(rows("count", "--by", "name", "--no-discover", input=text)) != expected
    assert len(find("大史/PROPN", story)) == expected["大史"]
    assert "大史" in [term["text"] for term in keywords(text, top=8)[0]["keywords"]]


def test_the_list_is_a_dictionary_that_tags_as_discovery_does(cli, story, tmp_path):
    text, path = "\n".join(story), tmp_path / "cast.tsv"
    assert cli("discover", "-o", path, input=text).exit_code == 0
    plain, listed, found = (
        cli("tag", "-f", "names", *options, input=text).stdout
        for options in ([], ["--dict", path], ["--discover"])
    )
    assert plain != listed == found


def test_a_small_input_is_left_alone(story):
    assert count(story[:80], by="name") == count(story[:80], by="name", discover=False)


def test_a_rare_word_outside_a_story_is_listed_but_not_applied():
    mentions = [f"{a}张建国{b}。" for a, b in zip("请让问叫和对", "来去说走谈笑", strict=True)]
    texts = [*mentions, *(f"第{n}条规定自公布之日起施行。" for n in range(1500))]
    own = OwnWords()
    own.add(findings(pipeline_of(Tagger.load(layers="pos,names")), 5, Section("\n".join(texts))))
    assert "张建国" in [word.item for word in own.words()] and "张建国" not in own.tags()


def test_the_users_entries_come_first(story):
    tagger = Tagger.load(dictionaries={"琥珀": "NOUN", "麝月": 0, "建国": None})
    found = counts(count(story, tagger=tagger))
    assert found["建国"] == true_counts(story)["张建国"] and "麝月" not in found
    names = counts(count(story, by="name", tagger=tagger))
    assert names["芭蕉"] == true_counts(story)["芭蕉"] and "琥珀" not in names


def test_a_long_corpus_is_studied_in_sections_and_none_of_it_is_lost(story, monkeypatch):
    monkeypatch.setattr("maxent_tag.study.discovery.sections.SECTION_CHARACTERS", 40_000)
    monkeypatch.setattr("maxent_tag.study.discovery.own_words.MOST_CHARACTERS", 10_000)
    long = story * 10
    found = discover(iter(long), least=50, jobs=2)
    assert counts(row for row in found if row["item"] in CAST) == true_counts(long)


def test_a_fuller_name_is_counted_as_the_usual_one_if_only_one_person_has_it():
    uses = {"黛玉": 90, "林黛玉": 20, "凤姐": 90, "凤姐儿": 20, "文洁": 90, "叶文洁": 80}
    uses |= {"宝玉": 90, "贾宝玉": 9, "甄宝玉": 9}
    assert short_forms(uses) == {"林黛玉": "黛玉", "凤姐儿": "凤姐"}


def test_words_that_are_cut_already_are_refused(cli):
    assert "cut into words" in cli("discover", input="猫/n 追/v 狗/n\n").stderr
    assert "running text" in cli("tag", "--discover", "-i", "words", input="猫 追 狗\n").stderr
    with pytest.raises(SettingError):
        discover("猫", least=1)
