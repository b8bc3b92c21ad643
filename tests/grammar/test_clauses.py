"""Roles, constituents and triples of fixed trees."""

from dataclasses import replace

import numpy as np
import pytest
from grammar.trees import TREES, analysis, mask

from maxent_tag.conversion.school import to_school
from maxent_tag.phrases.constituents import constituents
from maxent_tag.phrases.triples import triples

INITIALS = {"subject": "S", "predicate": "P", "object": "O", "attribute": "T"}
INITIALS |= {"adverbial": "A", "complement": "C", "none": ""}

# For each tree: the roles that the tree gives, and the school scheme's where they differ.
ROLES = {
    "relative": ("穿T 红T 衣服O 的 女孩S 喜欢P 唱歌O", None),
    "copula": ("她S 不是P 我T 的 老师O 。", "她S 不A 是P 我T 的 老师O 。"),
    "ba": ("他S 没A 把 作业A 完成P", None),
    "bei": ("蛋糕S 被 弟弟A 吃P 了", None),
    "de": ("他S 跑P 得 很快C", "他S 跑P 得 很A 快C"),
    "pivot": ("我S 请P 他O 吃P 饭O", None),
    "stray de": ("对 他T 的T 要求S 高P", "对 他T 的 要求S 高P"),
    "direction": ("他S 走P 出来C", None),
    "you": ("项目S 由 政府A 投资P", None),
    "meiyou": ("公司S 没有A 收购P 工厂O", None),
    "coverb": ("他S 在 公园A 里A 跑步P", None),
    "goal": ("他S 住P 在 了 上海C", None),
    "spending": ("这S 需要P 两T 天O", None),
    "other pivot": ("医生S 劝P 他S 休息O", "医生S 劝P 他O 休息P"),
    "nobody": ("没有A 人S 知道P 答案O", "没有P 人O 知道P 答案O"),
    "serial xcomp": ("他S 上P 街O 买O 菜O", "他S 上P 街O 买P 菜O"),
    "go and": ("我们S 去 游泳P", "我们S 去P 游泳P"),
    "existential": ("墙A 上A 挂P 着 画O", "墙S 上S 挂P 着 画O"),
    "time subject": ("明天T 是P 周末O", "明天S 是P 周末O"),
    "two subjects": ("昨天S 他S 迟到P", "昨天A 他S 迟到P"),
    "result": ("她S 洗P 干净O 衣服O", "她S 洗P 干净C 衣服O"),
    "split direction": ("他S 跑P 到 屋里C 去P 了", "他S 跑P 到 屋里C 去C 了"),
    "potential": ("我S 找P 不C 到 钥匙C", "我S 找P 不C 到C 钥匙O"),
    "duration": ("我S 等P 两T 天O", "我S 等P 两T 天C"),
    "wufa": ("我S 无法P 回答O 问题O", "我S 无法A 回答P 问题O"),
    "cleft": ("信S 是P 由 他A 写O 的", "信S 是A 由 他A 写P 的"),
    "other coverb": ("水位S 随P 着 降雨O 上升P", "水位S 随着 降雨A 上升P"),
    "absorbed": ("学校S 位P 于 北京C 和 天津C", "学校S 位于P 北京O 和 天津O"),
    "condition": ("如果 下雨A ， 我S 则 休息P", "如果 下雨P ， 我S 则A 休息P"),
}
CLAUSES = {
    "plain": ("我S 喜欢P 音乐O 。", "我|喜欢|音乐"),
    "relative": ("穿红衣服的女孩S 喜欢P 唱歌O", "穿红衣服的女孩|喜欢|唱歌"),
    "copula": ("她S 不A 是P 我的老师O 。", "她|不是|我的老师"),
    "ba": ("他S 没A 把作业A 完成P", "他|没完成|作业"),
    "bei": ("蛋糕S 被弟弟A 吃P 了", "弟弟|吃|蛋糕"),
    "agentless": ("车S 被A 偷P", "|偷|车"),
    "naming": ("他S 被大家A 推选为P 班长O", "大家|推选为班长|他"),
    "de": ("他S 跑P 得 很快C", "他|跑|"),
    "pivot": ("我S 请P 他O 吃P 饭O", "我|请|他 他|吃|饭"),
    "other pivot": ("医生S 劝P 他O 休息P", "医生|劝|他 他|休息|"),
    "nobody": ("没有P 人O 知道P 答案O", "没有人|知道|答案"),
    "serial": ("他S 不A 想A 去P 书店O 买P 书O", "他|不想去|书店 他|不想买|书"),
    "go and": ("我们S 去P 游泳P", "我们|游泳|"),
    "existential": ("墙上S 挂P 着 画O", "墙上|挂|画"),
    "topic": ("这书S 我S 看P 过", "我|看|这书"),
    "result": ("她S 洗P 干净C 衣服O", "她|洗干净|衣服"),
    "potential": ("我S 找P 不到C 钥匙O", "我|找不到|钥匙"),
    "duration": ("我S 等P 两天C", "我|等|"),
    "you": ("项目S 由政府A 投资P", "政府|投资|项目"),
    "meiyou": ("公司S 没有A 收购P 工厂O", "公司|没有收购|工厂"),
    "wufa": ("我S 无法A 回答P 问题O", "我|无法回答|问题"),
    "cleft": ("信S 是A 由他A 写P 的", "他|写|信"),
    "mine": ("书S 是P 我的O", "书|是|我的"),
    "coverb": ("他S 在公园里A 跑步P", "他|跑步|"),
    "coverb's subject": ("他S 在家A 休息P", "他|休息|"),
    "goal": ("他S 住P 在了上海C", "他|住在|上海"),
    "absorbed": ("学校S 位于P 北京和天津O", "学校|位于|北京 学校|位于|天津"),
    "two objects": ("他S 给P 我O 书O", "他|给|我 他|给|书"),
    "coordination": (
        "他和我S 买P 茶、红或白酒等O",
        "他|买|茶 他|买|红或白酒 我|买|茶 我|买|红或白酒",
    ),
    "shared object": ("会议S 讨论P 并 通过P 决议O", "会议|讨论|决议 会议|通过|决议"),
    "shared subject": ("他S 打开P 窗户O ， 关闭P 电视O", "他|打开|窗户 他|关闭|电视"),
    "condition": ("如果 下雨P ， 我S 则A 休息P", "|下雨| 我|休息|"),
    "when": ("他S 下班以后A 回家P", "他|回家|"),
    "reported": ("他S 说P ， 猫吃鱼O 吗 ？", "他|说|猫吃鱼 猫|吃|鱼"),
    "title": ("我S 读P 《论语》O", "我|读|《论语》"),
    "stray attribute": ("他S 买P 新书O", "他|买|新书"),
    "heading": ("美丽的校园P", ""),
    "traditional": ("窗戶S 沒A 給A 關上P", "|沒關上|窗戶"),
    "asked": ("他S 问P 老师O 一个问题O", "他|问|老师 他|问|一个问题"),
    "taught": ("他S 教P 我们O 数学O", "他|教|我们 他|教|数学"),
    "asked kin": ("我S 问P 他妈妈O", "我|问|他妈妈"),
    "affords": ("我S 买P 得起C 房子O", "我|买得起|房子"),
    "took out": ("他S 拿出P 书O 来C 。", "他|拿出|书"),
    "by car": ("他S 开P 汽车O 来P 。", "他|开|汽车 他|来|"),
    "came": ("前面S 来P 了 客人O", "前面|来|客人"),
    "stood up": ("他S 站P 了 起来C", "他|站起来|"),
    "not but": ("他S 不A 是P 学生O ， 是P 老师O", "他|不是|学生 他|是|老师"),
    "surname and title": ("张老师S 退休P", "张老师|退休|"),
    "with": ("我S 和他A 见面P", "我|见面|"),
    "formerly": ("我S 以前A 抽烟P", "我|抽烟|"),
    "weather": ("明天A 下雨P", "|下雨|"),
    "noun as predicate": ("今天S 星期五P", "今天|星期五|"),
    "age": ("他S 今年A 十岁P", "他|十岁|"),
    "not as": ("他S 没有我A 高P", "他|没有我高|"),
    "nested adverbs": ("他S 并A 不A 在意P", "他|不在意|"),
    "stray adverb": ("我S 感到P 很惊讶O", "我|感到|很惊讶"),
    "hedged": ("我S 不A 太A 喜欢P 猫O", "我|不太喜欢|猫"),
    "negation ends": ("我S 没A 刷牙P 就A 睡觉P", "我|没刷牙| 我|睡觉|"),
    "put into": ("他S 把书A 放进P 书包O", "他|放进书包|书"),
    "fused object": ("他S 没A 买P 票O", "他|没买|票"),
    "what I bought": ("书S 是P 我买的O", "书|是|我买的"),
    "both": ("我和他S 都A 同意P", "我|同意| 他|同意|"),
    "we all": ("我们大家S 同意P", "我们大家|同意|"),
    "nothing": ("他S 什么S 也A 不A 吃P", "他|不吃|什么"),
    "not even": ("他S 连饭A 都A 没A 吃P", "他|没吃|饭"),
    "for me": ("鞋S 对我来说A 太A 大P", "鞋|大|"),
    "cold today": ("今天S 很A 冷P", "今天|冷|"),
    "relative's subject": ("他写的信S 丢P", "他写的信|丢|"),
    "let as passive": ("钱包S 让小偷A 偷走P", "小偷|偷走|钱包"),
    "let as verb": ("帽子S 叫风A 刮走P", "风|刮走|帽子"),
    "let as coverb": ("花瓶S 给猫A 碰倒P", "猫|碰倒|花瓶"),
    "two markers": ("车S 让他A 给A 弄坏P", "他|弄坏|车"),
    "let go": ("老板S 让P 他O 跑掉P", "老板|让|他 他|跑掉|"),
    "not let": ("她S 不A 让P 我O 说P", "她|不让|我 我|不说|"),
    "barred": ("法律S 禁止P 人O 偷猎P", "法律|禁止|人"),
    "no smoking": ("禁止P 吸烟P", "|禁止吸烟|"),
    "disbelieved": ("我S 不A 认为P 他撒谎O", "我|不认为|他撒谎 他|撒谎|"),
    "about": ("部长S 就此事A 作P 说明O", "部长|作|说明"),
    "article": ("第四条 单位S 负责P", "单位|负责|"),
    "item": ("（一） 单位S 负责P", "单位|负责|"),
    "item as root": ("（一） 单位S 负责P 的 ；", "单位|负责|"),
    "fourth fish": ("第四条鱼S 死P", "第四条鱼|死|"),
    "three or four": ("三、四人S 受伤P", "三、四人|受伤|"),
    "clause as predicate": ("他S 身体很好P", "他身体|好|"),
    "owner": ("他S 身体很好P", "他身体|好|"),
    "his mother": ("他妈妈S 很A 好P", "他妈妈|好|"),
    "hard to": ("他S 难以A 入睡P", "他|难以入睡|"),
    "no chance": ("他S 无缘A 进入P 决赛O", "他|无缘进入|决赛"),
    "badly": ("他S 写P 得 不好C", "他|写得不好|"),
    "put on": ("他S 把书A 放P 在桌上C", "他|放在桌上|书"),
    "modal and comma": ("他S 不得A 以此A ， 收费P", "他|不得收费|"),
    "emoji": ("他S 招手P 👋", "他|招手|"),
}


def marked(texts, roles):
    return " ".join(
        text + INITIALS[role] for text, role in zip(texts, roles.strings(), strict=True)
    )


def phrases(batch):
    first, last, roles, *_ = constituents(batch)
    return marked(batch.text.slices(batch.start[first], batch.end[last]), roles)


def rows(batch):
    return " ".join(map("|".join, zip(*triples(batch)[1:4], strict=True)))


@pytest.mark.parametrize("name", ROLES)
def test_roles(name):
    batch, (of_tree, of_school) = analysis(TREES[name]), ROLES[name]
    assert marked(batch.words(), batch.role) == of_tree
    school = to_school(batch)
    assert marked(school.words(), school.role) == (of_school or of_tree)


@pytest.mark.parametrize("name", CLAUSES)
def test_constituents_and_triples(name):
    school = to_school(analysis(TREES[name]))
    assert (phrases(school), rows(school)) == CLAUSES[name]


def test_sentences_of_a_batch_do_not_affect_each_other():
    school = to_school(analysis(*(TREES[name] for name in CLAUSES)))
    assert phrases(school) == " ".join(expected for expected, _ in CLAUSES.values())
    found = list(zip(*triples(school), strict=True))
    for number, (_, expected) in enumerate(CLAUSES.values()):
        assert ["|".join(row[1:4]) for row in found if row[0] == number] == expected.split()


def test_confidence_falls_with_a_doubtful_arc_and_with_a_carried_subject():
    batch = to_school(analysis(TREES["shared subject"]))
    stated, carried = triples(batch).confidence
    assert stated == 1 > carried
    sure = np.where(mask(batch, "窗户"), 1 / 16, 1.0)
    doubted = replace(batch, relation=replace(batch.relation, confidence=sure))
    assert triples(doubted).confidence == pytest.approx([0.5, carried])


def test_a_very_doubtful_triple_is_left_out_unless_all_are():
    batch = to_school(analysis(TREES["shared subject"]))

    def predicates(*doubtful):
        sure = np.where(mask(batch, *doubtful), 1e-4, 1.0)
        return triples(replace(batch, relation=replace(batch.relation, confidence=sure))).predicate

    assert predicates("窗户") == ["关闭"]
    assert predicates("窗户", "电视") == ["打开", "关闭"]


@pytest.mark.parametrize("name", ["relative", "ba", "bei", "you", "meiyou", "coverb", "goal"])
def test_the_ud_scheme_has_phrases_too(name):
    batch = analysis(TREES[name])
    assert (phrases(batch), rows(batch)) == CLAUSES[name]


def test_a_rule_fires_alone_if_it_fires_beside_another_sentence():
    written = "他/PRON/4/nsubj 在/ADP/3/case 今年/NOUN/4/nmod 冠军/NOUN/0/root"
    alone, beside = (to_school(analysis(written, *more)) for more in ([], [TREES["existential"]]))
    assert alone.role.strings() == beside.role.strings()[:4]
