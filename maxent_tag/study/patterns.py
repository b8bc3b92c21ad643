"""Patterns such as 把 */NOUN ... 了: words in a row, each as word/POS/role, and gaps."""

import fnmatch
import glob
import re
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from maxent_tag.arrays import Bools, Ints, lazy, numbered, ranges
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.files import quoted
from maxent_tag.corpus.sentence import ROLE_NAMES, ROLES
from maxent_tag.corpus.text import Text, from_code_points, hash_strings
from maxent_tag.errors import SettingError
from maxent_tag.study.passages import Passage, check_tags
from maxent_tag.study.word_classes import tagged_as

_CHARACTER = re.compile(r"\\[\\/／*＊|｜.…]|.")
_SIGNS = {"／": "/", "＊": "*", "｜": "|"}
_LABEL = re.compile(r"[^|,，]+")
# At either end of the pattern, dots are text.
_GAP = re.compile(r"(?<=[^\\.…\s])\s*(?:\.{3,}|…+)\s*(?=[^.…\s])")
_END_OF_LATIN = 0x250


class _Words:
    """The words of a batch, as patterns look at them."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch

    @lazy
    def _closed_up(self) -> tuple[Text, Ints, Ints]:
        """The text with no spaces, the edges of the words in it, and the stretch of each word."""
        batch, sizes = self.batch, self.batch.end - self.batch.start
        codes = batch.text.codes
        in_latin = (codes[batch.start] < _END_OF_LATIN) & (
            codes[np.roll(batch.end, 1) - 1] < _END_OF_LATIN
        )
        parted = (batch.position == 0) | (in_latin & ~batch.touches_previous)  # a part, apart
        text = Text(from_code_points(codes[ranges(batch.start, sizes)]))
        return text, np.append(0, sizes.cumsum()), parted.cumsum()

    def spelling(self, string: str) -> tuple[Ints, Ints]:
        """The first and last word of each run that spells the string."""
        text, edges, stretch = self._closed_up
        (first,) = (text.codes[edges[:-1]] == ord(string[0])).nonzero()
        after = edges.searchsorted(edges[first] + len(string)).clip(max=len(edges) - 1)
        fits = text.hashes(edges[first], edges[after]) == hash_strings([string])
        fits &= stretch[first] == stretch[after - 1]
        return first[fits], after[fits] - 1


class _Slot(NamedTuple):
    """texts: plain ones, which may be several words. shape: that of one word.

    With neither, or with no tags or roles, anything will do. after_gap: any words may precede.
    """

    texts: tuple[str, ...]
    shape: re.Pattern[str] | None
    tags: tuple[str, ...]
    roles: tuple[str, ...]
    after_gap: bool

    @classmethod
    def parse(cls, item: str, after_gap: bool) -> Self:
        is_sign = _SIGNS.get(item, item) in ("/", "|")
        pieces = ["\\" + item] if is_sign else [_SIGNS.get(c, c) for c in _CHARACTER.findall(item)]
        if len(parts := _split(pieces, "/")) > 3:
            cure = r"Write word/POS/role, with \/ for a slash in the word."
            raise SettingError(f"{quoted(item)} has more than three parts. {cure}")
        word, *labels = (part if set(part) != {"*"} else [] for part in [*parts, [], []][:3])
        tags, roles = (tuple(_LABEL.findall("".join(part))) for part in labels)
        for role in roles:
            if role not in ROLE_NAMES:
                raise SettingError(f"{quoted(role)} is not a role. Choose from {', '.join(ROLES)}.")
        texts, shapes = [], []
        for choice in _split(word, "|") if word else []:
            if not choice:
                cure = r"Write a word on each side of it, or \| for the sign itself."
                raise SettingError(f"{quoted(item)} has a | with no word beside it. {cure}")
            if tags or roles or "*" in choice:
                # fnmatch's expressions never backtrack without end, however many stars there are.
                shape = "".join("*" if piece == "*" else glob.escape(piece[-1]) for piece in choice)
                shapes.append(fnmatch.translate(shape))
            else:
                texts.append("".join(piece[-1] for piece in choice))
        either = re.compile("|".join(shapes)) if shapes else None
        return cls((*texts,), either, tags, tuple(ROLE_NAMES[r] for r in roles), after_gap)

    def spans(self, words: _Words) -> list[tuple[Ints, Ints]]:
        found, batch = list(map(words.spelling, self.texts)), words.batch
        if self.texts and not self.shape:
            return found
        fits: Bools = np.ones(len(batch), bool)
        for labels, wanted in ((batch.pos, self.tags), (batch.role, self.roles)):
            if wanted:
                assert labels
                fits &= tagged_as(labels, wanted)
        if self.shape:
            (chosen,) = fits.nonzero()
            distinct, ids = numbered(batch.text.slices(batch.start[chosen], batch.end[chosen]))
            matches = list(map(bool, map(self.shape.match, distinct)))
            fits[chosen] = np.array(matches, bool)[ids]
        return [*found, (np.flatnonzero(fits),) * 2]


def _split(pieces: list[str], sign: str) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for piece in pieces:
        if piece == sign:
            parts.append([])
        else:
            parts[-1].append(piece)
    return parts


@dataclass(frozen=True)
class Pattern:
    slots: tuple[_Slot, ...]

    @classmethod
    def parse(cls, text: str) -> Self:
        if not text.split():
            raise SettingError("the pattern is empty. Give a word, such as 学习 or 学习/NOUN.")
        return cls(
            tuple(
                _Slot.parse(item, after_gap=part > 0 and place == 0)
                for part, items in enumerate(_GAP.split(text))
                for place, item in enumerate(items.split())
            )
        )

    @property
    def layers(self) -> list[str]:
        """Those whose answers it looks at."""
        tags, roles = any(s.tags for s in self.slots), any(s.roles for s in self.slots)
        return ["pos"] * tags + ["role"] * roles

    def matches(self, passage: Passage) -> tuple[Ints, Ints]:
        """The first and last word of the shortest match from each word. None leaves its sentence.

        The slots are taken from the last. stop[w] is where the rest of the pattern can end at the
        soonest, if it starts at word w; a gap lets it start at any later word too.
        """
        batch, words = passage.batch, _Words(passage.batch)
        if not len(batch):
            return batch.start, batch.start
        check_tags((tag for slot in self.slots for tag in slot.tags), passage.tags)
        never = len(batch)
        stop = np.arange(len(batch) + 1) - 1
        for slot in reversed(self.slots):
            rest, stop = stop, np.full(len(batch) + 1, never)
            for first, last in slot.spans(words):
                stop[first] = np.minimum(stop[first], rest[last + 1])
            if slot.after_gap:
                stop = np.minimum.accumulate(stop[::-1])[::-1]
        (first,) = (stop[:-1] <= np.arange(len(batch)) + batch.remaining).nonzero()
        return first, stop[first]
