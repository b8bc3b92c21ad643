"""Frequency lists, and the items that tell one corpus from another."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from maxent_tag.arrays import Ints, numbered
from maxent_tag.corpus.names import names_in
from maxent_tag.errors import DataError, SettingError
from maxent_tag.grammar.lists import chinese_name
from maxent_tag.study.association import log_likelihood, log_ratio
from maxent_tag.study.passages import Corpus, Passage, Row, check_tags
from maxent_tag.study.word_classes import is_punctuation, tagged_as

UNITS = ("word", "pos", "name")
FREQUENCY_KEYS = ("item", "count", "per_million", "texts")
KEYNESS_KEYS = ("item", "count", "other_count", "log_likelihood", "log_ratio")
DECIMALS = 4


@dataclass
class Tally:
    """texts: how many lines or records have each item. words: all but punctuation."""

    counts: Counter[str] = field(default_factory=Counter)
    texts: Counter[str] = field(default_factory=Counter)
    words: int = 0

    def add(self, other: "Tally") -> None:
        self.counts.update(other.counts)
        self.texts.update(other.texts)
        self.words += other.words


def tally(corpus: Corpus, by: str, tags: Sequence[str], chinese: bool = False) -> Tally:
    """tags: count only words with these parts of speech, or names of these types."""
    if by not in UNITS:
        raise SettingError(f"cannot count by {by!r}. Choose from {', '.join(UNITS)}.")
    needs = ["names"] if by == "name" else ["pos"] if by == "pos" or tags else []
    # The school scheme tags the words in any case, and their tags tell % from punctuation.
    pipeline = corpus.reader.pipeline
    likes = ["pos"] * ((pipeline.scheme or pipeline.model.scheme) == "school")
    total = Tally()
    corpus.study(partial(_tally, by, tags, chinese), total.add, needs, likes)
    return total


def _tally(by: str, tags: Sequence[str], chinese: bool, passage: Passage) -> Tally:
    batch = passage.batch
    if not len(batch):
        return Tally()
    (words,) = (~is_punctuation(batch)).nonzero()
    first, last, kinds = words, words, batch.pos and batch.pos.take(words)
    if by == "name":
        first, last, kinds = names_in(batch)
    if tags:
        assert kinds
        known = passage.tags
        check_tags(tags, {*kinds.names} - {""} if known and by == "name" else known)
        (chosen,) = tagged_as(kinds, tags).nonzero()
        first, last, kinds = first[chosen], last[chosen], kinds.take(chosen)
    if by == "pos":
        assert kinds
        strings = (kinds.renamed([*map(chinese_name, kinds.names)]) if chinese else kinds).strings()
    else:
        strings = batch.text.slices(batch.start[first], batch.end[last])
    items, ids = numbered(strings)
    lines = len(batch.line_start)
    once_a_line = np.unique(ids * lines + batch.line[batch.sentence[first]]) // lines

    def counted(uses: Ints) -> Counter[str]:
        return Counter(dict(zip(items, np.bincount(uses).tolist(), strict=True)))

    return Tally(counted(ids), counted(once_a_line), len(words))


def frequencies(found: Tally) -> list[Row]:
    """The commonest first."""
    counts, scale = found.counts, 1e6 / max(found.words, 1)
    rows = (
        (item, counts[item], round(counts[item] * scale, DECIMALS), found.texts[item])
        for item in sorted(counts, key=lambda item: (-counts[item], item))
    )
    return [dict(zip(FREQUENCY_KEYS, row, strict=True)) for row in rows]


def keyness(found: Tally, other: Tally) -> list[Row]:
    """From the items most typical of the first corpus to those most typical of the other."""
    if not (found.words and other.words):
        which = "the corpus to compare against" if found.words else "the input"
        raise DataError(f"{which} has no words. Name a corpus that has.")
    items = sorted(found.counts.keys() | other.counts.keys())
    here, there = (np.array([side.counts[item] for item in items], int) for side in (found, other))
    table = here, there, found.words, other.words
    figures = log_likelihood(*table), log_ratio(*table)
    columns = here.tolist(), there.tolist(), *((f.round(DECIMALS) + 0.0).tolist() for f in figures)
    rows = [dict(zip(KEYNESS_KEYS, row, strict=True)) for row in zip(items, *columns, strict=True)]
    return sorted(rows, key=lambda row: -row["log_likelihood"])
