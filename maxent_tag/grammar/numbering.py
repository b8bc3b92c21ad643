"""The number that opens an article or an item of a list. It is no part of the clause."""

import re

import numpy as np

from maxent_tag.arrays import Bools
from maxent_tag.grammar.masks import Words

_NUMBER = "[0-9０-９一二三四五六七八九十百千零〇]"
_ARTICLE = rf"第\s*{_NUMBER}{{1,8}}\s*[条章节款项编](?:之{_NUMBER})?"
_NUMBERING = re.compile(
    rf"""{_ARTICLE}(?=\s)
    | {_ARTICLE}[:：、]
    | 第{_NUMBER}{{1,8}}条(?![的中规所对和、至第])(?=[^，]{{2,30}}(?:应当|不得|必须|有权))
    | [(（]?\s*{_NUMBER}{{1,3}}\s*[)）][、.．]?
    | {_NUMBER}{{1,3}}[、.．](?!{_NUMBER}[^般些切定律旦是要])  # not 三、四个人 or 1.5米
    | [0-9]{{1,2}}(?:\.[0-9]{{1,2}}){{1,3}}(?=\s[^\W\d]{{4}})
    | [①-⒛㈠-㈩]""",
    re.VERBOSE,
)


def numbering(words: Words) -> Bools:
    """Which words make up a 第四条, （一）, 二、 or 3. that has a sentence after it."""
    batch, found = words.batch, np.zeros(len(words.batch), bool)
    opening = batch.text.codes.take(batch.start.take(batch.first))
    likely = words.lists.initials("numbering").take(opening, mode="clip")
    for sentence in likely.nonzero()[0].tolist():
        first = int(batch.first[sentence])
        ends = batch.end[first : first + batch.lengths[sentence]]
        if match := _NUMBERING.match(batch.text.string, batch.start[first], ends[-1]):
            count = int(ends.searchsorted(match.end(), "right"))
            found[first : first + count] = count < len(ends)
    return found
