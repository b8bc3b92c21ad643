"""The tags that people write in word lists, and the parts of speech that they stand for."""

from collections.abc import Collection

from maxent_tag.corpus.upos import SCHOOL_TAGS
from maxent_tag.segmentation.rules import is_universal

# jieba's tags, then the Chinese names.
_SPELLINGS = {
    "ADJ": "a ag b z zg 形容词 形容詞",
    "ADP": "p 介词 介詞",
    "ADV": "ad d df dg vd 副词 副詞",
    "AUX": "助动词 助動詞",
    "CCONJ": "c 连词 連詞 并列连词",
    "CLF": "q 量词 量詞",
    "DET": "限定词 限定詞",
    "INTJ": "e o 叹词 嘆詞 拟声词",
    "NOUN": "an f j l n ng s t tg vn 名词 名詞 时间词 方位词",
    "NUM": "m mg mq 数词 數詞",
    "PART": "h k u ud ug uj ul uv uz y 助词 助詞 语气词",
    "PRON": "r rg rr rz 代词 代詞",
    "PROPN": "nr nrfg nrt ns nt nw nz 专有名词 專有名詞 专名 人名 地名 机构名 機構名",
    "PUNCT": "w 标点 標點",
    "SCONJ": "从属连词",
    "SYM": "符号 符號",
    "VERB": "i v vg vi vq 动词 動詞 成语 成語",
    "X": "eng g nx x 其他",
}
# These are printed as they are written, but are plainly tags even after a Latin word.
_NAME_TYPES = ("PER", "LOC", "ORG")


def universal_tags() -> dict[str, str]:
    known = {name: upos for upos, names in _SPELLINGS.items() for name in names.split()}
    # A capital alone is more often part of a word, as in Vitamin C.
    known |= {name.capitalize(): known[name] for name in known if name[0] == "n" and name[1:]}
    known |= {name.upper(): known[name] for name in known if name[0] == "n" and name[1:]}
    known |= {name: upos for upos in SCHOOL_TAGS for name in (upos, upos.lower())}
    return known | {name: name for name in _NAME_TYPES}


def printed_tags(labels: Collection[str]) -> dict[str, str]:
    """Each spelling of a tag, and the tag that a model with these labels prints for it."""
    known = universal_tags()
    if not is_universal(labels):
        known = {name: name for name in known}
    return known | {label: label for label in labels}
