"""One line of a word list, in the forms that jieba, HanLP and spreadsheets give it."""

import csv
import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from maxent_tag.corpus.files import quoted
from maxent_tag.corpus.sentence import SCHOOL_TAGS
from maxent_tag.pretokenizer.rules import is_universal

SEPARATORS = "\t;；,，|"
_COMMENT = re.compile(r"^\s*[#＃](?:\s.*|[#＃]*)$|(?<=\S)\s+[#＃](?!\d+(?:\s|$)).*")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:[,' ][0-9]{3})+(?:\.[0-9]*)?")
_DECIMAL = re.compile(r"[0-9]+(?:[.,][0-9]*)?(?:[eE][-+]?[0-9]+)?")
_SPACED_THOUSANDS = re.compile(r"(?:^|[^,，\s]\s+)\d{1,3}(?:[,，]\d{3})+(?:\.\d+)?(?:\s|$)")
_QUOTED_WORD = re.compile(r"""(?:"([^"]+)"|“([^“”]+)”|'([^']+)')(?:\s+(.*))?""")
_LATIN_TAG = re.compile(r"[a-z][a-z_-]*[0-9]?|[A-Z][A-Z_-]*")
_SLASHED = re.compile(r"(.+?)(?:[/／](\d+))?[/／](\w+)")
_HAN = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]+")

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
# The tags that make an entry a name. Without a names layer, the types are printed as written.
_NAME_TYPES = {
    "PER": "nr nrfg nrt 人名",
    "LOC": "ns 地名",
    "ORG": "nt 机构名 機構名",
}


class Entry(NamedTuple):
    """tag: as it is written, or ""."""

    word: str
    frequency: float | None
    tag: str


def frequency_of(field: str) -> float | None:
    """The number in 20, ２０, 1,200, 2,5 or 1E+05, or None."""
    field = unicodedata.normalize("NFKC", field)
    if _GROUPED.fullmatch(field):
        return float(re.sub("[,' ]", "", field))
    return float(field.replace(",", ".")) if _DECIMAL.fullmatch(field) else None


@dataclass(frozen=True)
class EntryParser:
    """tags: those that are known. phrases: `ice cream` is one word, not `ice` tagged `cream`."""

    tags: Collection[str]
    phrases: bool = True

    def entry(self, line: str) -> Entry | None:
        """None for a blank line or a comment. Raises ValueError for a line of several words."""
        if not (line := _COMMENT.sub("", line).strip()).strip(SEPARATORS + ' "'):
            return None
        for separator in filter(line.__contains__, SEPARATORS):
            if separator in ",，" and _SPACED_THOUSANDS.search(line):
                continue
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            if entry := self._from_cells([c.strip() for c in cells if c.strip()], separator):
                return entry
        if found := _QUOTED_WORD.fullmatch(line):
            word, rest = found[1] or found[2] or found[3], (found[4] or "").split()
            if rest or self._spaced(word).tag == "" or not word.strip():
                return _entry(word, rest) if word.strip() else None
            line = word  # A spreadsheet has quoted the whole line.
        return self._spaced(line)

    def _from_cells(self, cells: list[str], separator: str) -> Entry | None:
        """None if the separator is rather part of the word, as in 不怕慢，就怕站."""
        if len(cells) < 2:
            entry = self.entry(cells[0]) if cells else None
            is_whole = entry and not entry.tag and not _is_chinese(entry.word)  # Model 3,,
            return _entry(cells[0], []) if is_whole else entry
        if cells[0].isdigit() and _HAN.fullmatch(cells[1]) and cells[1] not in self.tags:
            return self._from_cells(cells[1:], separator)  # The rows are numbered.
        word, *rest = cells
        fields = [f for c in rest for f in ([c] if frequency_of(c) is not None else c.split())]
        if self._is_field(fields[0]):
            return _entry(word, fields)
        if separator in "\t,;":
            _refuse_several_words(cells, self.tags)
        has_fields = any(map(self._is_field, rest[1:]))
        if _is_chinese(word) and separator != "，" and any(c in self.tags for c in rest):
            return _entry(word, list(filter(self._is_field, rest)))  # 雾松岭,n/a,ns
        if _is_chinese(word):
            is_phrase = _HAN.search(rest[0]) and separator in "，；" and not has_fields
            is_tag = not is_phrase and rest[0].isidentifier()
        else:
            is_own = _LATIN_TAG.fullmatch(rest[0]) or _HAN.fullmatch(rest[0]) or not self.phrases
            is_tag = bool(is_own) and (separator == "\t" or has_fields or rest[0].isupper())
        return _entry(word, fields) if is_tag else None

    def _is_field(self, field: str) -> bool:
        return narrow(field) in self.tags or frequency_of(field) is not None

    def _spaced(self, line: str) -> Entry:
        """Take the frequency and the tag off the right. What remains is the word."""
        fields = line.split()
        _refuse_several_words(fields, self.tags)
        size, counted, tagged = len(fields), False, False
        while size > 1:
            if not counted and frequency_of(fields[size - 1]) is not None:
                counted = True
            elif not tagged and self._is_tag(fields[:size], counted):
                tagged = True
            else:
                break
            size -= 1
        # HanLP gives each of several tags a frequency: 雾松岭 ns 20 n 3.
        while (
            tagged
            and size > 2
            and frequency_of(fields[size]) is None
            and frequency_of(fields[size - 1]) is not None
            and self._is_tag(fields[: size - 1], True)
        ):
            size -= 2
        for place in range(1, min(size, len(fields) - 2)):  # A note follows: 雾松岭 20 ns 一处景点.
            last, count, tag = fields[place - 1 : place + 2]
            if count.isdigit() and tag in self.tags and (len(tag) > 1 or _is_chinese(last)):
                return _entry(" ".join(fields[:place]), [count, tag])
        word, rest = " ".join(fields[:size]), fields[size:]
        slashed = None if tagged else _SLASHED.fullmatch(word)
        if slashed and self._is_slash_tag(slashed[1], slashed[3]):
            return _entry(slashed[1], [*filter(None, (slashed[3], slashed[2])), *rest])
        return _entry(word, rest)

    def _is_tag(self, fields: Sequence[str], counted: bool) -> bool:
        """Whether the last field is one, as in `桂花冻 FOOD` and `ice cream 5 food`."""
        before, tag = fields[-2], narrow(fields[-1])
        if tag in self.tags:
            return True
        after_number = len(fields) > 2 and frequency_of(before) is not None
        if _HAN.fullmatch(tag):
            return (after_number and not counted) or _is_chinese(before)
        if counted:  # 苹果 TV 5 is a product, but 故宫 nsf 5 has one of HanLP's tags.
            return _is_chinese(before) and bool(re.fullmatch("[nvg][a-z]{1,3}", tag))
        if not self.phrases:
            return frequency_of(tag) is None
        return bool(_LATIN_TAG.fullmatch(tag)) and (after_number or before[-1] >= "㐀")

    def _is_slash_tag(self, word: str, tag: str) -> bool:
        """雾松岭/ns and iPhone/nz have one, but km/h, TCP/IP and 元/kg have not."""
        if _is_chinese(word):
            return tag in self.tags or bool(re.fullmatch("[nv][a-z]{1,3}|[A-Z_]{3,}", tag))
        return tag in self.tags and (len(tag) > 1 or tag in "nv")


def _entry(word: str, fields: Sequence[str]) -> Entry:
    """Of several tags with a frequency each, the commonest counts. Other fields are notes."""
    numbers = [frequency_of(field) for field in fields]
    counts = [number for number in numbers if number is not None]
    tags = [narrow(f) for f, n in zip(fields, numbers, strict=True) if n is None and f[0] != "#"]
    word = " ".join(word.split())
    if len(tags) == len(counts) > 1:
        return Entry(word, sum(counts), tags[counts.index(max(counts))])
    return Entry(word, counts[0] if counts else None, tags[0] if tags else "")


def _refuse_several_words(fields: Sequence[str], tags: Collection[str]) -> None:
    if len(fields) > 2 and all(_HAN.fullmatch(f) and f not in tags for f in fields):
        cure = "Put one on each line, or put quotes around a phrase and a frequency after it."
        raise ValueError(f"{quoted(' '.join(fields))} looks like several words. {cure}")


def _is_chinese(word: str) -> bool:
    return bool(_HAN.match(word[-1]))


def narrow(tag: str) -> str:
    return unicodedata.normalize("NFKC", tag)


def universal_tags() -> dict[str, str]:
    known = {name: upos for upos, names in _SPELLINGS.items() for name in names.split()}
    # A capital alone is more often part of a word, as in Vitamin C.
    known |= {name.capitalize(): known[name] for name in known if name[0] == "n" and name[1:]}
    known |= {name.upper(): known[name] for name in known if name[0] == "n" and name[1:]}
    known |= {name: upos for upos in SCHOOL_TAGS for name in (upos, upos.lower())}
    return known | {name: name for name in _NAME_TYPES}


def name_tags(types: Collection[str]) -> dict[str, str]:
    """Each spelling of a tag that makes a name, and its type for a model with these types."""
    if not types:
        return {}
    known = {tag: kind for kind, tags in _NAME_TYPES.items() for tag in (kind, *tags.split())}
    found: dict[str, str] = {}
    for group in (known, {kind: kind for kind in types}):
        for spelling in (str.lower, str.upper, str.capitalize, str):
            found |= {spelling(tag): kind for tag, kind in group.items()}
    return {tag: found[kind] for tag, kind in found.items()}


def printed_tags(labels: Collection[str]) -> dict[str, str]:
    """Each spelling of a tag, and the tag that a model with these labels prints for it."""
    known = universal_tags()
    if not is_universal(labels):
        known = {name: name for name in known}
    return known | {label: label for label in labels}
