"""The school scheme's words for a model that has names and headwords."""

from dataclasses import replace

import numpy as np
import pytest
from grammar.trees import analysis, mask
from hypothesis import given, settings
from hypothesis import strategies as st

from maxent_tag.conversion.school import to_school
from maxent_tag.corpus.batch import Labels
from maxent_tag.corpus.names import well_formed

HEADWORDS = {
    "NOUN": "欧元 日元 性价比 人才 个子 基础设施 德文 一句话 不合理",
    "VERB": "看书",
    "ADV": "一次性",
    "ADJ": "不好意思",
    "IDIOM": "画蛇添足 愚公移山",
    "ORG": "华为 联合国 世界卫生组织",
    "PHRASE": "才能 党组织",
}
KIND = {word: kind for kind, words in HEADWORDS.items() for word in words.split()}


def given_words(*written):
    """Items are word/TAG, or word/TAG=B-TYPE in a name."""
    items = [[item.partition("=") for item in each.split()] for each in written]
    batch = analysis(*(" ".join(item[0] for item in each) for each in items))
    names = Labels.from_strings(item[2] or "O" for each in items for item in each)
    return replace(batch, name=names)


def school(batch, **options):
    def lookup(start, end):
        tags = ("none", *HEADWORDS)
        spans = batch.text.slices(start, end)
        return Labels(tags, np.array([tags.index(KIND.get(span, "none")) for span in spans], int))

    return to_school(batch, headwords=lookup, **options)


def shown(batch):
    rows = zip(batch.words(), batch.pos.strings(), batch.name.strings(), strict=True)
    return " ".join(f"{word}/{pos}={name}".removesuffix("=O") for word, pos, name in rows)


NAMES = [
    ("周/PROPN=B-PER 建设/VERB=I-PER", "周建设/PROPN=B-PER"),
    ("玛丽/PROPN=B-PER ·/PUNCT=I-PER 居里/PROPN=I-PER", "玛丽·居里/PROPN=B-PER"),
    ("玛丽/PROPN ·/PUNCT 居里/PROPN=B-PER", "玛丽·居里/PROPN=B-PER"),
    ("李/PROPN=B-PER 张/PROPN=B-PER", "李/PROPN=B-PER 张/PROPN=B-PER"),
    ("王/PROPN=B-PER 先生/NOUN=I-PER", "王/PROPN=B-PER 先生/NOUN=I-PER"),
    ("李/PROPN=B-PER 国/PROPN=I-PER 文/PART:SFN", "李国文/PROPN=B-PER"),
    ("不会/AUX=B-PER", "不会/PROPN=B-PER"),
    ("洛阳/PROPN=B-LOC 市/PART:SFN", "洛阳市/PROPN=B-LOC"),
    (
        "河南/PROPN=B-LOC 省/PART:SFN=I-LOC 洛阳/PROPN=I-LOC 市/PART:SFN=I-LOC",
        "河南省/PROPN=B-LOC 洛阳市/PROPN=I-LOC",
    ),
    ("西藏/PROPN=B-LOC 自治/VERB=I-LOC 区/PART:SFN=I-LOC", "西藏自治区/PROPN=B-LOC"),
    ("上海/PROPN=B-LOC 人/PART:SFN", "上海/PROPN=B-LOC 人/NOUN"),
    ("德/PROPN=B-LOC 文/PART:SFN", "德文/NOUN"),
    ("华/PROPN=B-ORG 为/ADP", "华为/PROPN=B-ORG"),
    ("联合/VERB=B-ORG 国/PART:SFN=I-ORG", "联合国/PROPN=B-ORG"),
    (
        "世界/NOUN=B-ORG 卫生/NOUN=I-ORG 组织/NOUN=I-ORG",
        "世界/NOUN=B-ORG 卫生/NOUN=I-ORG 组织/NOUN=I-ORG",
    ),
    ("愚公/PROPN=B-PER 移/VERB 山/NOUN", "愚公移山/VERB"),
]
LISTED = [
    ("五/NUM 欧/PROPN 元/NOUN:NNB", "五/NUM 欧元/CLF"),
    ("五/NUM 日/NOUN:NNB 元/PART:SFN", "五/NUM 日元/CLF"),
    ("性价/NOUN 比/ADP", "性价比/NOUN"),
    ("一/NUM 次/NOUN:NNB 性/PART:SFN 手套/NOUN", "一次性/ADJ 手套/NOUN"),
    ("不好/ADJ 意思/NOUN", "不好意思/ADJ"),
    ("画/VERB 蛇/NOUN 添足/VERB 的/PART", "画蛇添足/ADJ 的/PART"),
    ("人/NOUN 才/SCONJ 能/AUX", "人/NOUN 才/ADV 能/AUX"),
    ("一/NUM 句/NOUN:NNB 话/NOUN", "一/NUM 句/CLF 话/NOUN"),
    ("不/ADV 合理/ADJ", "不/ADV 合理/ADJ"),
    ("系统/NOUN 党/PART:SFN 组织/NOUN", "系统/NOUN 党/NOUN 组织/NOUN"),
    ("看/VERB 书/NOUN", "看/VERB 书/NOUN"),
    ("基础/NOUN 设施/NOUN", "基础/NOUN 设施/NOUN"),
    ("欧/PROPN_ 元/NOUN", "欧/PROPN 元/NOUN"),
]
SPELT = [
    ("零点/NOUN 二五/NUM 米/NOUN:NNB", "零点二五/NUM 米/CLF"),
    ("百分之六/NUM 点/NOUN:NNB 八/NUM", "百分之六点八/NUM"),
    ("七/NUM 点/NOUN:NNB 二十/NUM 分/NOUN:NNB", "七点二十分/NOUN"),
    ("下午/NOUN 4/NUM 點/NOUN:NNB", "下午/NOUN 4點/NOUN"),
    ("两/NUM 点/NOUN:NNB 建议/NOUN", "两/NUM 点/CLF 建议/NOUN"),
    ("一/NUM 点/NOUN:NNB 十分/ADV 好/ADJ", "一/NUM 点/CLF 十分/ADV 好/ADJ"),
    ("周二/NUM", "周二/NOUN"),
    ("TX5/X -/PUNCT B2/X", "TX5-B2/X"),
    ("3/NUM -/PUNCT 5kg/X", "3/NUM -/PUNCT 5kg/X"),
    ("。/PUNCT 。/PUNCT 。/PUNCT", "。。。/PUNCT"),
    ("……/PUNCT 。/PUNCT", "……/PUNCT 。/PUNCT"),
    ("五/NUM 加/PROPN 元/NOUN:NNB", "五/NUM 加元/CLF"),
    ("零点/NOUN 三/NUM 千克/NOUN:NNB", "零点三/NUM 千克/CLF"),
    ("人道/NOUN 主义/NOUN", "人道主义/NOUN"),
]
CASES = NAMES + LISTED + SPELT


@pytest.mark.parametrize(("written", "expected"), CASES)
def test_words(written, expected):
    assert shown(school(given_words(written))) == expected


def test_no_rule_looks_past_its_sentence():
    together = school(given_words(*(written for written, _ in CASES)))
    assert shown(together) == " ".join(expected for _, expected in CASES)


def test_a_model_with_neither_joins_none_of_these():
    batch = analysis("欧/PROPN 元/NOUN:NNB 三/NUM 点/NOUN:NNB 五/NUM 。/PUNCT 。/PUNCT")
    assert to_school(batch).words() == batch.words()


def test_kept_words_stay_apart():
    batch = given_words("周/PROPN=B-PER 建设/VERB=I-PER 欧/PROPN 元/NOUN 三/NUM 点/NOUN 五/NUM")
    assert school(batch, keep=mask(batch, "建设", "元", "点")).words() == batch.words()


ITEMS = sorted({item.partition("=")[0] for written, _ in CASES for item in written.split()})
PIECES = st.sampled_from([*(written for written, _ in CASES), *ITEMS])


@settings(max_examples=150)
@given(st.lists(st.lists(PIECES, min_size=1, max_size=5).map(" ".join), min_size=1, max_size=3))
def test_names_stay_well_formed_and_no_text_is_lost(written):
    batch = given_words(*written)
    found = school(batch)
    assert "".join(found.words()) == "".join(batch.words())
    for sentence in range(len(written)):
        labels = found.select(slice(sentence, sentence + 1)).name.strings()
        assert well_formed(labels) == labels


@pytest.mark.parametrize(
    ("third", "sure", "words"),
    [("映", 0.5, ["李铁映"]), ("说", 0.95, ["李铁", "说"]), ("在", 0.5, ["李铁", "在"])],
)
def test_a_character_that_hardly_fits_the_sentence_ends_the_name_before_it(third, sure, words):
    batch = given_words(f"李/PROPN=B-PER 铁/PROPN=I-PER {third}/VERB")
    pos = replace(batch.pos, confidence=np.array([1, 1, sure]))
    assert school(replace(batch, pos=pos)).words() == words


@pytest.mark.parametrize(
    ("written", "tag"),
    [
        ("依法/VERB 处理/VERB", "ADV"),
        ("有些/VERB 生气/ADJ", "ADV"),
        ("有些/VERB 道理/NOUN", "VERB"),
        ("有些/DET 人/NOUN", "DET"),
    ],
)
def test_some_verbs_are_adverbs_but_not_for_a_model_without_names(written, tag):
    assert school(given_words(written)).pos.strings()[0] == tag
    assert to_school(analysis(written)).pos.strings()[0] == written.split()[0].partition("/")[2]
