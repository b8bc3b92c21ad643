"""One line of a word list, in the forms that jieba, HanLP and spreadsheets give it."""

import csv
import re
import unicodedata
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from maxent_tag.corpus.files import quoted
from maxent_tag.corpus.sentence import SCHOOL_TAGS
from maxent_tag.pretokenizer.rules import is_universal

SEPARATORS = "\t;；,，|"
_COMMENT = re.compile(r"^\s*[#＃](?:\s.*|[#＃]*)$|(?<=\S)\s+[#＃](?!\d+(?:\s|$)).*")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:[,' ][0-9]{3})+(?:\.[0-9]*)?")
_DECIMAL = re.compile(r"[0-9]+(?:[.,][0-9]*)?(?:[eE][-+]?[0-9]+)?")
_SPACED_THOUSANDS = re.compile(r"(?:^|[^,，\s]\s+)\d{1,3}(?:[,，]\d{3})+(?:\.\d+)?(?:\s|$)")
_QUOTED_WORD = re.compile(r"""(?:"([^"]+)"|“([^“”]+)”|'([^']+)')(?:\s+(.*))?""")
_SLASHED = re.compile(r"(.+?)(?:[/／](\d+))?[/／](\w+)")
_HAN = "[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]"
_NUMBERING = re.compile(
    r"^(?:\d+[.．](?![\dA-Za-z])|[(（]?\d+[、)）]|[①-⑳•●]|[-*]\s)\s*(?=[^\s\d,;|])"
)
# A field is a Number, a Known tag, Chinese, HanLP's tag, another Tag, or x. What may follow a word:
_CLASSES = re.compile(
    rf"(?P<C>{_HAN}+)|(?P<H>[nvg][a-z]{{1,3}})|(?P<T>[a-z][a-z_-]*\d?|[A-Z_-]*[A-Z])"
)
_AFTER_ANY = re.compile("K|N[CHT]?|NK.*|(KN)([KHT]N)*")
_AFTER_CHINESE = re.compile(f"{_AFTER_ANY.pattern}|[CHT]|CN|HN([KHT]N)*")
# What a word may hold only in quotes, and what also if a frequency or a tag follows.
_STRAY = re.compile(rf"\s(?:[-+−－][\d.]+|[\d.]+%|[-–—=→>:]+)(?:\s|$)|(?:^\d+|{_HAN})\s+{_HAN}")
_DIVIDED = re.compile(
    rf"{_HAN}\s*(?:[,;|、；=:：].|/{_HAN}+/|[(（\[【].*[)）\]】]$|\s.*[à-ǜ])|\w[,;|、；]\s*{_HAN}"
    r"|[^\W\d][,;|、；]\S|\w，.+，"
)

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
    if field.isdecimal():
        return float(field)
    field = narrow(field)
    if _GROUPED.fullmatch(field):
        return float(re.sub("[,' ]", "", field))
    return float(field.replace(",", ".")) if _DECIMAL.fullmatch(field) else None


@dataclass(frozen=True)
class EntryParser:
    """tags: those that are known. phrases: `ice cream` is one word, not `ice` tagged `cream`."""

    tags: Collection[str]
    phrases: bool = True

    def entry(self, line: str, *, is_cell: bool = False) -> Entry | None:
        """None for a blank line or a comment. Raises ValueError for a line in no known form.

        is_cell: it is from a column of words, so the 3 of Model 3 is no frequency.
        """
        line = _NUMBERING.sub("", _COMMENT.sub("", line).strip())
        if not line.strip(SEPARATORS + ' "'):
            return None
        for separator in filter(line.__contains__, SEPARATORS):
            cells = cells_of(line, separator)
            if len(cells) < 2 or (separator in ",，" and _SPACED_THOUSANDS.search(line)):
                continue
            word, *rest = [cell.strip() for cell in cells if cell.strip()] or [""]
            if not rest:
                return _entry(word, []) if separator in word else self.entry(word, is_cell=True)
            if entry := self._from_cells(word, rest, separator):
                return entry
        if found := _QUOTED_WORD.fullmatch(line := one_line(line)):
            word, rest = found[1] or found[2] or found[3], (found[4] or "").split()
            if rest or not word.strip() or not self._spaced(word).tag:
                return _entry(word, rest) if word.strip() else None
            line = word  # A spreadsheet has quoted the whole line.
        word, frequency, tag = entry = self._spaced(line)
        if _STRAY.search(word) or (frequency is None and not tag and _DIVIDED.search(word)):
            cause = f"{quoted(line)} looks like several words, or a word and something else"
            cure = "Write word [frequency] [tag] on each line, with a phrase in quotes"
            raise ValueError(f"{cause}. {cure}, or name the columns in a header: word,score.")
        return _entry(line, []) if is_cell and not tag and not _is_chinese(word) else entry

    def _shape(self, fields: Sequence[str]) -> str:
        def letter(field: str) -> str:
            if field in self.tags or frequency_of(field) is not None:
                return "K" if field in self.tags else "N"
            found = _CLASSES.fullmatch(field)
            return (found and found.lastgroup) or ("x" if self.phrases else "T")

        return "".join(letter(narrow(field)) for field in fields)

    def _from_cells(self, word: str, rest: list[str], separator: str) -> Entry | None:
        """None if the separator is rather part of the word, as in 不怕慢，就怕站."""
        if word.isdigit() and self._shape(rest[:1]) == "C":  # The rows are numbered.
            word, *rest = rest
        fields = [f for c in rest for f in ([c] if frequency_of(c) is not None else c.split())]
        shape, is_tabular = self._shape(fields), _is_chinese(word) and separator not in "，；"
        if re.match("[NK]|$", shape):
            return _entry(word, fields)
        if is_tabular and "K" in shape:  # 雾松岭,n/a,ns
            return _entry(word, [f for f, c in zip(fields, shape, strict=True) if c in "NK"])
        is_tag = rest[0].isidentifier() and not re.fullmatch("CC+", shape)
        if _is_chinese(word):
            is_tag &= is_tabular or shape[0] != "C" or "N" in self._shape(rest)
        else:
            is_tag &= shape[0] != "x" and (separator == "\t" or "N" in shape or rest[0].isupper())
        return _entry(word, fields) if is_tag else None

    def _spaced(self, line: str) -> Entry:
        """The word is the least that leaves a known form after it."""
        fields = line.split()
        shape, size = self._shape(fields), 1
        while size < len(fields):
            is_one_word = _is_chinese(fields[size - 1]) or not self.phrases
            if (_AFTER_CHINESE if is_one_word else _AFTER_ANY).fullmatch(shape, size):
                break
            size += 1
        entry = _entry(" ".join(fields[:size]), fields[size:])
        slashed = None if entry.tag else _SLASHED.fullmatch(entry.word)
        if slashed and self._is_slash_tag(slashed[1], slashed[3]):
            return _entry(slashed[1], [*filter(None, (slashed[3], slashed[2])), *fields[size:]])
        return entry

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
    if len(tags) == len(counts) > 1:
        return Entry(one_line(word), sum(counts), tags[counts.index(max(counts))])
    return Entry(one_line(word), counts[0] if counts else None, tags[0] if tags else "")


def cells_of(line: str, separator: str) -> list[str]:
    if '"' in line:
        with suppress(csv.Error):  # Between tabs, a stray quote is text.
            reading: Any = {"delimiter": separator, "strict": separator == "\t"}
            return next(csv.reader([line], skipinitialspace=True, **reading))
    return line.split(None if separator == " " else separator)


def one_line(word: str) -> str:
    if "\n" in word.strip():
        raise ValueError("a word runs over the end of the line. Remove the line break in it.")
    return " ".join(word.split())


def _is_chinese(word: str) -> bool:
    return bool(re.match(_HAN, word[-1]))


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
