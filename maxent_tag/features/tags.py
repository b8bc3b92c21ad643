"""Attributes of words once the pos layer has run."""

from functools import lru_cache

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints, Keys, lazy
from maxent_tag.corpus.batch import Labels
from maxent_tag.features.frame import Column, Frame, attribute, capped, link, named
from maxent_tag.features.templates import constant
from maxent_tag.features.words import WordFrame, verbs

# A runner-up is worth naming from this probability on.
_DOUBT = 0.1
_SURENESS = np.array([0.4, 0.55, 0.7, 0.82, 0.9, 0.96, 0.99])
_SURENESS_NAMES = ["under 0.4", *(f"{edge}+" for edge in _SURENESS)]


@lru_cache
def _keys(names: tuple[str, ...]) -> Keys:
    return np.array([constant(name) for name in names], np.uint32)


def labelled(labels: Labels) -> Column:
    """Keyed by name, so that a label keeps its weights whatever other labels a model has."""
    return Column(_keys(labels.names).take(labels.ids), lambda i: labels.names[labels.ids[i]])


def runner_up(best: Labels, others: Floats) -> Labels:
    """The likeliest of the `others` (words, labels), where they had a fair chance."""
    assert best.confidence is not None
    (doubtful,) = (best.confidence <= 1 - _DOUBT).nonzero()
    ids = np.full(len(best.ids), len(best.names))
    ids[doubtful] = others[doubtful].argmax(axis=1)
    return Labels((*best.names, "none"), ids)


def sureness(confidence: Floats | None) -> Column:
    assert confidence is not None
    return named(_SURENESS.searchsorted(confidence), _SURENESS_NAMES)


class TagFrame(Frame):
    """plain: the tags without their refinements.

    others: (words, labels) the probabilities of the tags that were not given.
    """

    def __init__(self, words: WordFrame, tags: Labels, plain: Labels, others: Floats) -> None:
        super().__init__(words.batch, words)
        self.words, self.labels, self.plain = words, tags, plain
        self.rivals = runner_up(tags, others)

    @attribute
    def pos(self) -> Column:
        return labelled(self.labels)

    @attribute
    def other_pos(self) -> Column:
        return labelled(self.rivals)

    @attribute
    def pos_sure(self) -> Column:
        return sureness(self.labels.confidence)

    @lazy
    def is_verb(self) -> Bools:
        return verbs(self.labels.names).take(self.labels.ids)

    @link
    def next_verb(self) -> Ints:
        return self.words.nearest(self.is_verb, forward=True)

    @link
    def previous_verb(self) -> Ints:
        return self.words.nearest(self.is_verb, forward=False)

    @lazy
    def verbs_so_far(self) -> Ints:
        """(words + 1,) verbs before each word in the batch."""
        return _so_far(self.is_verb)

    @lazy
    def marks_so_far(self) -> Ints:
        """The same for verbs + 2⁸ stops + 2¹⁶ 的. Differences within a sentence do not overflow."""
        words = self.words
        return _so_far(self.is_verb + (words.ends_clause << 8) + (words.is_de << 16))

    @attribute
    def verbs_before(self) -> Column:
        """In the word's clause."""
        count, size = self.verbs_so_far, len(self.batch)
        return capped(count[:-1] - count.take(self.words.clause_start[:size]), 2)

    @attribute
    def verbs_after(self) -> Column:
        count, size = self.verbs_so_far, len(self.batch)
        return capped(count.take(self.words.clause_end[:size] + 1) - count[1:], 2)


def _so_far(counts: Ints) -> Ints:
    sums = np.zeros(len(counts) + 1, np.uint32)
    sums[1:] = counts
    return np.add.accumulate(sums, out=sums)
