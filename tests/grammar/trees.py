"""Fixed trees, written as the treebank would have them: `word/TAG/head/relation` items."""

from dataclasses import replace

import numpy as np

from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.grammar.roles import tree_roles
from maxent_tag.grammar.tagset import plain_pos


def sentence(written):
    """Heads and relations may be left out. An item that ends in _ has a space after it."""
    items = written.split()
    words, pos, *tree = map(
        list, zip(*(item.rstrip("_").split("/") for item in items), strict=True)
    )
    parsed = Sentence(words, [" " * item.endswith("_") for item in items], pos)
    if tree:
        parsed.heads, parsed.relations = list(map(int, tree[0])), tree[1]
    return parsed


def with_roles(batch):
    if batch.head is None:
        return batch
    return replace(batch, role=tree_roles(replace(batch, pos=plain_pos(batch.pos))))


def analysis(*written):
    """What a faultless model would give for these sentences."""
    return with_roles(Batch.from_sentences([sentence(each) for each in written]))


def pairs(batch, labels):
    return " ".join(map("/".join, zip(batch.words(), labels.strings(), strict=True)))


def mask(batch, *words):
    return np.isin(batch.words(), words)


TREES = {
    "plain": "我/PRON/2/nsubj 喜欢/VERB/0/root 音乐/NOUN/2/obj 。/PUNCT/2/punct",
    "relative": "穿/VERB/5/acl:relcl 红/ADJ/3/amod 衣服/NOUN/1/obj 的/SCONJ/1/mark:rel "
    "女孩/NOUN/6/nsubj 喜欢/VERB/0/root 唱歌/VERB/6/xcomp",
    "copula": "她/PRON/5/nsubj 不是/AUX:VC/5/cop 我/PRON/5/nmod 的/PART/3/case 老师/NOUN/0/root "
    "。/PUNCT/5/punct",
    "ba": "他/PRON/5/nsubj 没/ADV/5/advmod 把/ADP/4/case 作业/NOUN/5/obl:patient 完成/VERB/0/root",
    "bei": "蛋糕/NOUN/4/nsubj:pass 被/AUX:BB/4/aux:pass 弟弟/NOUN/4/nsubj 吃/VERB/0/root "
    "了/AUX/4/aux",
    "agentless": "车/NOUN/3/nsubj:pass 被/AUX:BB/3/aux:pass 偷/VERB/0/root",
    "naming": "他/PRON/4/nsubj:pass 被/AUX:BB/4/aux:pass 大家/PRON/4/nsubj 推选/VERB/0/root "
    "为/VERB/4/mark 班长/NOUN/4/obj",
    "de": "他/PRON/2/nsubj 跑/VERB/0/root 得/PART/2/compound:ext 很快/ADJ/2/xcomp",
    "pivot": "我/PRON/2/nsubj 请/VERB/0/root 他/PRON/4/nsubj 吃/VERB/2/ccomp 饭/NOUN/4/obj",
    "other pivot": "医生/NOUN/2/nsubj 劝/VERB/0/root 他/PRON/4/nsubj 休息/VERB/2/ccomp",
    "nobody": "没有/VERB/0/root 人/NOUN/3/nsubj 知道/VERB/1/ccomp 答案/NOUN/3/obj",
    "serial": "他/PRON/5/nsubj 不想/AUX/5/aux 去/VERB/5/advcl 书店/NOUN/3/obj 买/VERB/0/root "
    "书/NOUN/5/obj",
    "serial xcomp": "他/PRON/2/nsubj 上/VERB/0/root 街/NOUN/2/obj 买/VERB/2/xcomp 菜/NOUN/4/obj",
    "go and": "我们/PRON/3/nsubj 去/SCONJ/3/mark 游泳/VERB/0/root",
    "existential": "墙/NOUN/3/obl 上/ADP/1/case 挂/VERB/0/root 着/AUX/3/aux 画/NOUN/3/obj",
    "time subject": "明天/NOUN/3/nmod:tmod 是/AUX:VC/3/cop 周末/NOUN/0/root",
    "two subjects": "昨天/NOUN/3/nsubj 他/PRON/3/nsubj 迟到/VERB/0/root",
    "topic": "这/DET/2/det 书/NOUN/4/dislocated 我/PRON/4/nsubj 看/VERB/0/root 过/AUX/4/aux",
    "result": "她/PRON/2/nsubj 洗/VERB/0/root 干净/ADJ/2/xcomp 衣服/NOUN/2/obj",
    "direction": "他/PRON/2/nsubj 走/VERB/0/root 出来/VERB/2/mark",
    "split direction": "他/PRON/2/nsubj 跑/VERB/5/advcl 到/VERB/2/mark 屋里/NOUN/2/obj "
    "去/VERB/0/root 了/PART/5/discourse",
    "potential": "我/PRON/2/nsubj 找/VERB/0/root 不/ADV/2/advmod 到/VERB/2/mark 钥匙/NOUN/2/obj",
    "duration": "我/PRON/2/nsubj 等/VERB/0/root 两/NUM/4/nummod 天/NOUN:NNB/2/obj",
    "spending": "这/PRON/2/nsubj 需要/VERB/0/root 两/NUM/4/nummod 天/NOUN:NNB/2/obj",
    "you": "项目/NOUN/2/nsubj 由/VERB/0/root 政府/NOUN/4/nsubj 投资/VERB/2/ccomp",
    "meiyou": "公司/NOUN/2/nsubj 没有/VERB/0/root 收购/VERB/2/xcomp 工厂/NOUN/3/obj",
    "wufa": "我/PRON/2/nsubj 无法/VERB/0/root 回答/VERB/2/xcomp 问题/NOUN/3/obj",
    "cleft": "信/NOUN/2/nsubj 是/VERB/0/root 由/VERB/2/xcomp 他/PRON/5/nsubj 写/VERB/3/ccomp "
    "的/PART/2/discourse",
    "mine": "书/NOUN/2/nsubj 是/VERB/0/root 我/PRON/2/obj 的/PART/2/discourse",
    "coverb": "他/PRON/5/nsubj 在/VERB/5/advcl 公园/NOUN/2/obj 里/NOUN/3/acl 跑步/VERB/0/root",
    "coverb's subject": "他/PRON/2/nsubj 在/VERB/4/advcl 家/NOUN/2/obj 休息/VERB/0/root",
    "other coverb": "水位/NOUN/5/nsubj 随/VERB/5/advcl 着/AUX/2/aux 降雨/NOUN/2/obj "
    "上升/VERB/0/root",
    "goal": "他/PRON/2/nsubj 住/VERB/0/root 在/VERB/2/mark 了/AUX/2/aux 上海/PROPN/2/obj",
    "absorbed": "学校/NOUN/2/nsubj 位/VERB/0/root 于/VERB/2/mark 北京/PROPN/2/obj "
    "和/CCONJ/6/cc 天津/PROPN/4/conj",
    "two objects": "他/PRON/2/nsubj 给/VERB/0/root 我/PRON/2/iobj 书/NOUN/2/obj",
    "coordination": "他/PRON/4/nsubj 和/CCONJ/3/cc 我/PRON/1/conj 买/VERB/0/root 茶/NOUN/4/obj "
    "、/PUNCT/10/punct 红/ADJ/10/amod 或/CCONJ/9/cc 白/ADJ/7/conj 酒/NOUN/5/conj 等/NOUN/5/acl",
    "shared object": "会议/NOUN/4/nsubj 讨论/VERB/4/advcl 并/SCONJ/4/mark 通过/VERB/0/root "
    "决议/NOUN/4/obj",
    "shared subject": "他/PRON/5/nsubj 打开/VERB/5/advcl 窗户/NOUN/2/obj ，/PUNCT/2/punct "
    "关闭/VERB/0/root 电视/NOUN/5/obj",
    "condition": "如果/ADP/2/case 下雨/VERB/6/xcomp ，/PUNCT/2/punct 我/PRON/6/nsubj "
    "则/SCONJ/6/mark 休息/VERB/0/root",
    "when": "他/PRON/2/nsubj 下班/VERB/4/advcl 以后/ADP/2/mark 回家/VERB/0/root",
    "reported": "他/PRON/2/nsubj 说/VERB/0/root ，/PUNCT/5/punct 猫/NOUN/5/nsubj 吃/VERB/2/ccomp "
    "鱼/NOUN/5/obj 吗/PART/5/discourse ？/PUNCT/5/punct",
    "title": "我/PRON/2/nsubj 读/VERB/0/root 《/PUNCT/4/punct 论语/PROPN/2/obj 》/PUNCT/4/punct",
    "stray attribute": "他/PRON/2/nsubj 买/VERB/0/root 新/ADJ/2/amod 书/NOUN/2/obj",
    "heading": "美丽/ADJ/3/amod 的/SCONJ/1/mark:rel 校园/NOUN/0/root",
    "traditional": "窗戶/NOUN/4/nsubj:pass 沒/ADV/4/advmod 給/AUX:BB/4/aux:pass 關上/VERB/0/root",
    "asked": "他/PRON/2/nsubj 问/VERB/0/root 老师/NOUN/6/nmod 一/NUM/6/nummod "
    "个/NOUN:NNB/4/clf 问题/NOUN/2/obj",
    "taught": "他/PRON/2/nsubj 教/VERB/0/root 我们/PRON/4/nmod 数学/NOUN/2/obj",
    "asked kin": "我/PRON/2/nsubj 问/VERB/0/root 他/PRON/4/nmod 妈妈/NOUN/2/obj",
    "affords": "我/PRON/2/nsubj 买/VERB/0/root 得/PART/2/compound:ext "
    "起/VERB/2/mark 房子/NOUN/2/obj",
    "took out": "他/PRON/4/nsubj 拿出/VERB/4/advcl 书/NOUN/2/obj 来/VERB/0/root 。/PUNCT/4/punct",
    "by car": "他/PRON/4/nsubj 开/VERB/4/advcl 汽车/NOUN/2/obj 来/VERB/0/root 。/PUNCT/4/punct",
    "came": "前面/NOUN/2/nsubj 来/VERB/0/root 了/AUX/2/aux 客人/NOUN/2/obj",
    "stood up": "他/PRON/2/nsubj 站/VERB/0/root 了/AUX/2/aux 起来/VERB/2/mark",
    "not but": "他/PRON/6/nsubj 不是/AUX:VC/3/cop 学生/NOUN/6/acl ，/PUNCT/3/punct "
    "是/AUX:VC/6/cop 老师/NOUN/0/root",
    "surname and title": "张/PROPN/3/nsubj 老师/NOUN/3/nsubj 退休/VERB/0/root",
    "with": "我/PRON/4/nsubj 和/ADP/3/case 他/PRON/4/nsubj 见面/VERB/0/root",
    "formerly": "我/PRON/3/nsubj 以前/ADP/1/case 抽烟/VERB/0/root",
    "weather": "明天/NOUN/2/nsubj 下雨/VERB/0/root",
    "noun as predicate": "今天/NOUN/2/nmod 星期/NOUN/0/root 五/NUM/2/nummod",
    "age": "他/PRON/4/nsubj 今年/NOUN/4/nmod:tmod 十/NUM/4/nummod 岁/NOUN:NNB/0/root",
    "not as": "他/PRON/2/nsubj 没有/VERB/0/root 我/PRON/4/nsubj 高/ADJ/2/ccomp",
    "nested adverbs": "他/PRON/4/nsubj 并/ADV/3/advmod 不/ADV/4/advmod 在意/VERB/0/root",
    "stray adverb": "我/PRON/2/nsubj 感到/VERB/0/root 很/ADV/2/advmod 惊讶/ADJ/2/xcomp",
    "hedged": "我/PRON/4/nsubj 不/ADV/4/advmod 太/ADV/4/advmod 喜欢/VERB/0/root 猫/NOUN/4/obj",
    "negation ends": "我/PRON/5/nsubj 没/ADV/5/advmod 刷牙/VERB/5/advcl 就/SCONJ/5/mark "
    "睡觉/VERB/0/root",
    "put into": "他/PRON/4/nsubj 把/ADP/3/case 书/NOUN/4/obl:patient "
    "放进/VERB/0/root 书包/NOUN/4/obj",
    "fused object": "他/PRON/3/nsubj 没/ADV/3/advmod 买票/VERB/0/root",
    "what I bought": "书/NOUN/2/nsubj 是/VERB/0/root 我/PRON/4/nsubj 买/VERB/2/ccomp "
    "的/PART/2/discourse",
    "both": "我/PRON/5/nsubj 和/ADP/3/case 他/PRON/5/obl 都/SCONJ/5/mark 同意/VERB/0/root",
    "we all": "我们/PRON/3/nsubj 大家/PRON/3/nsubj 同意/VERB/0/root",
    "nothing": "他/PRON/5/nsubj 什么/PRON/5/nsubj 也/SCONJ/5/mark 不/ADV/5/advmod 吃/VERB/0/root",
    "not even": "他/PRON/6/nsubj 连/ADP/3/case 饭/NOUN/6/obl 都/SCONJ/6/mark 没/ADV/6/advmod "
    "吃/VERB/0/root",
    "for me": "鞋/NOUN/6/nsubj 对/ADP/3/case 我/PRON/6/obl 来/VERB/5/mark 说/VERB/6/advcl "
    "太大/ADJ/0/root",
    "cold today": "今天/NOUN/2/nmod:tmod 很冷/ADJ/0/root",
    "relative's subject": "他/PRON/5/nsubj 写/VERB/4/acl:relcl 的/SCONJ/2/mark:rel 信/NOUN/5/nsubj "
    "丢/VERB/0/root",
    "let as passive": "钱包/NOUN/4/nsubj:pass 让/AUX:BB/4/aux:pass 小偷/NOUN/4/nsubj "
    "偷走/VERB/0/root",
    "let as verb": "帽子/NOUN/2/nsubj 叫/VERB/0/root 风/NOUN/4/nsubj 刮走/VERB/2/ccomp",
    "let as coverb": "花瓶/NOUN/4/nsubj 给/VERB/4/advcl 猫/NOUN/2/obj 碰倒/VERB/0/root",
    "two markers": "车/NOUN/5/nsubj:pass 让/AUX:BB/5/aux:pass 他/PRON/5/nsubj "
    "给/AUX:BB/5/aux:pass 弄坏/VERB/0/root",
    "let go": "老板/NOUN/2/nsubj 让/VERB/0/root 他/PRON/4/nsubj 跑掉/VERB/2/ccomp",
    "not let": "她/PRON/3/nsubj 不/ADV/3/advmod 让/VERB/0/root 我/PRON/5/nsubj 说/VERB/3/ccomp",
    "barred": "法律/NOUN/2/nsubj 禁止/VERB/0/root 人/NOUN/4/nsubj 偷猎/VERB/2/ccomp",
    "no smoking": "禁止/VERB/0/root 吸烟/VERB/1/xcomp",
    "disbelieved": "我/PRON/3/nsubj 不/ADV/3/advmod 认为/VERB/0/root 他/PRON/5/nsubj "
    "撒谎/VERB/3/ccomp",
    "about": "部长/NOUN/4/nsubj 就/SCONJ/4/mark 此事/NOUN/4/nsubj 作/VERB/0/root 说明/NOUN/4/obj",
    "article": "第四/NUM/2/nummod 条/NOUN:NNB/3/nmod_ 单位/NOUN/4/nsubj 负责/VERB/0/root",
    "item": "（/PUNCT/2/punct 一/NUM/5/obl ）/PUNCT/2/punct 单位/NOUN/5/nsubj 负责/VERB/0/root",
    "item as root": "（/PUNCT/2/punct 一/NUM/0/root ）/PUNCT/2/punct 单位/NOUN/5/nsubj "
    "负责/VERB/2/acl:relcl 的/SCONJ/5/mark:rel ；/PUNCT/2/punct",
    "stray de": "对/ADP/2/case 他/PRON/4/nmod 的/PART/4/case 要求/NOUN/5/nsubj 高/ADJ/0/root",
    "fourth fish": "第四/NUM/3/nummod 条/NOUN:NNB/1/clf 鱼/NOUN/4/nsubj 死/VERB/0/root",
    "three or four": "三/NUM/4/nummod 、/PUNCT/3/punct 四/NUM/1/conj 人/NOUN/5/nsubj "
    "受伤/VERB/0/root",
    "clause as predicate": "他/PRON/3/nsubj 身体/NOUN/3/nsubj 很好/ADJ/0/root",
    "owner": "他/PRON/2/nmod 身体/NOUN/3/nsubj 很好/ADJ/0/root",
    "his mother": "他/PRON/2/nmod 妈妈/NOUN/3/nsubj 很好/ADJ/0/root",
    "hard to": "他/PRON/4/nsubj 难/ADJ/4/advmod 以/SCONJ/4/mark 入睡/VERB/0/root",
    "no chance": "他/PRON/2/nsubj 无缘/VERB/0/root 进入/VERB/2/xcomp 决赛/NOUN/3/obj",
    "badly": "他/PRON/2/nsubj 写/VERB/0/root 得/PART/2/compound:ext 不好/ADJ/2/xcomp",
    "put on": "他/PRON/4/nsubj 把/ADP/3/case 书/NOUN/4/obl:patient 放/VERB/0/root "
    "在/VERB/4/mark 桌上/NOUN/4/obj",
    "modal and comma": "他/PRON/6/nsubj 不得/AUX/6/aux 以/ADP/4/case 此/PRON/6/obl "
    "，/PUNCT/4/punct 收费/VERB/0/root",
    "emoji": "他/PRON/2/nsubj 招手/VERB/0/root 👋/SYM/2/obj",
}
