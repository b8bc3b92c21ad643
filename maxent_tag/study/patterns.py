"""Patterns such as 把 */NOUN */VERB: words in a row, each as word/POS/role."""

import fnmatch
import glob
import re
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from maxent_tag.arrays import Bools, Ints, numbered
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.files import quoted
from maxent_tag.corpus.sentence import ROLE_NAMES, ROLES
from maxent_tag.errors import SettingError
from maxent_tag.study.passages import Passage, check_tags
from maxent_tag.study.word_classes import tagged_as

_CHARACTER = re.compile(r"\\[\\/／*＊]|.")
_ALTERNATIVE = re.compile(r"[^|,，]+")


class _Slot(NamedTuple):
    """What one word must be. None, or no alternatives, allows anything."""

    word: re.Pattern[str] | None
    tags: tuple[str, ...]
    roles: tuple[str, ...]

    @classmethod
    def parse(cls, item: str) -> Self:
        parts: list[list[str]] = [[]]
        for character in _CHARACTER.findall(item) if item not in ("/", "／") else ["\\" + item]:
            if character in ("/", "／"):
                parts.append([])
            else:
                parts[-1].append("*" if character == "＊" else character)
        if len(parts) > 3:
            cure = r"Write word/POS/role, with \/ for a slash in the word."
            raise SettingError(f"{quoted(item)} has more than three parts. {cure}")
        word, *labels = (part if set(part) != {"*"} else [] for part in [*parts, [], []][:3])
        tags, roles = (tuple(_ALTERNATIVE.findall("".join(part))) for part in labels)
        for role in roles:
            if role not in ROLE_NAMES:
                raise SettingError(f"{quoted(role)} is not a role. Choose from {', '.join(ROLES)}.")
        # fnmatch's expressions never backtrack without end, however many stars there are.
        shape = "".join("*" if piece == "*" else glob.escape(piece[-1]) for piece in word)
        spelling = re.compile(fnmatch.translate(shape)) if word else None
        return cls(spelling, tags, tuple(ROLE_NAMES[role] for role in roles))

    def fits(self, batch: Batch, words: list[str], ids: Ints) -> Bools:
        fits = np.ones(len(batch), bool)
        if self.word:
            fits &= np.array([bool(self.word.match(word)) for word in words])[ids]
        for labels, wanted in ((batch.pos, self.tags), (batch.role, self.roles)):
            if wanted:
                assert labels
                fits &= tagged_as(labels, wanted)
        return fits


@dataclass(frozen=True)
class Pattern:
    slots: tuple[_Slot, ...]

    @classmethod
    def parse(cls, text: str) -> Self:
        if not text.split():
            raise SettingError("the pattern is empty. Give a word, such as 学习 or 学习/NOUN.")
        return cls(tuple(map(_Slot.parse, text.split())))

    @property
    def layers(self) -> list[str]:
        """Those whose answers it looks at."""
        tags, roles = any(s.tags for s in self.slots), any(s.roles for s in self.slots)
        return ["pos"] * tags + ["role"] * roles

    def starts(self, passage: Passage) -> Ints:
        """The first word of each match. None leaves its sentence, and they may overlap."""
        batch = passage.batch
        if not len(batch):
            return np.zeros(0, np.int64)
        check_tags((tag for slot in self.slots for tag in slot.tags), passage.tags)
        words, ids = numbered(batch.words())
        (first,) = (batch.remaining >= len(self.slots) - 1).nonzero()
        for step, slot in enumerate(self.slots):
            first = first[slot.fits(batch, words, ids)[first + step]]
        return first
