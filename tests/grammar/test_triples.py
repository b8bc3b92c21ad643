"""Triples and their moods, from constituents that are given."""

import re

import numpy as np
import pytest
from grammar.trees import analysis

from maxent_tag.corpus import marked
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.sentence import PIVOT, Sentence
from maxent_tag.phrases.triples import triples

TAGS = {"n": "NOUN", "v": "VERB", "r": "PRON", "a": "ADJ", "d": "ADV", "p": "ADP", "u": "PART"}
TAGS |= {"c": "SCONJ", "m": "AUX", "z": "PROPN", "": "PUNCT"}
_WORD = re.compile(r"([，。？；：“”！]|[^a-z/ ]+)([a-z]?)")


def sentence(written):
    """A marked line with a tag's letter after each word. A phrase hangs from the next predicate."""
    items = [item.partition("/")[0] for item in written.split() if item[0] not in "{}"]
    phrases = [_WORD.findall(item) for item in items]
    words, tags = zip(*(pair for phrase in phrases for pair in phrase), strict=True)
    plain = re.sub("[a-z]", "", written)
    own_roles, ends = marked.read(plain)[1][0], np.cumsum([len(one) for one in phrases]).tolist()
    verbs = [end for end, role in zip(ends, own_roles, strict=True) if role == "predicate"]
    verbs, heads, roles = verbs or ends[-1:], [], []
    for phrase, end, role in zip(phrases, ends, own_roles, strict=True):
        above = next((verb for verb in verbs if verb > end), verbs[-1])
        heads += [*[end] * (len(phrase) - 1), 0 if end == verbs[-1] else above]
        roles += [*["none"] * (len(phrase) - 1), "object" if role == PIVOT else role]
    relations = ["dep" if head else "root" for head in heads]
    tagged = list(words), [""] * len(words), [TAGS[tag] for tag in tags]
    levels = marked.over_words(plain, words)
    return Sentence(*tagged, None, heads, relations, roles, phrases=levels)


def found(*written, **options):
    return triples(Batch.from_sentences(list(map(sentence, written))), **options)


def rows(result):
    """A mood is shown unless it is `stated`."""
    columns = result.subject, result.predicate, result.object, result.mood
    return " ".join("|".join(row).removesuffix("|stated") for row in zip(*columns, strict=True))


BOUGHT = "腾讯z/主 收购v/谓 了u 搜狗z/宾"
CASES = {
    "他r/主 没有d/状 把p衣服n/状 洗v/谓 干净a/补": "他|没有洗干净|衣服",
    "他r/主 解决v/谓 不d了u/补 问题n/宾": "他|解决不了|问题",
    "他r/主 { 身体n/主 很d/状 好a/谓 }谓": "他身体|好|",
    "他r/主 喜欢v/谓 { 喝v/谓 茶n/宾 }宾": "他|喜欢|喝茶",
    "{ 保护v/谓 环境n/宾 }主 很d/状 重要a/谓": "保护环境|重要|",
    "居民n/主 无需v/谓 { 支付v/谓 费用n/宾 }宾": "居民|无需支付|费用",
    "钱包n/主 让p小偷n/状 偷走v/谓 了u": "小偷|偷走|钱包",
    "电脑n/主 让v/谓 弟弟n/兼 给p/状 弄坏v/谓 了u": "弟弟|弄坏|电脑",
    "老板n/主 让v/谓 他r/兼 跑掉v/谓": "老板|让|他 他|跑掉|",
    "楼下n/主 有v/谓 人n/宾 敲v/谓 门n/宾": "楼下|有|人 人|敲|门",
    "他r/主 有v/谓 时间n/宾 看书v/谓": "他|有|时间 他|看书|",
    "事故n/主 导致v/谓 { 工人n/主 受伤v/谓 }宾": "事故|导致|工人受伤 工人|受伤|",
    "这r/主 适合v/谓 { 孩子n/主 看v/谓 }宾": "这|适合|孩子看",
    "这r/主 不d/状 仅仅d/状 是v/谓 钱n/宾": "这|是|钱",
    "服务n/主 无v可m/状 挑剔v/谓": "服务|无可挑剔|",
    "我r/主 穿v/谓 { 有点d/状 长a/谓 }宾": "我|穿|",
    f"虽然c {BOUGHT}": "腾讯|收购|搜狗",
    # Reports, also where the model has missed the clause.
    f"他r/主 称v/谓 {{ {BOUGHT} }}宾": "他|称|腾讯收购了搜狗 腾讯|收购|搜狗|reported",
    f"他r/主 表示v/谓 ， {BOUGHT}": "他|表示| 腾讯|收购|搜狗|reported",
    f"{BOUGHT} ， 他r/主 说v/谓 。": "腾讯|收购|搜狗|reported 他|说|",
    f"据p报道n/状 ， {BOUGHT}": "腾讯|收购|搜狗|reported",
    f"“ {BOUGHT} ！ ” 他r/主 笑v/谓 了u": "腾讯|收购|搜狗|reported 他|笑|",
    "他r/主 “ 偷v/谓 ” 了u 钱n/宾": "他|偷|钱",
    "医生n/主 劝v/谓 他r/兼 休息v/谓": "医生|劝|他 他|休息||reported",
    "他r/主 不d/状 知道v/谓 { 我r/主 来v/谓 }宾": "他|不知道|我来 我|来||reported",
    "他r/主 不d/状 否认v/谓 { 我r/主 来v/谓 }宾": "他|不否认|我来 我|来||reported",
    "未婚妻n/主 说v/谓 { 我r/主 来v/谓 }宾": "未婚妻|说|我来 我|来||reported",
    # Denials
    "无人r/主 相信v/谓 { 我r/主 来v/谓 }宾": "无人|相信|我来 我|来||denied",
    "他r/主 否认v/谓 { 我r/主 来v/谓 }宾": "他|否认|我来 我|来||denied",
    "他r/主 否认v/谓 我r/宾 来v/谓": "我|来||denied",
    "他r/主 不d/状 认为v/谓 { 她r/主 说v/谓 { 我r/主 来v/谓 }宾 }宾": (
        "他|不认为|她说我来 她|说|我来|denied 我|来||denied"
    ),
    "没有v/谓 证据n/宾 表明v/谓 { 药n/主 伤v/谓 肝n/宾 }宾": (
        "没有证据|表明|药伤肝 药|伤|肝|denied"
    ),
    # Conditions
    "你r/主 不d/状 交v/谓 ， 他r/主 就d/状 走v/谓": "你|不交||supposed 他|走||supposed",
    "你r/主 不d/状 交v/谓 ， 他r/主 就d/状 走v/谓 了u": "你|不交| 他|走|",
    f"如果c {BOUGHT} ， 我r/主 就d/状 走v/谓 ； 他r/主 留下v/谓": (
        "腾讯|收购|搜狗|supposed 我|走||supposed 他|留下|"
    ),
    "下雨v/谓 的话u ， 我r/主 不d/状 去v/谓": "|下雨||supposed 我|不去||supposed",
    "情节n/主 严重a/谓 的u ， 法院n/主 应当m/状 罚款v/谓": (
        "情节|严重||supposed 法院|应当罚款||supposed"
    ),
    "屏幕n/主 挺d/状 好a/谓 的u ， 我r/主 可以m/状 接受v/谓": "屏幕|好| 我|可以接受|",
    "要是c 你r/主 来v/谓 就d/状 好a/谓 ， 可惜d/状 你r/主 忙a/谓": (
        "你|来||supposed 你|好||supposed 你|忙|"
    ),
    # Questions
    "你r/主 吃不吃v/谓 鱼n/宾": "你|吃不吃|鱼|asked",
    "谁r/主 打破v/谓 花瓶n/宾": "谁|打破|花瓶|asked",
    "谁r/主 都d/状 喜欢v/谓 他r/宾": "谁|喜欢|他",
    f"{BOUGHT} 吗u": "腾讯|收购|搜狗|asked",
    f"{BOUGHT} ， 对a 吗u ？": "腾讯|收购|搜狗|asked",
    f"{BOUGHT} ， 你r/主 知道v/谓 吗u ？": "腾讯|收购|搜狗 你|知道||asked",
    "他r/主 问v/谓 ： “ { 你r/主 去v/谓 }宾 ？ ”": "他|问|你去 你|去||asked",
    "我r/主 知道v/谓 { 谁r/主 来v/谓 }宾 。": "我|知道|谁来 谁|来||asked",
}


@pytest.mark.parametrize("written", CASES)
def test_rows_and_moods(written):
    assert rows(found(written)) == CASES[written]


def test_a_rumour_that_is_called_untrue_is_denied_however_it_is_cut():
    assert found("腾讯z/主 收购v/谓 搜狗z的u说法n/宾 不实a/谓").mood[0] == "denied"


def test_no_mood_reaches_the_next_line():
    assert rows(found(*CASES)) == " ".join(CASES.values())


@pytest.mark.parametrize(
    ("written", "subject"),
    [
        ("他r/主 打开v/谓 窗户n/宾 ， 关闭v/谓 电视n/宾", "他"),
        ("房间n/主 很d/状 大a/谓 ， 也d/状 很d/状 干净a/谓", "房间"),
        ("屏幕n/主 不错a/谓 ， 用v/谓 了u", ""),
        ("师傅n/主 给力a/谓 ， 下次n/状 还d/状 买v/谓", ""),
    ],
)
def test_whose_a_verb_with_no_subject_is(written, subject):
    assert found(written).subject[1] == subject


def test_a_subject_that_is_no_person_is_not_taken_from_later():
    assert found("盼望v/谓 着u ， 东风n/主 来v/谓 了u").subject == ["", "东风"]


def test_the_choice_is_among_subjects_and_their_owners_and_lowers_the_confidence():
    def first(fact, candidates):
        assert len(candidates) == 2
        return candidates[0].subject, 0.5

    result = found("酒店n位置n/主 好a/谓 ， 提供v/谓 早餐n/宾", choose=first)
    assert (result.subject, result.confidence) == (["酒店位置", "酒店"], [1, 0.5])


def test_confidence_is_that_of_the_phrases():
    batch = Batch.from_sentences([sentence(BOUGHT)])
    own = batch.extra["phrase"]
    doubted = Labels(own.names, own.ids, np.array([0.9, 1, 1, 0.5]))
    result = triples(batch.changed(extra={**batch.extra, "phrase": doubted}))
    assert result.confidence == pytest.approx([0.45])


@pytest.mark.parametrize(
    ("tree", "row", "negated"),
    [
        ("Al/PROPN/3/nsubj_ NEVER/ADV/3/advmod_ left/VERB/0/root", "Al|NEVER left|", True),
        ("Al/PROPN/2/nsubj_ geht/VERB/0/root_ nicht/PART/2/advmod", "Al|geht nicht|", True),
        ("No/DET/2/det_ cat/NOUN/3/nsubj_ left/VERB/0/root", "No cat|left|", True),
        ("Al/PROPN/2/nsubj_ has/VERB/0/root_ no/DET/4/det_ cat/NOUN/2/obj", "Al|has|no cat", True),
        ("Al/PROPN/4/nsubj_ is/AUX/4/cop n’t/PART/4/advmod_ old/ADJ/0/root", "Al|isn’t|old", True),
        ("Al/PROPN/3/nsubj_ just/ADV/3/advmod_ left/VERB/0/root", "Al|left|", False),
    ],
)
def test_a_model_s_own_negators(tree, row, negated):
    result = triples(analysis(tree), ("never", "nicht", "no", "n't"))
    assert (rows(result), result.negated) == (row, [negated])


def test_respectively_pairs_the_conjuncts():
    tree = "甲/NOUN/5/nsubj 和/CCONJ/3/cc 乙/NOUN/1/conj 分别/ADV/5/advmod 获得/VERB/0/root "
    tree += "金牌/NOUN/5/obj 和/CCONJ/8/cc 银牌/NOUN/6/conj"
    assert rows(triples(analysis(tree))) == "甲|获得|金牌 乙|获得|银牌"
