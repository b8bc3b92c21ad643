"""Words that an adapted model keeps from the rules, which would undo its user's corrections."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from maxent_tag.archive import Dump, Section
from maxent_tag.arrays import Bools, Ints, Keys, lazy
from maxent_tag.corpus.batch import ROOT, Batch, Labels
from maxent_tag.corpus.text import hash_strings
from maxent_tag.grammar.tagset import MEASURE_WORD, plain_pos

# A kind of rule, a word, the model's label for it, and its neighbouring characters or ANYWHERE.
# The kinds: "cut" (joining and splitting), "shape" (tags by shape), "pos" and "role".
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

    def uncut(self, ud: Batch, school: Batch) -> Bools:
        """The words of `ud` that should not have been joined or split to make `school`."""
        spans = regions(ud, school)
        exempt = self.covers("cut", spans, ~alike(spans, ud) | ~alike(spans, school))
        return exempt.take(holding(spans, ud.start))

    def relabelled(self, ud: Batch, school: Batch) -> Batch:
        """`school`, with the model's own tags and roles where they are exempt."""
        for kind, own in own_labels(ud, school).items():
            ruled = getattr(school, kind)
            exempt = self.covers(kind, school, own.ids_in(ruled.names) != ruled.ids, own)
            names = tuple(dict.fromkeys(ruled.names + own.names))
            ids = np.where(exempt, own.ids_in(names), ruled.ids)
            school = school.changed(**{kind: Labels(names, ids, ruled.confidence)})
        return school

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


def own_labels(ud: Batch, school: Batch) -> dict[str, Labels]:
    """The tag and role that each school word would have if no rule changed them."""
    assert ud.pos
    tags = plain_pos(ud.pos.renamed(["CLF" if n == MEASURE_WORD else n for n in ud.pos.names]))
    source = main_parts(ud, school)
    return {kind: own.take(source) for kind, own in (("pos", tags), ("role", ud.role)) if own}


def holding(words: Batch, offsets: Ints) -> Ints:
    """The word at each offset of the text."""
    return words.start.searchsorted(offsets, "right") - 1


def alike(words: Batch, other: Batch) -> Bools:
    """Which words are words of another cutting of the same text too."""
    there = holding(other, words.start)
    return (other.start[there] == words.start) & (other.end[there] == words.end)


def regions(words: Batch, *others: Batch) -> Batch:
    """The shortest spans that are whole words in every cutting, as the words of a batch."""
    opens = np.logical_and.reduce([np.isin(words.start, other.start) for other in others])
    opens[:1] = True
    start, end = words.start[opens], words.end[np.roll(opens, -1)]
    sentences, lengths = np.unique(words.sentence[opens], return_counts=True)
    return words.bare().changed(line=words.line[sentences], lengths=lengths, start=start, end=end)


def main_parts(parts: Batch, wholes: Batch) -> Ints:
    """For each whole word, its last part whose head is outside it, or the word that holds it."""
    main = holding(parts, wholes.end - 1)
    if parts.head is not None:
        whole = holding(wholes, parts.start)
        tops = np.flatnonzero((parts.head == ROOT) | (whole[parts.head] != whole))
        main[whole[tops]] = tops
    return main
