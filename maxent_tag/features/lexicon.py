"""What a model knows of a string: from a word list, and from the corpus that it was trained on."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from maxent_tag.archive import Dump, Section, nested
from maxent_tag.arrays import Ints, Keys
from maxent_tag.features.index import KeyIndex, short_keys

LONGEST_MATCH = 5
RANKS = ("unlisted", "1+", "5+", "20+", "100+", "500+", "3000+", "20000+")
# How often the corpus has the string as a word, out of the times that it has it at all.
HABITS = ("unseen", "never", "rarely", "sometimes", "often", "once", "mostly", "always")
UNSEEN, NEVER, RARELY, SOMETIMES, OFTEN, ONCE, MOSTLY, ALWAYS = range(len(HABITS))
NO_TAG = "none"
# A character's style is how often its words are long names, plus 4 · its usual place in them.
NAME_SHARES = ("few names", "some names", "many names", "mostly names")
STYLES = tuple(f"{at}, {share}" for at in ("last", "any", "first") for share in NAME_SHARES)
STYLED_CODES = 1 << 16
# The corpus's words are the first entries, commonest first. So many of them count as common.
COMMON_WORDS = 500


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Folded strings. Each array has a last entry, zero, for all other strings.

    rank: (entries + 1,) the listed frequency, into RANKS.
    tag: (entries + 1,) the listed tag, into `listed_tags`.
    headword: (entries + 1,) the tag that a dictionary of whole words gives, into `headword_tags`.
    habit: (folds + 1, entries + 1) into HABITS.
    usual, rival: (folds + 1, entries + 1) the two commonest corpus tags, into `corpus_tags`.
    group: (familiar words + 1,) the words that are used alike, into `group_names`.
    style: (STYLED_CODES,) by code point, into STYLES. The last serves all higher ones.

    A saved lexicon has one row. In training each further row leaves out a fold of the corpus,
    and a sentence sees the row without itself: so the layers learn what to do with new words.
    """

    index: KeyIndex
    listed_tags: tuple[str, ...]
    corpus_tags: tuple[str, ...]
    rank: Ints
    tag: Ints
    habit: Ints
    usual: Ints
    rival: Ints
    style: Ints
    headword_tags: tuple[str, ...]
    headword: Ints
    group_names: tuple[str, ...]
    group: Ints

    def entries(self, hashes: Keys) -> Ints:
        return self.entries_of(short_keys(hashes))

    def entries_of(self, keys: Keys) -> Ints:
        return np.minimum(self.index.rows(keys), self.index.size).astype(np.intp)

    def dump(self) -> Dump:
        fields, arrays = nested(
            {"index": self.index.dump()}, listed_tags=self.listed_tags, corpus_tags=self.corpus_tags
        )
        whole = {name: getattr(self, name)[:1] for name in ("habit", "usual", "rival")}
        if self.headword.any():
            fields["headword_tags"], arrays["headword"] = self.headword_tags, self.headword
        if self.group.any():
            fields["group_names"], arrays["group"] = self.group_names, self.group
        return Dump(
            fields, arrays | {"rank": self.rank, "tag": self.tag, "style": self.style} | whole
        )

    @classmethod
    def restore(cls, section: Section) -> Self:
        index = KeyIndex.restore(section.part("index"))
        listed, corpus = section.strings("listed_tags"), section.strings("corpus_tags")

        def column(name: str, names: tuple[str, ...], *shape: int | None) -> Ints:
            values = section.array(name, np.uint8, *shape)
            section.require(values.size and values.max() < len(names), name)
            return values

        entries = index.size + 1
        headword_tags: tuple[str, ...] = (NO_TAG,)
        headword = np.zeros(entries, np.uint8)
        if "headword_tags" in section.fields:
            headword_tags = section.strings("headword_tags")
            headword = column("headword", headword_tags, entries)
        group_names: tuple[str, ...] = (NO_TAG,)
        group = np.zeros(1, np.uint8)
        if "group_names" in section.fields:
            group_names = section.strings("group_names")
            group = column("group", group_names, None)
        return cls(
            index,
            listed,
            corpus,
            column("rank", RANKS, entries),
            column("tag", listed, entries),
            column("habit", HABITS, 1, entries),
            column("usual", corpus, 1, entries),
            column("rival", corpus, 1, entries),
            column("style", STYLES, STYLED_CODES),
            headword_tags,
            headword,
            group_names,
            group,
        )
