"""The school scheme's words and tags, which need no tree."""

import pytest
from grammar.trees import analysis, mask, pairs

from maxent_tag.conversion.school import to_school

JOINED = [
    ("图书/NOUN 馆/PART:SFN", "图书馆/NOUN"),
    ("科学/NOUN 家/PART:SFN 们/PART:SFN", "科学家们/NOUN"),
    ("现代/NOUN 化/PART:SFV", "现代化/VERB"),
    ("开放/VERB 式/PART:SFA", "开放式/ADJ"),
    ("同學/NOUN 們/NOUN", "同學們/NOUN"),
    ("咱/PRON 们/PART:SFN", "咱们/PRON"),
    ("副/PART:PFA 校长/NOUN", "副校长/NOUN"),
    ("預/PART:PFA 處理/VERB", "預處理/VERB"),
    ("古/PART:PFA 汉/PROPN 语/PART:SFN", "古汉语/NOUN"),
    ("小/PART:PFA 朋友/NOUN 们/PART:SFN", "小朋友们/NOUN"),
    ("新/PART:PFA 病毒/NOUN", "新/ADJ 病毒/NOUN"),
    ("第/NUM 3/NUM", "第3/NUM"),
    ("成/VERB 为/VERB", "成为/VERB"),
    ("成/VERB 为/VERB 了/AUX", "成为/VERB 了/PART"),
    ("是/VERB 不是/AUX:VC", "是不是/VERB"),
    ("洗碗/VERB 机/PART:SFN", "洗碗机/NOUN"),
    ("屬/VERB 於/VERB", "屬於/VERB"),
    ("取决/VERB 于/VERB", "取决于/VERB"),
    ("毕业/VERB 于/VERB", "毕业/VERB 于/ADP"),
    ("注意/VERB 到/VERB", "注意到/VERB"),
    ("那/DET 种/NOUN:NNB 花/NOUN", "那种/DET 花/NOUN"),
    ("这/DET 本/NOUN:NNB 书/NOUN", "这/DET 本/CLF 书/NOUN"),
    ("正/ADV 在/ADV", "正在/ADV"),
    ("為/ADP 什麼/PRON", "為什麼/ADV"),
    ("来/VERB 不/ADV 及/VERB", "来不及/VERB"),
    ("星期/NOUN 五/NUM", "星期五/NOUN"),
    ("周/NOUN 一/NUM 次/NOUN:NNB", "周/NOUN 一/NUM 次/CLF"),
    ("王/PROPN 小明/PROPN 李/PROPN 白/PROPN", "王小明/PROPN 李白/PROPN"),
    ("歐陽/PROPN 修/PROPN", "歐陽修/PROPN"),
    ("小/PART:PFA 王/PROPN", "小王/PROPN"),
    ("王/PROPN 老师/NOUN", "王/PROPN 老师/NOUN"),
    ("中国/PROPN 北京/PROPN", "中国/PROPN 北京/PROPN"),
    ("2008/NUM 年/NOUN:NNB 8/NUM 月/NOUN:NNB 8/NUM 日/NOUN:NNB", "2008年8月8日/NOUN"),
    ("一九四九/NUM 年/NOUN:NNB", "一九四九年/NOUN"),
    ("公元/NOUN 618/NUM 年/NOUN:NNB", "公元/NOUN 618年/NOUN"),
    ("五月/NOUN 四/NUM 號/NOUN:NNB", "五月四號/NOUN"),
    ("三/NUM 年/NOUN:NNB", "三/NUM 年/CLF"),
    ("一百二十/NUM 年/NOUN:NNB", "一百二十/NUM 年/CLF"),
    ("图书/NOUN_ 馆/PART:SFN", "图书/NOUN 馆/NOUN"),
    ("”/PUNCT 奖/PART:SFN", "”/PUNCT 奖/NOUN"),
    ("的/PART 人/PART:SFN", "的/PART 人/NOUN"),
]
SPLIT = [
    ("很好/ADJ", "很/ADV 好/ADJ"),
    ("太貴/ADJ", "太/ADV 貴/ADJ"),
    ("这么大/ADJ", "这么/ADV 大/ADJ"),
    ("很有/VERB", "很/ADV 有/VERB"),
    ("不是/AUX:VC", "不/ADV 是/VERB"),
    ("也是/AUX:VC", "也/ADV 是/VERB"),
    ("不會/AUX", "不/ADV 會/AUX"),
    ("不应该/AUX", "不/ADV 应该/AUX"),
    ("没去/VERB", "没/ADV 去/VERB"),
    ("買票/VERB", "買/VERB 票/NOUN"),
    ("最好/ADJ", "最/ADV 好/ADJ"),
    ("人/NOUN 很多/NUM 。/PUNCT", "人/NOUN 很/ADV 多/ADJ 。/PUNCT"),
]
UNCHANGED = [
    "不错/ADJ",
    "太阳/NOUN",
    "不少/ADJ",
    "好看/ADJ",
    "最好/ADV",
    "更新/VERB",
    "你/PRON 来/VERB 说/VERB",
    "带鱼/NOUN",
    "吃饭/VERB",
    "没有/VERB 钱/NOUN",
    "很多/NUM 人/NOUN",
    "他/PRON 在/VERB 家/NOUN",
    "他/PRON 给/VERB 我/PRON 书/NOUN",
    "书/NOUN 在/VERB 我/PRON 买/VERB 的/PART 包/NOUN",
    "我/PRON 得/AUX 走/VERB",
    "Paris/nr",
]
RETAGGED = [
    ("也/SCONJ 都/SCONJ 還/SCONJ", "ADV ADV ADV"),
    ("的/SCONJ 地/SCONJ 得/SCONJ 了/AUX 著/AUX 过/AUX", "PART PART PART PART PART PART"),
    ("被/AUX:BB 把/VERB", "ADP ADP"),
    ("如果/ADP 因為/ADP 虽然/ADP", "SCONJ SCONJ SCONJ"),
    ("但是/SCONJ 是/AUX:VC", "CCONJ VERB"),
    ("嗯/ADV 会议/NOUN 中/ADP", "INTJ NOUN NOUN"),
    ("他/PRON 在/VERB 家/NOUN 休息/VERB", "PRON ADP NOUN VERB"),
    ("住/VERB 在/VERB 上海/PROPN", "VERB ADP PROPN"),
    ("在/VERB 北方/NOUN ，/PUNCT 冬天/NOUN 冷/ADJ", "ADP NOUN PUNCT NOUN ADJ"),
    ("猫/NOUN 在/ADP 床/NOUN 上/ADP", "NOUN VERB NOUN NOUN"),
    ("没有/VERB 参加/VERB", "ADV VERB"),
    ("一/NUM 杯/NOUN 茶/NOUN", "NUM CLF NOUN"),
    ("一/NUM 把/ADP 刀/NOUN", "NUM CLF NOUN"),
    ("两/NUM 个/NOUN:NNB 小时/NOUN:NNB", "NUM CLF NOUN"),
    ("这个/DET 是/AUX:VC", "PRON VERB"),
    ("跑/VERB 得/AUX 快/ADJ", "VERB PART ADJ"),
    ("慢慢/ADV 地/NOUN 走/VERB", "ADV PART VERB"),
    ("有点/ADV 钱/NOUN:NNB", "VERB NOUN"),
    ("一起/NOUN 走/VERB", "ADV VERB"),
    ("还是/CCONJ 想/AUX", "ADV AUX"),
    ("iPhone/DET", "X"),
    ("并/SCONJ 不/ADV", "ADV ADV"),
    ("可是/AUX:VC 他/PRON", "CCONJ PRON"),
]


@pytest.mark.parametrize(
    ("given", "expected"), [*JOINED, *SPLIT, *((same, same) for same in UNCHANGED)]
)
def test_words(given, expected):
    school = to_school(analysis(given))
    assert pairs(school, school.pos) == expected


@pytest.mark.parametrize(("given", "expected"), RETAGGED)
def test_tags(given, expected):
    assert to_school(analysis(given)).pos.strings() == expected.split()


def test_no_rule_looks_past_its_sentence():
    written = [given for given, _ in JOINED + SPLIT + RETAGGED] + UNCHANGED + ["馆/PART:SFN"]
    together = to_school(analysis(*written))
    apart = [to_school(analysis(each)) for each in written]
    assert pairs(together, together.pos) == " ".join(pairs(each, each.pos) for each in apart)


def test_given_words_are_only_retagged():
    school = to_school(analysis("图书/NOUN 馆/PART:SFN 也/SCONJ 很好/ADJ"), resegment=False)
    assert pairs(school, school.pos) == "图书/NOUN 馆/NOUN 也/ADV 很好/ADJ"


def test_kept_words_stay_whole_and_fixed_tags_stay():
    batch = analysis("不是/AUX:VC 孩子/NOUN 们/PART:SFN 很好/ADJ 图书/NOUN 馆/PART:SFN 也/SCONJ")
    school = to_school(batch, keep=mask(batch, "很好", "图书"), fixed=mask(batch, "也"))
    assert pairs(school, school.pos) == (
        "不/ADV 是/VERB 孩子们/NOUN 很好/ADJ 图书/NOUN 馆/NOUN 也/SCONJ"
    )
