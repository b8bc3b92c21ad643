"""What a tag means in any tag set, and which words are punctuation, negators and the like."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from maxent_tag.arrays import Bools, numbered
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.sentence import SCHOOL_TAGS
from maxent_tag.corpus.text import CharacterTable
from maxent_tag.grammar.lists import chinese_name, simplified

# The tags of Peking University and jieba, and those of the Penn treebanks.
_OTHER_TAG_SETS = {
    "PROPN": "n[rstz].*|NR|NNPS?",
    "NOUN": "n.?|Ng|[va]n|j|NNS?",
    "VERB": "vi?|VV|VB.?",
    "ADJ": "[abz]|VA|JJ.?",
    "X": "eng|FW",
    "PUNCT": "w.*|PU",
}
_OWN_TAG = re.compile(r"[A-Za-z_]{4,}|[^\x00-\x7f]+")
_NEGATOR = re.compile(
    "[并毫绝决从尚永很也都还]?(?:[不没未无非勿莫]|别(?=再|$))"
    "(?:[有是再曾能会可得必用够太很大算法予需须要该应甚]|怎么|那么|能够|可以)?|难以|不如|[谈算说称]不上"
    "|(?i:not?|n['’]t|never)"
)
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


def is_standard(tag: str) -> bool:
    """Whether it is a part of speech. The tags of treebanks are short, and a user's are words."""
    return _universal(tag.partition(":")[0]) in SCHOOL_TAGS or not _OWN_TAG.fullmatch(tag)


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


@cache
def word_list(name: str) -> frozenset[str]:
    """One of those in data/words.txt."""
    text = (Path(__file__).parent / "data/words.txt").read_text(encoding="utf-8")
    return frozenset(re.sub("#.*", "", text).partition(f"[{name}]")[2].partition("[")[0].split())


class Spelling:
    """Tests on the words of a batch, which see them in simplified characters and lower case."""

    def __init__(self, batch: Batch) -> None:
        words, self._ids = numbered(simplified(batch).words())
        pairs = {ord(pair[0]): pair[1] for pair in word_list("traditional")}
        self._words = [word.lower().translate(pairs) for word in words]

    def passing(self, test: Callable[[str], object]) -> Bools:
        return np.array([bool(test(word)) for word in self._words], bool)[self._ids]

    def listed(self, name: str) -> Bools:
        return self.passing(word_list(name).__contains__)

    def negators(self) -> Bools:
        """Those that deny what follows and say nothing else: 不, 没有, 并非, 不太."""
        return self.passing(_NEGATOR.fullmatch)
