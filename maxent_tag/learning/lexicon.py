"""Building the lexicon from a word list and the corpus."""

from collections import Counter

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints, Keys, ranges
from maxent_tag.corpus.batch import Labels
from maxent_tag.corpus.text import laid_out
from maxent_tag.features.folding import Folding
from maxent_tag.features.index import KeyIndex, short_keys
from maxent_tag.features.lexicon import (
    ALWAYS,
    LONGEST_MATCH,
    MOSTLY,
    NEVER,
    NO_TAG,
    OFTEN,
    ONCE,
    RANKS,
    RARELY,
    SOMETIMES,
    STYLED_CODES,
    UNSEEN,
    Lexicon,
)
from maxent_tag.features.names import PROPER_TAGS
from maxent_tag.learning.gold import FOLDS, Gold
from maxent_tag.learning.groups import word_groups
from maxent_tag.pretokenizer.word_lists import WordList

_RANK_STARTS = [int(name.rstrip("+")) for name in RANKS[1:]]
# Tags are stored in a byte.
_MOST_TAGS = 255
# A second tag counts from this share of a word's uses.
_RIVAL_SHARE = 0.04


def build_lexicon(gold: Gold, listed: WordList, headwords: WordList, folding: Folding) -> Lexicon:
    """Row 0 is of the whole corpus, and row k + 1 leaves out fold k."""
    batch = gold.batch
    words = short_keys(gold.folded.text.hashes(batch.start, batch.end))
    distinct, examples, counts = np.unique(words, return_index=True, return_counts=True)
    listed_keys, ranks, listed_tags, tags = _commonest_first(listed, folding)
    headword_keys, _, headword_tags, kinds = _commonest_first(headwords, folding)
    order = np.argsort(-counts, kind="stable")
    own = distinct[order]
    index = KeyIndex(_without_repeats(own, listed_keys, headword_keys))

    # Where spellings fold together, the commonest is written last.
    rank, tag, headword = np.zeros((3, index.size + 1), np.uint8)
    entries = index.rows(listed_keys[::-1])
    rank[entries], tag[entries] = ranks[::-1], tags[::-1]
    headword[index.rows(headword_keys[::-1])] = kinds[::-1]

    # The corpus's words come first in the index, and only they need these counts.
    entries, fold = index.rows(words).astype(np.intp), gold.fold.repeat(batch.lengths)
    as_word = _by_fold(entries, fold, index.size + 1)
    habit = _habits(as_word, np.maximum(_occurrences(gold, index), as_word))
    usual, rival = np.zeros((2, *habit.shape), np.uint8)
    corpus_tags: tuple[str, ...] = (NO_TAG,)
    if batch.pos:
        tagged = np.flatnonzero(batch.pos.ids >= 0)
        pos = batch.pos.take(tagged)
        corpus_tags = _commonest(pos.strings())
        pairs = entries[tagged] * len(corpus_tags) + pos.ids_in(corpus_tags).clip(0)
        _fill_usual_tags(usual, rival, pairs, fold[tagged], len(corpus_tags))
    style = _styles(gold, examples)
    columns = rank, tag, habit, usual, rival, style
    groups = _named(word_groups(batch, entries, as_word), gold, examples[order])
    return Lexicon(index, listed_tags, corpus_tags, *columns, headword_tags, headword, *groups)


def _named(groups: Ints, gold: Gold, examples: Ints) -> tuple[tuple[str, ...], Ints]:
    """Each group is named for its commonest word. examples: a word for each entry."""
    batch, leaders = gold.batch, examples[np.unique(groups, return_index=True)[1][1:]]
    names = gold.folded.text.slices(batch.start[leaders], batch.end[leaders])
    return (NO_TAG, *(f"like {name}" for name in names)), groups


def _commonest_first(
    listed: WordList, folding: Folding
) -> tuple[Keys, Ints, tuple[str, ...], Ints]:
    """Each entry's key and rank, the names of the tags, and each entry's tag."""
    text, start, end = laid_out(listed.words)
    order = np.argsort(-np.array(listed.frequencies), kind="stable")
    keys = short_keys(folding(text).text.hashes(start, end))
    ranks, names = (
        np.searchsorted(_RANK_STARTS, listed.frequencies, "right"),
        _commonest(listed.tags),
    )
    tags = Labels.from_strings(listed.tags).ids_in(names).clip(0)
    return keys[order], ranks[order], names, tags[order]


def _without_repeats(*parts: Keys) -> Keys:
    keys = np.concatenate(parts)
    return keys[np.sort(np.unique(keys, return_index=True)[1])]


def _commonest(tags: list[str]) -> tuple[str, ...]:
    counts = Counter(tag for tag in tags if tag not in ("", NO_TAG))
    return (NO_TAG, *(tag for tag, _ in counts.most_common(_MOST_TAGS)))


def _styles(gold: Gold, words: Ints) -> Ints:
    """Each character's style in these words. It is what tells a new name from a run of words."""
    batch = gold.batch
    sizes = (batch.end - batch.start)[words]
    codes = gold.folded.text.codes[ranges(batch.start[words], sizes)].clip(max=STYLED_CODES - 1)
    place, size = ranges(0 * sizes, sizes), sizes.repeat(sizes)
    is_name = batch.pos.among(*PROPER_TAGS)[words].repeat(sizes) if batch.pos else False

    def count(marked: Bools) -> Floats:
        return np.bincount(codes, marked, STYLED_CODES)

    names = count(is_name & (size > 2)) / (count(size > 0) + 1)
    first, last = count((place == 0) & (size > 1)), count((place == size - 1) & (size > 1))
    leading = (first + 0.5) / (first + last + 1)
    style = np.digitize(names, [0.1, 0.25, 0.5]) + 4 * np.digitize(leading, [0.3, 0.7])
    return style.astype(np.uint8)


def _by_fold(items: Ints, fold: Ints, size: int) -> Ints:
    """(folds + 1, size) how often each item occurs."""
    counts = np.bincount((fold + 1) * size + items, minlength=(FOLDS + 1) * size).reshape(-1, size)
    return (counts.sum(axis=0) - counts).astype(np.int32)


def _occurrences(gold: Gold, index: KeyIndex) -> Ints:
    """(folds + 1, entries + 1) how often each short string is in the text, as a word or not."""
    batch, text = gold.batch, gold.folded.text
    sizes = batch.end - batch.start
    start, fold = ranges(batch.start, sizes), gold.fold.repeat(batch.lengths).repeat(sizes)
    found, folds = [], []
    for size in range(1, LONGEST_MATCH + 1):
        rows = index.rows(short_keys(text.hashes(start, (start + size).clip(max=len(text.codes)))))
        found.append(rows[rows < index.size])
        folds.append(fold[rows < index.size])
    return _by_fold(np.concatenate(found), np.concatenate(folds), index.size + 1)


def _habits(as_word: Ints, occurrences: Ints) -> Ints:
    share = as_word / np.maximum(occurrences, 1, dtype=np.float32)
    cases = {
        UNSEEN: occurrences == 0,
        NEVER: as_word == 0,
        ONCE: occurrences == 1,
        RARELY: share < 0.15,
        SOMETIMES: share < 0.45,
        OFTEN: share < 0.75,
        MOSTLY: share < 0.97,
    }
    return np.select(list(cases.values()), list(cases), ALWAYS).astype(np.uint8)


def _fill_usual_tags(usual: Ints, rival: Ints, pairs: Ints, fold: Ints, tags: int) -> None:
    """pairs: entry · tags + tag, for each word."""
    distinct, pair = np.unique(pairs, return_inverse=True)
    entry, tag = np.divmod(distinct, tags)
    for row, counts in enumerate(_by_fold(pair, fold, len(distinct))):
        (common,) = (counts > _RIVAL_SHARE * np.bincount(entry, counts)[entry]).nonzero()
        order = common[np.lexsort((-counts[common], entry[common]))]
        place = np.arange(len(order)) - entry[order].searchsorted(entry[order])
        for column, chosen in ((usual, order[place == 0]), (rival, order[place == 1])):
            column[row, entry[chosen]] = tag[chosen]
