"""Comparing two ways of cutting one text into words."""

import numpy as np

from maxent_tag.arrays import Bools, Ints
from maxent_tag.corpus.batch import ROOT, Batch


def holding(words: Batch, offsets: Ints) -> Ints:
    """The word at each offset of the text."""
    return words.start.searchsorted(offsets, "right") - 1


def cut_further(words: Batch, offsets: Ints) -> Batch:
    """The bare words, cut at each of these offsets that lies inside one."""
    word = holding(words, offsets)
    inside = offsets[(words.start[word] < offsets) & (offsets < words.end[word])]
    start, end = np.union1d(words.start, inside), np.union1d(words.end, inside)
    lengths = np.diff(start.searchsorted(words.start[words.first]), append=len(start))
    return words.bare().changed(lengths=lengths, start=start, end=end)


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
