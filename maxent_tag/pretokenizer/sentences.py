"""Where sentences end within a line."""

import re
from functools import cache

import numpy as np

from maxent_tag.arrays import Bools, Ints
from maxent_tag.corpus.text import Text, code_points
from maxent_tag.pretokenizer.characters import EMOJI, INVISIBLE

_PLAIN, _STOP, _CRY, _DOT, _STRAIGHT_QUOTE, _CLOSER, _BRACKET, _TITLE_END, _GOES_ON = range(9)
_MARKS = {
    _STOP: "。｡।",
    _CRY: "！？!?‼⁇⁈⁉؟",
    _DOT: ".．",
    _STRAIGHT_QUOTE: "\"'＂",
    _CLOSER: "”’」』﹂﹄〞〟»›｣…～~",
    _BRACKET: "）)】]］〕〗}｝",
    _TITLE_END: "》〉",
    _GOES_ON: "，、；：,;:",
}
_ABBREVIATIONS = (
    "Mr|Mrs|Ms|Dr|Prof|Sr|Jr|St|Mt|Gen|Gov|Sen|Rep|Rev|Col|Lt|Sgt|Capt|No|Fig|Vol|vs|cf|pp"
    "|Jan|Feb|Aug|Sept?|Oct|Nov|Dec"
)
# The text before a dot that ends an abbreviation, an initial or the number of a list item.
_SHORTENED = (
    rf"(?:(?<![A-Za-z0-9'’])(?:{_ABBREVIATIONS}|[A-Z]|[A-Za-z]+\.[A-Za-z])"
    r"|(?:\n|[。；：！？.:;])\s*\d\d?|[\n。；：][一二三四五六七八九十]+)\Z"
)
# The text before a dot that ends a Latin word, and no abbreviation.
_LATIN_WORD = r"[A-Za-zＡ-Ｚａ-ｚ][A-Za-zＡ-Ｚａ-ｚ\d]+(?<!Inc|Ltd|etc)(?<!Co)(?<!Corp)\Z"
_TITLE = r"《[^《》\n]*+》"
_QUOTATION = r'“[^“”\n]*+”|「[^「」\n]*+」|"[^"\n]*+"'
# Anything longer is a speech, or has lost its closing mark.
_LONGEST_ENCLOSED = 80
# After a quotation in mid-clause, these carry the clause on, and these begin another.
_CARRIES_ON, _BEGINS_ANEW = "的就便等之并並和与與或，、", '我你您他她它“「"'
_LOOK_BACK = 12
# Line and page breaks other than LF, as from old Macs, word processors and PDF files.
_BREAKS = "\r\v\f\x85\u2028\u2029"
_MAY_HAVE_SENTENCES = re.compile(f"[{_MARKS[_STOP]}{_MARKS[_CRY]}{_MARKS[_DOT]}{_BREAKS}].")


@cache
def _table() -> Ints:
    table = np.zeros(0x110000, np.uint8)
    for mark, characters in _MARKS.items():
        table[code_points(characters)] = mark
    return table


def may_have_sentences(string: str) -> bool:
    """False if no line is more than one sentence, as most short texts are not."""
    return _MAY_HAVE_SENTENCES.search(string) is not None


def may_end_sentence(text: Text, start: Ints) -> Bools:
    """Which of these atoms are marks that a sentence could end with, other than emoji."""
    marks = _table().take(text.codes.take(start))
    return (marks > _PLAIN) & (marks < _GOES_ON)


def after_breaks(text: Text) -> Ints:
    """The offsets that follow a line or page break, where a sentence ends whatever its marks."""
    found = [mark for mark in _BREAKS if mark in text.string]
    if not found:
        return np.zeros(0, np.intp)
    return np.flatnonzero(np.isin(text.codes, code_points("".join(found)))) + 1


def sentence_starts(text: Text, kind: Ints, start: Ints, end: Ints, opens_line: Bools) -> Ints:
    """The atoms that come after the end of a sentence, with its closing quotes and emoji."""
    marks = _table().take(text.codes)
    marks[(kind == EMOJI) | (kind == INVISIBLE)] = _CLOSER
    marks = marks.take(start)
    atoms = np.flatnonzero((marks > _PLAIN) & (marks < _GOES_ON))
    if not len(atoms) or atoms[0] == len(start) - 1:
        return atoms[:0]
    # A dictionary entry such as .NET only begins like a mark.
    atoms = atoms[(kind[end[atoms] - 1] == kind[start[atoms]])]
    atoms = np.setdiff1d(atoms, _opening_quotes(text, start, atoms, marks, opens_line), True)
    if not len(atoms):
        return atoms
    # A tail is a run of marks, such as ？！”. It ends the sentence or not as a whole.
    first = np.flatnonzero((np.diff(atoms, prepend=-2) > 1) | opens_line[atoms])
    holds = np.bitwise_or.reduceat(1 << marks[atoms].astype(np.int64), first)
    tail_start, after = atoms[first], atoms[np.append(first[1:], len(atoms)) - 1] + 1
    inside = ~np.append(opens_line, True)[after] & ~opens_line[tail_start]
    holds, tail_start, after = holds[inside], tail_start[inside], after[inside]

    def has(mark: int) -> Bools:
        return holds & (1 << mark) > 0

    may_end = marks[after] != _GOES_ON
    ends = may_end & has(_STOP)
    unsure = may_end & ~ends & (has(_CRY) | has(_DOT))
    # 《谁动了我的奶酪？》 and （真的？） stand inside their sentences.
    last = marks[after - 1]
    unsure &= ~has(_CRY) | ((last != _TITLE_END) & (last != _BRACKET))
    places = zip(start[tail_start[unsure]].tolist(), start[after[unsure]].tolist(), strict=True)
    ends[unsure] = [_ends_sentence(text.string, low, high) for low, high in places]
    after = after[ends]
    return after[~_enclosed(text.string, start[after])] if len(after) else after


def _enclosed(string: str, offsets: Ints) -> Bools:
    """Which offsets are inside a title, or in a quotation that stands inside a clause."""
    spans = [(match.start(), match.end() + 1) for match in re.finditer(_TITLE, string)]
    spans += filter(None, map(_in_mid_clause, re.finditer(_QUOTATION, string)))
    inside = np.zeros(len(string) + 1, bool)
    for low, high in spans:
        if high - low <= _LONGEST_ENCLOSED:
            inside[low + 1 : high] = True
    return inside.take(offsets)


def _in_mid_clause(quotation: re.Match[str]) -> tuple[int, int] | None:
    """Its span, with the next character if the clause goes on: 喊了一声“小心！”就冲了过去."""
    string, (low, high) = quotation.string, quotation.span()
    if not "㐀" <= string[low - 1] <= "鿿":
        return None
    last, following = string[high - 2], string[high]
    if following in _CARRIES_ON or (
        last != "。" and following.isalnum() and following not in _BEGINS_ANEW
    ):
        return low, high + 1
    return None if last == "。" else (low, high)


def _opening_quotes(text: Text, start: Ints, atoms: Ints, marks: Ints, opens_line: Bools) -> Ints:
    """The straight quotes that open: those after a space, and the odd ones of their line."""
    quotes = atoms[marks[atoms] == _STRAIGHT_QUOTE]
    if not len(quotes):
        return quotes
    place = start[quotes]
    line = np.flatnonzero(opens_line).searchsorted(quotes, "right")
    group = line * 2 + (text.codes[place] == ord("'"))
    order = group.argsort(kind="stable")
    odd = np.empty(len(quotes), bool)
    odd[order] = (np.arange(len(quotes)) - group[order].searchsorted(group[order])) % 2 == 0
    space_before, space_after = (text.codes[place + step] <= ord(" ") for step in (-1, 1))
    return quotes[np.where(space_before == space_after, odd, space_before)]


def _ends_sentence(string: str, low: int, high: int) -> bool:
    """Whether the tail string[low:high], which has a dot, ! or ? and no 。, ends a sentence."""
    tail, following = string[low:high], string[high]
    if following.islower() and tail.isascii():
        return False
    if following == "的" and tail[-1] in '”」"':  # 发出“救命！”的喊声
        return False
    if not any(cry in tail for cry in _MARKS[_CRY]):
        before = ("\n" * (low < _LOOK_BACK)) + string[max(low - _LOOK_BACK, 0) : low]
        if ".." in tail or (tail[0] in ".．" and re.search(_SHORTENED, before)):
            return False
        if tail[-1].isspace():
            return True
        # With no space, a dot is a full stop only beside Chinese, and not in 用.NET or 3.打开.
        if re.search(_LATIN_WORD, before):
            return following >= "㐀" and following != "的"
        opens = following >= "㐀" or bool(re.match("[A-Z][a-z]", string[high : high + 2]))
        return tail[0] == "." and before[-1] >= "㐀" and opens
    return True
