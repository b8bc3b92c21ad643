"""Texts and analyses for the tests of the web page."""

EASY = "我的妹妹喜欢音乐。\n我们学习汉语。\n"
MARKUP = "<img src=x onerror=alert(1)>"
ODD = f'见{MARKUP}</script><!-- &amp; "a/b" _ # \\ | $x\t😀e\u0301\u3000\x00\x1b\u202e{{好}}'
LESSON = """第三课 我们的学校
我的妹妹昨天把房间打扫得很干净。那个穿红衣服的女孩喜欢音乐和绘画。老师请李明回答这个问题。

同学们兴高采烈地参观了中国人民革命军事博物馆。妈妈叫我去买菜。他听懂了老师的话。
我们班的同学们都非常喜欢那个老师在冬天给我们讲的那个关于小猫和老鼠的故事。
王老师表示，学校将在北京买3.5万本 Python 教材，并扩大图书馆，希望大家继续支持我们的工作。
她笑着对我说：“我累得走不动了。”
"""

SISTER = (
    "我/PRON/3/nmod/attribute 的/PART/1/case/none 妹妹/NOUN/4/nsubj/subject "
    "喜欢/VERB/0/root/predicate 音乐/NOUN/4/obj/object 。/PUNCT/4/punct/none"
)
ERRAND = (
    "妈妈/NOUN/2/nsubj/subject 叫/VERB/0/root/predicate 我/PRON/2/obj/object "
    "去/VERB/2/xcomp/predicate 买/VERB/4/ccomp/object 菜/NOUN/5/obj/object"
)
UNDERSTOOD = (
    "王/PROPN/2/nmod/attribute 老师/NOUN/3/nsubj/subject 听懂/VERB/0/root/predicate "
    "了/PART/3/aux/none 话/NOUN/3/obj/object"
)
INVITED = (
    "我/PRON/2/nsubj/subject 请/VERB/0/root/predicate 新/ADJ/4/amod/attribute "
    "同学/NOUN/2/obj/object 唱/VERB/2/xcomp/predicate"
)
