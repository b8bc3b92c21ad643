"""Marked lines: 他/主 喜欢/谓 { 喝/谓 茶/宾 }宾 。"""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np

from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.files import FilePath, line_error, quoted
from maxent_tag.corpus.phrases import CLAUSE_ROLES, PHRASE_ROLES, Spans
from maxent_tag.corpus.sentence import (
    LEVELS,
    NO_CLAUSE,
    PIVOT,
    ROLE_NAMES,
    WITHIN,
    NumberedLines,
    Sentence,
)

_MARKS = dict(zip(PHRASE_ROLES, "无主谓宾状补兼", strict=True))
_PIVOTS = dict.fromkeys(("兼", "兼语", "兼語", PIVOT), PIVOT)
_ROLES = ROLE_NAMES | _PIVOTS | {name[0]: role for name, role in ROLE_NAMES.items() if name > "z"}
del _ROLES["其"]
_ROLE = f"({'|'.join(_ROLES)})"
_PHRASE, _CLOSING = re.compile(f"(.+)[/／]{_ROLE}"), re.compile(f"[}}｝]{_ROLE}")
_OPENING = ("{", "｛")
_STUCK = re.compile("[/／][主谓宾状补兼]|^[{｛].|.[}｝][主谓宾]$")
_EXAMPLE = "as in 他/主 喜欢/谓 { 喝/谓 茶/宾 }宾 。"


class MarkError(ValueError):
    """The cause and the cure."""


def parse(lines: NumberedLines, path: FilePath) -> list[Sentence]:
    """Each phrase as one word. The sentence itself, and a tab, may come before the marks."""
    sentences = []
    for number, line in lines:
        *others, marked = [cell for cell in line.split("\t") if cell.strip()]
        try:
            if marked.strip() not in ("?", "？"):
                sentences.append(_sentence(marked, others[-1] if others else None, number))
        except MarkError as error:
            raise line_error(path, number, str(error)) from None
    marks = (label for one in sentences for label in (one.phrases or [[]])[0])
    if sentences and all(label == "none" for label in marks):
        raise line_error(path, sentences[0].line, f"no phrase has a role. Mark them {_EXAMPLE}")
    return sentences


def _sentence(marked: str, text: str | None, line: int) -> Sentence:
    phrases, levels = read(marked)
    if text is None or "".join(text.split()) != "".join(phrases):
        if text and _STUCK.search(text):
            raise MarkError("the marks have a tab in them. Put spaces between the phrases.")
        if stuck := next(filter(_STUCK.search, phrases), None):
            cure = (
                "Add spaces, or if that is its text, put the sentence and a tab before the marks."
            )
            raise MarkError(f"{quoted(stuck)} has a mark inside it. {cure}")
        return Sentence(phrases, [""] * len(phrases), line=line, is_cut=False, phrases=levels)
    letters = [at for at, letter in enumerate(text) if not letter.isspace()]
    spans = [
        (letters[low], letters[high - 1] + 1)
        for low, high in pairwise(accumulate(map(len, phrases), initial=0))
    ]
    spaces = [*(text[one[1] : other[0]] for one, other in pairwise(spans)), ""]
    words = [text[start:end] for start, end in spans]
    return Sentence(words, spaces, line=line, is_cut=False, phrases=levels)


def read(marked: str) -> tuple[list[str], list[list[str]]]:
    """The phrases that hold no others, and their labels on each level."""
    phrases: list[str] = []
    levels: list[list[str]] = [[] for _ in LEVELS]
    opened: list[int] = []
    for item in marked.split():
        if item in _OPENING:
            opened.append(len(phrases))
            if len(opened) == len(LEVELS):
                cause = f"braces nest over {len(LEVELS) - 1} deep"
                raise MarkError(f"{cause}. Mark the innermost clause as one phrase.")
        elif closing := _CLOSING.fullmatch(item):
            if not opened or opened[-1] == len(phrases):
                raise MarkError(f"{item} closes no clause. Open one with {{, {_EXAMPLE}")
            if (role := _ROLES[closing[1]]) not in CLAUSE_ROLES[1:]:
                raise MarkError(
                    f"a clause cannot be {closing[1]}. Close it with }}主, }}谓 or }}宾."
                )
            level, first = levels[len(opened)], opened.pop()
            level[first:] = [role, *[WITHIN] * (len(phrases) - first - 1)]
        else:
            text, mark = found.groups() if (found := _PHRASE.fullmatch(item)) else (item, "none")
            if _ROLES[mark] not in PHRASE_ROLES:
                raise MarkError(f"{quoted(item)} is an attribute. Join it to the noun's phrase.")
            phrases.append(text)
            for depth, level in enumerate(levels):
                level.append(NO_CLAUSE if depth else _ROLES[mark])
    if opened:
        raise MarkError(f"a brace is not closed. End its clause with }} and a role, {_EXAMPLE}")
    return phrases, levels


def over_words(marked: str, words: Sequence[str]) -> list[list[str]] | None:
    """The labels of the words on each level, or None if one crosses the edge of a phrase."""
    phrases, levels = read(marked)
    letters = ["".join(word.split()) for word in words]
    if "".join(phrases) != "".join(letters):
        raise MarkError("the constituents do not spell the words. Mend that comment, or delete it.")
    opens = {at: n for n, at in enumerate(accumulate(map(len, phrases[:-1]), initial=0))}
    found: list[list[str]] = [[] for _ in LEVELS]
    for start in accumulate(map(len, letters[:-1]), initial=0):
        phrase = opens.pop(start, None)
        for level, own in zip(levels, found, strict=True):
            goes_on = NO_CLAUSE if own[-1:] == [NO_CLAUSE] else WITHIN
            own.append(goes_on if phrase is None else level[phrase])
    return None if opens else found


def write(batch: Batch, levels: Sequence[Spans], *, pivots: bool = False) -> Iterator[str]:
    """Each sentence's marks. pivots: mark them 兼, and not 宾."""
    first, last, role = levels[0]
    marks = _MARKS | {"none": "", PIVOT: "兼" if pivots else "宾"}
    texts = (
        "".join(text.split()) for text in batch.text.slices(batch.start[first], batch.end[last])
    )
    items = list(map(_item, texts, map(marks.__getitem__, role.strings())))
    for clauses in levels[:0:-1]:
        edges = first.searchsorted(clauses.first).tolist(), last.searchsorted(clauses.last).tolist()
        for low, high, name in zip(*edges, clauses.role.strings(), strict=True):
            items[low] = f"{{ {items[low]}"
            items[high] += f" }}{marks[name]}"
    bounds = np.append(first.searchsorted(batch.first), len(first)).tolist()
    return (" ".join(items[low:high]) for low, high in pairwise(bounds))


def _item(text: str, mark: str) -> str:
    if not mark and (text in _OPENING or _PHRASE.fullmatch(text) or _CLOSING.fullmatch(text)):
        mark = _MARKS["none"]
    return f"{text}/{mark}" if mark else text
