"""What kind of character each one is, and which of them form one grapheme cluster."""

import unicodedata
from functools import cache
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Ints, run_starts
from maxent_tag.corpus.text import CharacterTable, Text, from_code_points

# UNSPACED is a letter of a script that has no spaces between words, other than Han.
# CONNECTOR is punctuation that can stand inside a URL, a number or a Latin word.
SPACE, HAN, OTHER, EMOJI, INVISIBLE, UNSPACED, CONNECTOR, LETTER, DIGIT = range(1, 10)
_MAY_CLUSTER = 0x80

_HAN = ((0x3400, 0x4DC0), (0x4E00, 0xA000), (0xF900, 0xFB00), (0x20000, 0x40000))
_UNSPACED_SCRIPTS = ("HIRAGANA", "KATAKANA", "BOPOMOFO", "THAI", "LAO", "KHMER", "MYANMAR", "YI")
_CONNECTORS = "．，：／－＠＿＆＋＃％＇’·‰‱…—‐‑"
_SOFT_HYPHEN = "\xad"
# Letters that join a neighbour in a cluster, as marks do.
_CLUSTERING_LETTERS = "\u0d4e\u0e33\u0eb3\uff9e\uff9f"


class Characters(NamedTuple):
    """kind: (characters,) that of the cluster's base. continues: (characters,) not its first."""

    kind: Ints
    continues: Bools


def characters(text: Text) -> Characters:
    kind = _table()(text)
    continues = np.zeros(len(kind), bool)
    if not kind.tobytes().isascii():
        near = kind >= _MAY_CLUSTER
        kind &= _MAY_CLUSTER - 1
        near[1:] |= near[:-1].copy()
        near[:-1] |= near[1:].copy()
        _mark_clusters(text, np.flatnonzero(near), kind, continues)
    return Characters(kind, continues)


@cache
def _table() -> CharacterTable:
    table = CharacterTable(lambda c: _kind(c) | _MAY_CLUSTER * _may_cluster(c), np.uint8)
    for low, high in _HAN:
        table.entries[low:high] = HAN
    return table


def _kind(character: str) -> int:
    category = unicodedata.category(character)
    # A byte-order mark inside a line is where `cat` joined two files.
    if character.isspace() or character == "\ufeff":
        return SPACE
    if category == "Nd":
        return DIGIT
    if character in "〇々〆":
        return HAN
    if category[0] == "L" or character == _SOFT_HYPHEN:
        script = unicodedata.name(character, "").removeprefix("HALFWIDTH ").replace("-", " ")
        return UNSPACED if script.partition(" ")[0] in _UNSPACED_SCRIPTS else LETTER
    if category in ("Cc", "Cf"):
        return INVISIBLE
    return CONNECTOR if character.isascii() or character in _CONNECTORS else OTHER


def _may_cluster(character: str) -> bool:
    """False for the characters of most texts, which then need no look at their neighbours."""
    code, category = ord(character), unicodedata.category(character)
    return (
        category in ("Mn", "Mc", "Me", "Cf", "Cn")
        or (category == "So" and code >= 0x2190)
        or (code > 0xFFFF and category != "Co")
        or character in _CLUSTERING_LETTERS
        or unicodedata.name(character, "").startswith(("HANGUL CHO", "HANGUL JU", "HANGUL JO"))
    )


def _mark_clusters(text: Text, places: Ints, kind: Ints, continues: Bools) -> None:
    """Correct `kind` and `continues` at `places`, which hold every cluster of the text whole."""
    import regex  # Slow to import, and most texts do without it.

    # Whitespace is a boundary even before a combining mark, as a line end always is.
    codes = np.where(kind[places] == SPACE, ord("\n"), text.codes[places])
    # Flags come first because \X counts back through all those before.
    flag = r"\p{RI}{2}(?![\p{GCB=Extend}\p{GCB=ZWJ}\p{GCB=SpacingMark}])"
    clusters = regex.findall(flag + r"|\X", from_code_points(codes))
    emoji = regex.compile(r"[\p{Extended_Pictographic}\p{RI}\p{Emoji_Modifier}]|.\uFE0F?\u20E3")
    pictures = {cluster for cluster in set(clusters) if emoji.match(cluster)}
    is_emoji = np.fromiter(map(pictures.__contains__, clusters), bool, len(clusters))
    lengths = np.fromiter(map(len, clusters), np.int64, len(clusters))
    first = places[run_starts(lengths)]
    kind[places] = np.where(is_emoji, EMOJI, kind[first]).repeat(lengths)
    continues[places] = True
    continues[first] = False
