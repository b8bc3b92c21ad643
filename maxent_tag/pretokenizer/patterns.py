"""The stretches of text that each rule speaks of: URLs, numbers, Latin words and the like.

Models store the names of their rules, so a released pattern never changes: add a new name.
Each pattern takes linear time, as it can start only once in a run of the characters it repeats.
"""

import re
from collections.abc import Container, Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Ints, ranges, run_lengths
from maxent_tag.corpus.text import Text, from_code_points
from maxent_tag.pretokenizer.characters import CONNECTOR, LETTER

_LETTER = r"[^\W\d_]"
# Punctuation is part of a URL only if the URL goes on after it, and brackets only in pairs.
_IN_URL = r"(?![,;']https?:|[,;']www\.)[.,;:!?'*|]*+(?:[\w\-~/#@$&+=%]++|\([\w\-.,%]*+\)|\[\w*+\])"
_DOMAINS = "com|org|net|edu|gov|info|io|cn|tw|hk|jp|uk"

PATTERNS = {
    "url": (
        rf"(?:(?<![a-z])[a-z]{{2,12}}://|(?<![\w@.-])www\.(?=\w)"
        rf"|(?<![\w@.-])(?:[\w-]++\.)+(?:{_DOMAINS})(?=/))(?:{_IN_URL})+"
    ),
    "email": r"(?<![\w%+-])(?<![\w%+-][.'])(?:mailto:)?\w(?:[.']?[\w%+-])*@[\w-]++(?:\.[\w-]++)+",
    "date": (
        r"(?<![\w/-])(?<!\d\.)(?:\d{4}([-/.])\d\d?\1\d\d?(?:T\d\d:\d\d(?::\d\d)?Z?)?"
        r"|\d\d?([-/])\d\d?\2\d{4})(?!\d|[/.]\d)"
    ),
    "decimal": r"(?<!\d)\d++(?:(?:[.·]\d++)+(?:e[-+]\d++)?|e[-+]\d++)",
    "thousands": r"(?<!\d)\d{1,3}(?:,\d{3}(?!\d))+|(?<!\d)[０-９]{1,3}(?:，[０-９]{3}(?!\d))+",
    "percent": r"\d[%‰‱]",
    "time": r"(?<!\d)(?:\d++(?::\d++)+|\d\d?(?:：\d\d(?!\d))+)",
    "fraction": r"(?<![\d/])(?!0)\d{1,3}/\d{1,3}(?![\d/])",
    "telephone": r"(?<![\d-])(?:\+?\d++(?:-\d++){2,}|0\d{2,3}-\d{7,8})",
    "hyphen": rf"{_LETTER}-(?=[^\W_])",
    # XR20-K7 has a letter, and is no range such as 5-10kg.
    "code": (
        rf"(?<![\w-])(?=[\d-]*+{_LETTER})(?!\d++-\d++{_LETTER}*+(?![\w-]))"
        r"[^\W_]++(?:-[^\W_]++)+"
    ),
    "apostrophe": rf"{_LETTER}'(?={_LETTER})",
    "dotted": rf"(?<![\w.])(?:{_LETTER}\.){{2,}}(?!\w)|{_LETTER}\.(?={_LETTER})",
    "ampersand": rf"{_LETTER}&(?={_LETTER})",
    "underscore": r"[^\W_]_++(?=\w)",
    "plus": r"(?<!\w)(?:[cg]\+\+|[cf]#)(?![+#])",
    "ellipsis": r"…{2,}|—{2,}|\.{3,}",
}
_NAME = r"[A-Za-z0-9_]++(?:-[A-Za-z0-9_]++)*+"
# These have Chinese in or around them, so they are matched on the whole text. Each match is a word.
CLOSED_PATTERNS = {
    # Chinese belongs to a handle only if something soon shows where the handle ends.
    "handle": (
        r"[@＠](?<![A-Za-z0-9_.@＠].)(?<![A-Za-z0-9]/.)(?![A-Za-z0-9_-]++\.[A-Za-z0-9])"
        r"(?:(?=[\w-]{0,8}[㐀-鿿])[\w-]{2,12}+(?=[ \t\u3000:：@＠])(?<![㐀-鿿]{5}[了的吧呢啊吗])"
        rf"|[㐀-鿿]{{2,4}}+(?!\w)|(?=\d*+[A-Za-z_]){_NAME})"
    ),
    "topic": (
        r"[#＃](?<![A-Za-z0-9/&#＃].)(?=[㐀-鿿“《]|[A-Za-z]{3}|[A-Za-z0-9]{1,10}+[㐀-鿿])"
        r"[^#＃\s。；]{1,40}+(?<![&、，])[#＃]"
    ),
    # The bracket of a smiley is part of it.
    "brackets": r"[()\[\]{}（）［］｛｝【】〔〕〖〗《》〈〉“”「」『』](?<![:;=][()])(?<![:;]-[()])",
}
# These too are matched on the whole text, but a match may be part of a word.
OPEN_PATTERNS = {"power": r"[A-Za-z0-9Ａ-Ｚａ-ｚ０-９μ米里][²³]"}
_ON_WHOLE_TEXT = CLOSED_PATTERNS | OPEN_PATTERNS
# A match has one of these characters. Most texts lack them, and so spare compiling the pattern.
_CLUES = {
    "url": "./",
    "email": "@",
    "date": "-/.",
    "decimal": ".·+-",
    "thousands": ",，",
    "percent": "%‰‱",
    "time": ":：",
    "fraction": "/",
    "telephone": "-",
    "hyphen": "-",
    "code": "-",
    "apostrophe": "'",
    "dotted": ".",
    "ampersand": "&",
    "underscore": "_",
    "plus": "+#",
    "ellipsis": "…—.",
    "power": "²³",
    "handle": "@＠",
    "topic": "#＃",
    "brackets": "()[]{}（）［］｛｝【】〔〕〖〗《》〈〉“”「」『』",
}
# These patterns look ahead at their last character, so that the next match can start with it.
_LOOKING_AHEAD = ("hyphen", "apostrophe", "dotted", "ampersand", "underscore")
# Where English hides a word boundary among letters: do|n't, can|not, gon|na, that|s.
_CLITIC = (
    r"(?<=[a-z])(?=n['’]t\b)|\b(?:can(?=not\b)|(?:gon|wan)(?=na\b)|(?:got|out)(?=ta\b)"
    r"|(?:do|does|did|ca|wo|is|was|are|were|have|has|ai|[cw]ould|should)(?=nt\b)"
    r"|i(?=(?:m|ve)\b)|(?:it|that|what|there|let)(?=s\b)|(?:you|they)(?=re\b))"
)
# The full-width comma and colon stay as they are, since they end a URL.
_NARROW = str.maketrans(
    "．／－＠＿＆＋＃％＇’‐‑ｈｔｐｓｗ",
    "./-@_&+#%''--htpsw",
)
# One search spares most short texts all the patterns. A comma or colon counts only among digits.
_MAY_MATCH = re.compile(r"[-./@+%‰‱'&_#…—．／－＠＿＆＋＃％＇’‐‑]|\d[,，:：·]\d")
_MAY_MATCH_WHOLE = re.compile(f"[{re.escape(''.join(map(_CLUES.__getitem__, _ON_WHOLE_TEXT)))}]")


class Spans(NamedTuple):
    start: Ints
    end: Ints

    def inside(self) -> Ints:
        """The offsets of all the characters but the first of each span."""
        return ranges(self.start + 1, self.end - self.start - 1)


def find_patterns(
    text: Text, kind: Ints, continues: Bools, names: Container[str]
) -> dict[str, Spans]:
    """The matches of those of the patterns named that have any."""
    if not _MAY_MATCH.search(text.string) or not len(places := _candidates(kind)):
        return {}
    codes = np.where(kind[places] >= CONNECTOR, text.codes[places], ord(" "))
    # To `re` a combining accent is no letter, but é must match the same in either spelling.
    codes[continues[places] & (kind[places] == LETTER)] = ord("é")
    string = from_code_points(codes).translate(_NARROW)
    found = {}
    for name in _worth_trying(PATTERNS, names, string):
        matches = re.finditer(PATTERNS[name], string, re.IGNORECASE)
        edges = np.fromiter(chain.from_iterable(map(re.Match.span, matches)), np.int64)
        if len(edges):
            start, end = places[edges[::2]], places[edges[1::2] - 1] + 1
            if name in _LOOKING_AHEAD:
                end += kind[end] > CONNECTOR
            found[name] = Spans(start, end)
    return found


def find_in_whole_text(text: Text, names: Container[str]) -> dict[str, Spans]:
    """The matches of those of the closed and open patterns named that have any."""
    found: dict[str, Spans] = {}
    if not _MAY_MATCH_WHOLE.search(text.string):
        return found
    for name in _worth_trying(_ON_WHOLE_TEXT, names, text.string):
        if spans := list(map(re.Match.span, re.finditer(_ON_WHOLE_TEXT[name], text.string))):
            found[name] = Spans(*np.array(spans, np.int64).T)
    return found


def _worth_trying(patterns: Iterable[str], names: Container[str], string: str) -> list[str]:
    has = string.__contains__
    return [name for name in patterns if any(map(has, _CLUES[name])) and name in names]


def _candidates(kind: Ints) -> Ints:
    """The runs of letters, digits and connectors that a pattern could match, each with the
    character after it. In Chinese that is a hundredth of the text."""
    narrow = kind >= CONNECTOR
    (pairs,) = (narrow[:-1] & narrow[1:]).nonzero()
    joins = (kind[pairs] == CONNECTOR) | (kind[pairs + 1] == CONNECTOR)
    if not np.count_nonzero(joins):
        return pairs[:0]
    first = np.flatnonzero(np.diff(pairs, prepend=-2) > 1)
    wanted = np.logical_or.reduceat(joins, first)
    return ranges(pairs[first][wanted], run_lengths(first, len(pairs))[wanted] + 2)


def find_clitics(text: Text) -> Ints:
    """The offsets at which an English clitic may begin."""
    return np.fromiter(map(re.Match.end, re.finditer(_CLITIC, text.string, re.I)), np.int64)
