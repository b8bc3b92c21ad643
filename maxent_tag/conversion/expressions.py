"""Expressions that are one word by their spelling: 三点五, 八点半, 周三, XR20-K7, a run of dots."""

import re
from functools import cache

import numpy as np

from maxent_tag.arrays import Bools
from maxent_tag.conversion.headwords import IDIOM, Runs
from maxent_tag.grammar.masks import Words
from maxent_tag.grammar.tagset import TAG

_DIGIT = "[〇○零一二三四五六七八九]"
_NUMERAL = "[〇○零一二两三四五六七八九十百千万]"
_LATIN = "[A-Za-zＡ-Ｚａ-ｚ]"
_CODE = r"[A-Za-zＡ-Ｚａ-ｚ\d]"
_HOUR = r"(?:[0-2０-２]?\d|二?十[一二三四]?|[零一二两三四五六七八九])"
_TENS = "[二三四五]?十[一二三四五六七八九]?"
_MINUTE = rf"(?:\d\d?|[零〇]?{_DIGIT}|{_TENS})"
_AFTER_HOUR = (
    rf"(?:{_MINUTE}分(?![钟之])(?:{_MINUTE}秒)?|半|[一三]刻|钟|{_TENS}(?![万亿分])|\d\d(?!\d))"
)
_TIME_OF_DAY = "(?:(?<=[上中下]午|[早晚]上|[凌早清]晨|[傍今昨明当]晚|[深半午]夜|[今明]早|夜[里间]))"
# 这一点 and 第三点 are points, and 一点一滴 and 两点一线 are no numbers.
_FRESH = rf"(?<![这那哪第\d])(?<!{_NUMERAL})"
_KINDS = {
    "time": (
        "NOUN",
        rf"{_TIME_OF_DAY}{_HOUR}[点时]{_AFTER_HOUR}?"
        rf"|{_FRESH}(?!{_NUMERAL}+点{_DIGIT}分){_HOUR}(?:点{_AFTER_HOUR}|时{_MINUTE}分(?:{_MINUTE}秒)?)",
    ),
    "decimal": (
        "NUM",
        rf"{_FRESH}(?:[百千]分之)?{_NUMERAL}++点{_DIGIT}++(?![点滴线十刻])(?:[百千]?万亿?|亿)?",
    ),
    "weekday": ("NOUN", "(?:周|星期|礼拜)[一二三四五六日天]"),
    "code": ("X", rf"(?<!{_CODE})(?<!{_CODE}[-－]){_CODE}++(?:[-－]{_CODE}++)+"),
    "dots": ("PUNCT", r"[.．]{2,}|。{2,}|[…⋯]{2,}|[·•・]{2,}"),
}
# Every expression has one of these, and most sentences have none.
_CLUE = r"[点周\-－]|[\d一二三四五六七八九十零]时|星期|礼拜|[.．。…⋯·•・]{2}"


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    either = "|".join(f"(?P<{name}>{pattern})" for name, (_, pattern) in _KINDS.items())
    opening = rf"(?={_NUMERAL}|{_CODE}|[周星礼.．。…⋯·•・])"
    # A code has a letter and a digit, and is no range such as 5-10kg.
    code = rf"(?=.*{_LATIN})(?=.*\d)(?!\d++[-－]\d++[a-zA-Z]*+$)"
    return re.compile(f"{opening}(?:{either})"), re.compile(code), re.compile(_CLUE)


def expression_runs(words: Words, free: Bools, touching: Bools) -> Runs | None:
    """Those that begin and end where words do. A run may be one word, which only needs its tag."""
    batch = words.batch
    pattern, is_code, clue = _patterns()
    if not clue.search(batch.text.string):
        return None
    found = [
        (*match.span(), TAG[_KINDS[str(match.lastgroup)][0]], match.lastgroup == "weekday")
        for match in pattern.finditer(batch.text.string)
        if match.lastgroup != "code" or is_code.match(match[0])
    ]
    if not found:
        return None
    start, end, tag, weekday = np.array(found).T
    first = batch.start.searchsorted(start).clip(max=len(batch) - 1)
    last = batch.end.searchsorted(end).clip(max=len(batch) - 1)
    gaps = (~touching).cumsum()
    fits = (batch.start[first] == start) & (batch.end[last] == end) & (gaps[first] == gaps[last])
    # A weekday in parts may be 每周/一/次, which the rules for dates can tell.
    fits &= np.where(weekday, first == last, ~words.tagged("ADV")[last] | (first == last))
    fits &= (first < last) | (free[first] & (tag != TAG["X"]))
    return Runs(first, last, tag, np.full(len(tag), IDIOM)).take(fits) if fits.any() else None
