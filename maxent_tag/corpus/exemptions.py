"""Words that an adapted model keeps from a rule, which would undo its user's corrections."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from maxent_tag.archive import Dump, Section
from maxent_tag.arrays import Bools, Ints, Keys, lazy
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.text import hash_strings

# A kind of rule, a word, the model's label for it, and its neighbouring characters or ANYWHERE.
# The kind is "shape" (tags by shape) or, in format 2 alone, the converter's "cut", "pos" or "role".
Exemption = tuple[str, str, str, str]
ANYWHERE = ""


@dataclass(frozen=True)
class Exemptions:
    """The model's own answer stands for these. An entry never gives an answer by itself."""

    entries: frozenset[Exemption] = frozenset()

    @lazy
    def _hashes(self) -> Keys:
        return hash_strings([word for _, word, _, _ in self.entries])

    def covers(self, kind: str, words: Batch, among: Bools, labels: Labels | None = None) -> Bools:
        """Which of these words are exempt from a kind of rule."""
        found = among & np.isin(words.word_hashes, self._hashes, kind="sort")
        found[found] = [
            entry in self.entries or (*entry[:3], ANYWHERE) in self.entries
            for entry in entries_of(kind, words, np.flatnonzero(found), labels)
        ]
        return found

    def dump(self) -> Dump:
        text = "".join(f"{field}\n" for entry in sorted(self.entries) for field in entry)
        return Dump({}, {"entries": np.frombuffer(text.encode(), np.uint8)})

    @classmethod
    def restore(cls, section: Section) -> Self:
        stored = section.array("entries", np.uint8, None).tobytes()
        fields = stored.decode(errors="replace").split("\n")[:-1]
        section.require(len(fields) % 4 == 0, "entries")
        return cls(frozenset(zip(*(fields[place::4] for place in range(4)), strict=True)))


def entries_of(kind: str, words: Batch, places: Ints, labels: Labels | None) -> Iterable[Exemption]:
    """The narrowest entry for each of some words. A space stands for the edge of the sentence."""
    codes, edge = words.text.codes, ord(" ")
    before = np.where(words.position[places] > 0, codes[words.end[places - 1] - 1], edge)
    following = words.start.take(places + 1, mode="clip")
    after = np.where(words.remaining[places] > 0, codes[following], edge)
    texts = words.text.slices(words.start[places], words.end[places])
    names = labels.take(places).strings() if labels else [""] * len(places)
    for text, name, left, right in zip(texts, names, before.tolist(), after.tolist(), strict=True):
        yield kind, text.replace("\n", " "), name, chr(left) + chr(right)
