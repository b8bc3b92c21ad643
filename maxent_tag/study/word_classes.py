"""What a tag means, whichever tag set and language it is in, and which words are punctuation."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from maxent_tag.arrays import Bools
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.sentence import SCHOOL_TAGS
from maxent_tag.corpus.text import CharacterTable
from maxent_tag.grammar.lists import chinese_name

# The tags of Peking University and jieba, and those of the Penn treebanks.
_OTHER_TAG_SETS = {
    "PROPN": "n[rstz].*|NR|NNPS?",
    "NOUN": "n.?|Ng|[va]n|j|NNS?",
    "VERB": "vi?|VV|VB.?",
    "ADJ": "[abz]|VA|JJ.?",
    "X": "eng|FW",
    "PUNCT": "w.*|PU",
}
_MARK, _OTHER = 1, 2
_CHARACTERS = CharacterTable(
    lambda character: (
        _MARK if unicodedata.category(character)[0] == "P" or character in "~～`" else _OTHER
    ),
    np.uint8,
)


@lru_cache(maxsize=1024)
def _universal(tag: str) -> str:
    for name in SCHOOL_TAGS:
        if tag in (name, chinese_name(name)):
            return name
    return next((name for name, tags in _OTHER_TAG_SETS.items() if re.fullmatch(tags, tag)), tag)


def universal(tags: Labels) -> Labels:
    """NOUN for 名词, n and NN. A tag that is not known stays."""
    return tags.renamed(list(map(_universal, tags.names)))


def spellings(tags: Iterable[str]) -> set[str]:
    """The same for any two ways to write a tag: NOUN, noun and 名词."""
    return {chinese_name(tag.upper()) for tag in tags}


def tagged_as(tags: Labels, wanted: Iterable[str]) -> Bools:
    chosen = spellings(wanted)
    return tags.among(*(name for name in tags.names if spellings([name]) <= chosen))


def is_punctuation(batch: Batch) -> Bools:
    """(words,) those tagged so, and those made of marks alone unless they are tagged as symbols."""
    others = np.append(0, (_CHARACTERS(batch.text) == _OTHER).cumsum())
    marks = others[batch.end] == others[batch.start]
    if not batch.pos:
        return marks
    tags = universal(batch.pos)
    return tags.among("PUNCT") | (marks & ~tags.among("SYM"))
