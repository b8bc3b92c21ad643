"""Frequency lists, and the items that tell one corpus from another."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from maxent_tag.arrays import Bools, Ints, numbered
from maxent_tag.corpus.names import names_in
from maxent_tag.errors import DataError, SettingError
from maxent_tag.grammar.lists import chinese_name
from maxent_tag.study import opinions
from maxent_tag.study.association import log_likelihood, log_ratio
from maxent_tag.study.corpora import Corpus
from maxent_tag.study.lists import StopWords
from maxent_tag.study.passages import DECIMALS, Passage, Row, check_tags
from maxent_tag.study.word_classes import is_punctuation, tagged_as

UNITS = ("word", "pos", "name", "opinion")
FREQUENCY_KEYS = ("item", "count", "per_million", "texts")
KEYNESS_KEYS = ("item", "count", "other_count", "log_likelihood", "log_ratio")
OPINION_KEYS = ("aspect", "opinion")
LONGEST_NGRAM = 10

# An opinion is its aspect and what is said of that.
Item: TypeAlias = str | tuple[str, str]


@dataclass(frozen=True)
class Query:
    """What to count. tags: only words with these parts of speech, or names of these types.

    aliases: the name that each of some others is counted as. group_by: "file", or a field.
    """

    by: str = "word"
    tags: Sequence[str] = ()
    ngram: int = 1
    stop: StopWords = field(default_factory=StopWords)
    aliases: Mapping[str, str] = field(default_factory=dict)
    group_by: str | None = None
    chinese: bool = False

    def __post_init__(self) -> None:
        if self.by not in UNITS:
            raise SettingError(f"cannot count by {self.by!r}. Choose from {', '.join(UNITS)}.")
        if not 1 <= self.ngram <= LONGEST_NGRAM:
            raise SettingError(f"ngram must be from 1 to {LONGEST_NGRAM}, not {self.ngram}.")
        if self.ngram > 1 and self.by in ("name", "opinion"):
            raise SettingError(f"--ngram is for words and tags. Drop it, or --by {self.by}.")
        if self.tags and self.by == "opinion":
            raise SettingError("--pos is not for opinions. Drop it, or --by opinion.")


@dataclass
class Tally:
    """texts: how many lines or records have each item. words: all but punctuation."""

    counts: Counter[Item] = field(default_factory=Counter)
    texts: Counter[Item] = field(default_factory=Counter)
    words: int = 0

    def add(self, other: "Tally") -> None:
        self.counts.update(other.counts)
        self.texts.update(other.texts)
        self.words += other.words


def tallies(corpus: Corpus, query: Query) -> dict[Any, Tally]:
    """One for each group, in order of appearance. Without groups, the key is None."""
    tagged = ("pos",) if query.by == "pos" or query.tags else ()
    needs = {"name": ("names",), "opinion": opinions.LAYERS}.get(query.by, tagged)
    # Their tags tell % from punctuation.
    pipeline = corpus.reader.pipeline
    likes = ["pos"] * ((pipeline.scheme or pipeline.model.scheme) == "school")
    shorter = corpus.short_forms if query.by == "name" else {}
    names = {name: query.aliases.get(short, short) for name, short in shorter.items()}
    totals: dict[Any, Tally] = {} if query.group_by else {None: Tally()}

    def add(found: dict[Any, Tally]) -> None:
        for group, tally in found.items():
            totals.setdefault(group, Tally()).add(tally)

    corpus.study(partial(_tallies, query, names | dict(query.aliases)), add, needs, likes)
    return totals


def _tallies(query: Query, names: Mapping[str, str], passage: Passage) -> dict[Any, Tally]:
    batch = passage.batch
    if not len(batch):
        return {}
    counted = ~is_punctuation(batch)
    find = {"name": _names, "opinion": _opinions}.get(query.by, _ngrams)
    first, strings = find(query, names, passage, counted)
    items, ids = numbered(strings)
    groups, group = passage.groups(query.group_by)
    line = batch.line[batch.sentence]
    sizes = np.bincount(group[line[counted]], minlength=len(groups)).tolist()
    found = [Tally(words=size) for size in sizes]
    cells, cell, counts = np.unique(
        group[line[first]] * len(items) + ids, return_inverse=True, return_counts=True
    )
    texts = np.bincount(np.unique(cell * len(group) + line[first]) // len(group))
    columns = *np.divmod(cells, max(len(items), 1)), counts, texts
    for number, item, count, lines in zip(*(column.tolist() for column in columns), strict=True):
        found[number].counts[items[item]], found[number].texts[items[item]] = count, lines
    return dict(zip(groups, found, strict=True))


def _ngrams(
    query: Query, names: Mapping[str, str], passage: Passage, counted: Bools
) -> tuple[Ints, Sequence[Item]]:
    """No run holds or skips a word that is not counted."""
    batch, size = passage.batch, query.ngram
    counted = counted & ~query.stop.stops(batch)
    if query.tags:
        assert batch.pos
        check_tags(query.tags, passage.tags)
        counted &= tagged_as(batch.pos, query.tags)
    (first,) = (counted & (batch.remaining >= size - 1)).nonzero()
    for step in range(1, size):
        first = first[counted[first + step]]
    if query.by == "pos":
        assert batch.pos
        tags = batch.pos
        units = (
            tags.renamed([*map(chinese_name, tags.names)]) if query.chinese else tags
        ).strings()
    else:
        units = _renamed(batch.words(), names)
    columns = [np.array(units, object)[first + step].tolist() for step in range(size)]
    return first, columns[0] if size == 1 else list(map(" ".join, zip(*columns, strict=True)))


def _names(
    query: Query, names: Mapping[str, str], passage: Passage, counted: Bools
) -> tuple[Ints, Sequence[Item]]:
    batch = passage.batch
    first, last, kinds = names_in(batch)
    written = batch.text.slices(batch.start[first], batch.end[last])
    strings = _renamed(written, names)
    kept = (
        (counted[first] | (last > first)) & ~query.stop.among(written) & ~query.stop.among(strings)
    )
    if query.tags:
        check_tags(query.tags, {*kinds.names} - {""} if passage.tags else None)
        kept &= tagged_as(kinds, query.tags)
    return first[kept], np.array(strings, object)[kept].tolist()


def _opinions(
    query: Query, names: Mapping[str, str], passage: Passage, _counted: Bools
) -> tuple[Ints, Sequence[Item]]:
    """A stop word is no aspect. In an opinion it stays, since 不 and 太 are in every list."""
    found = list(opinions.opinions(passage.batch))
    stops = query.stop.among([one.aspect for one in found])
    found = [one for one, stop in zip(found, stops, strict=True) if not stop]
    items = [(names.get(aspect, aspect), opinion) for _, aspect, opinion in found]
    return np.array([one.word for one in found], np.int64), items


def _renamed(strings: list[str], names: Mapping[str, str]) -> list[str]:
    return list(map(names.get, strings, strings)) if names else strings


def _row(keys: Sequence[str], item: Item, *figures: float) -> Row:
    if isinstance(item, str):
        return dict(zip(keys, (item, *figures), strict=True))
    whole = (" " if item[0][-1].isascii() and item[1][0].isascii() else "").join(item)
    return dict(zip((*keys, *OPINION_KEYS), (whole, *figures, *item), strict=True))


def frequencies(found: Tally, top: int | None) -> list[Row]:
    """The commonest first."""
    counts, scale = found.counts, 1e6 / max(found.words, 1)
    return [
        _row(FREQUENCY_KEYS, item, n := counts[item], round(n * scale, DECIMALS), found.texts[item])
        for item in sorted(counts, key=lambda item: (-counts[item], item))[:top]
    ]


def keyness(found: Tally, other: Tally, top: int | None) -> list[Row]:
    """From the items most typical of the first corpus to those most typical of the other."""
    if not (found.words and other.words):
        which = "the corpus to compare against" if found.words else "the input"
        raise DataError(f"{which} has no words. Name a corpus that has.")
    items = sorted(found.counts.keys() | other.counts.keys())
    here, there = (np.array([side.counts[item] for item in items], int) for side in (found, other))
    table = here, there, found.words, other.words
    figures = log_likelihood(*table), log_ratio(*table)
    columns = here.tolist(), there.tolist(), *((f.round(DECIMALS) + 0.0).tolist() for f in figures)
    rows = sorted(zip(items, *columns, strict=True), key=lambda row: -row[3])
    return [_row(KEYNESS_KEYS, *row) for row in rows[:top]]
