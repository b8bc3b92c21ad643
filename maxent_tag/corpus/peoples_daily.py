"""The markup that the People's Daily corpus adds to word/TAG text, and its removal."""

import re

_LINE_ID = re.compile(r"\s*[0-9]{8}-[0-9]{2}-[0-9]{3}-[0-9]{3}/m(?!\S)")
_PINYIN = re.compile(r"(?<=[^\x00-\x7f])\{[a-zü:1-5]+\}(?=/)")
_TAG = "[A-Za-z][A-Za-z0-9_]{0,15}"
_TOUCHING_GROUPS = re.compile(rf"(/{_TAG}\]/?{_TAG})(?=\[[^/\s])")
_GROUP_ENDS = re.compile(rf"(/{_TAG})((?:\]/?{_TAG}){{1,9}})$")


def plain_items(line: str) -> list[str]:
    """The items of a line without its id, pinyin and groups: [市/n 馆/n]nt gives 市/n and 馆/n."""
    if line_id := _LINE_ID.match(line):
        line = line[line_id.end() :]
    if "{" in line:
        line = _PINYIN.sub("", line)
    if "]" not in line:
        return line.split()
    items = _TOUCHING_GROUPS.sub(r"\1 ", line).split()
    # A bracket is markup only once its group closes. Until then it may be part of a word.
    unclosed: list[int] = []
    for place, item in enumerate(items):
        ends = _GROUP_ENDS.search(item) if "]" in item else None
        if ends:
            items[place] = item = item[: ends.end(1)]
        if item[0] == "[":
            unclosed += [place] * _spare_brackets(item.rpartition("/")[0])
        for _ in range(min(ends[2].count("]"), len(unclosed)) if ends else 0):
            opener = unclosed.pop()
            items[opener] = items[opener][1:]
    return items


def _spare_brackets(word: str) -> int:
    """How many groups a word could open: one for [市 and for [[, none for [ and for [7]号."""
    leading = len(word) - len(word.lstrip("["))
    return min(leading, len(word) - 1, word.count("[") - word[:-1].count("]"))
