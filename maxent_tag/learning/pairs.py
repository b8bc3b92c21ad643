"""Counting the corpus's pairs of head and dependent."""

import numpy as np

from maxent_tag.arrays import Ints
from maxent_tag.features.pairs import COUNTS, REFUSALS, Pairs, check_bits, pair_keys, table_bits
from maxent_tag.features.tags import TagFrame
from maxent_tag.layers.candidates import Candidates
from maxent_tag.learning.gold import FOLDS, Gold

# Shorter sentences are often cut from longer ones, and would vouch for them from another fold.
_SHORTEST = 9


def count_pairs(gold: Gold, tags: TagFrame, offered: Candidates) -> Pairs:
    """With a row for each fold that leaves it out. offered: held-out heads of the first pass."""
    batch = gold.batch
    assert batch.head is not None and batch.relation
    fold = gold.fold.repeat(batch.lengths)
    counted = (batch.relation.ids >= 0) & (batch.lengths >= _SHORTEST).repeat(batch.lengths)
    (words,) = counted.nonzero()
    right = pair_keys(tags, words, batch.head[words])
    (rows,) = (counted[offered.words] & (offered.heads != batch.head[offered.words])).nonzero()
    wrong = pair_keys(tags, offered.words[rows], offered.heads[rows])

    distinct, counts = np.unique(right, return_counts=True)
    bits = table_bits(len(distinct))
    # Where several want one entry, the commonest is written last.
    distinct, owner = distinct[counts.argsort(kind="stable")], np.zeros(1 << bits, np.uint32)
    owner[distinct >> 32 - bits] = distinct

    def by_fold(keys: Ints, folds: Ints) -> Ints:
        slots = keys >> 32 - bits
        places = ((folds + 1 << bits) + slots)[owner.take(slots) == keys]
        return np.bincount(places, minlength=FOLDS + 1 << bits).reshape(FOLDS + 1, -1)

    taken, refused = by_fold(right, fold[words]), by_fold(wrong, fold[offered.words[rows]])
    all_taken, all_refused = taken.sum(axis=0), refused.sum(axis=0)
    entries = np.zeros(taken.shape, np.uint16)
    for row, own in enumerate(entries):
        yes, no = all_taken - taken[row], all_refused - refused[row]
        share = np.digitize(no / np.maximum(yes + no, 1), REFUSALS)
        own[:] = (check_bits(owner) | np.digitize(yes, COUNTS) * 4 + share) * (yes > 0)
    return Pairs(entries, fold + 1)
