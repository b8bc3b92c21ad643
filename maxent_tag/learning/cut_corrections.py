"""Adapting the cutter: weights for the strings around the gaps that it gets wrong."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from maxent_tag.arrays import Bools, Floats, Ints, Keys, ranges
from maxent_tag.core.blocks import Factors, LabelBlock
from maxent_tag.core.softmax import softmax
from maxent_tag.core.trainer import Trainer, Tuning
from maxent_tag.corpus.batch import Batch
from maxent_tag.features.alphabet import REACH, padded_places, string_hashes
from maxent_tag.features.gaps import WEIGHTS
from maxent_tag.features.string_table import ROW_BYTES, StringTable
from maxent_tag.layers.cutter import STEPS_A_NAT, Cutter
from maxent_tag.learning.cutter import free_gaps, in_runs, quantised

_TUNING = Tuning(l2=0.01, iterations=100, tolerance=1e-4, passes=30, rate=1.5, gap=1e-3)
# A fit may spoil gaps that were right. Their weights are set free in the next.
_FITS = 4
# In nats: a taught gap is learnt with a margin, and any other only holds the weights in place.
_MARGIN, _EASE = 2, 4
_STARTS, _LENGTHS, _COLUMNS = np.array(WEIGHTS).T
_IS_ACROSS = (_STARTS < 0) & (_STARTS + _LENGTHS > 0)
# The σ of a weight's prior, as a share of 1/√l2, is the product of those that hold for it.
# So a correction goes mostly to the strings of the corrected words themselves, which carry it
# to other sentences, and hardly to strings that sentences of every kind have.
_CHARACTER, _KNOWN, _BESIDE, _WITH_CONTEXT = 0.1, 0.8, 0.15, 0.2


@dataclass
class _Block(LabelBlock):
    """Rows that already have a score for the second label."""

    given: Floats | float = 0.0

    def errors(self, weights: Floats) -> tuple[float, list[Factors]]:
        scores = self.contexts @ weights
        scores[:, 1] += self.given
        error, log_z = softmax(scores)
        right = np.arange(len(scores)), self.gold
        error[right] -= 1
        return float((log_z - scores[right]).sum(dtype=np.float64)), [Factors(self.contexts, error)]


def corrected(start: Cutter, words: Batch, rules: Sequence[str], trainer: Trainer) -> Cutter:
    """The cutter, having learnt the cuts of these words."""
    text = words.text
    gaps, is_cut = free_gaps(words, rules)
    scores = start.scores(text)[gaps]
    wrong = (scores > 0) != is_cut
    if not wrong.any():
        return start
    places = padded_places(text)[gaps][:, None] + REACH + _STARTS
    hashes = string_hashes(start.alphabet.symbols(text.string))[_LENGTHS - 1, places]
    # A feature is a string and a column of its row.
    keys, first, features = np.unique(
        hashes + _COLUMNS.astype(np.uint64), return_index=True, return_inverse=True
    )
    features = features.reshape(hashes.shape)
    taught, leeway = np.zeros(len(gaps), bool), np.zeros(len(keys), np.float32)
    for _ in range(_FITS):
        taught |= _of_same_words(words, gaps, wrong)
        np.maximum.at(leeway, features[taught], _leeway(start, words, gaps[taught], hashes[taught]))
        given = scores / STEPS_A_NAT + np.where(is_cut, 1, -1) * np.where(taught, -_MARGIN, _EASE)
        weights = _fitted(features, leeway, given, is_cut, trainer)
        wrong = (scores + weights[features].sum(axis=1) > 0) != is_cut
        if not (wrong & ~taught).any():
            break
    (moved,) = weights.nonzero()
    strings, columns = hashes.take(first[moved]), _COLUMNS[first[moved] % len(WEIGHTS)]
    return replace(start, corrections=_added(start.corrections, strings, columns, weights[moved]))


def _leeway(start: Cutter, words: Batch, gaps: Ints, hashes: Keys) -> Floats:
    """(gaps, weights) the σ of each one's prior."""
    low = gaps[:, None] + _STARTS
    high = low + _LENGTHS
    first, last = (words.start.searchsorted(at, "right") - 1 for at in (low, high - 1))
    is_whole = (low == words.start[first]) & (high == words.end[last]) & (last - first < 2)
    is_part = (first == last) & (high <= words.end[last])
    touches = (_STARTS == 0) | (_STARTS + _LENGTHS == 0)
    return (
        np.where(_LENGTHS == 1, _CHARACTER, np.where(start.strings(hashes) != 0, _KNOWN, 1))
        * np.where(_IS_ACROSS | (is_whole & touches & (_LENGTHS > 1)), 1, _BESIDE)
        * np.where(is_whole | is_part, 1, _WITH_CONTEXT)
    ).astype(np.float32)


def _of_same_words(words: Batch, gaps: Ints, marked: Bools) -> Bools:
    """The marked gaps, and the others of any word that has one inside it.

    Those are right here, but a word that is new to the model may be cut otherwise elsewhere.
    """
    word = words.start.searchsorted(gaps[marked], "right") - 1
    word = word[words.start[word] < gaps[marked]]
    inside = ranges(words.start[word] + 1, words.end[word] - words.start[word] - 1)
    return marked | np.isin(gaps, inside)


def _fitted(features: Ints, leeway: Floats, given: Floats, is_cut: Bools, trainer: Trainer) -> Ints:
    """Each feature's weight in steps. Fitting λ/σ with values of σ gives each its own prior."""
    is_free = leeway > 0
    rows = np.flatnonzero(is_free[features].any(axis=1))
    column = is_free.cumsum() - 1

    def block(items: Ints) -> _Block:
        own = rows[items]
        is_on = is_free[features[own]]
        found, pointers = features[own][is_on], np.append(0, is_on.sum(axis=1).cumsum())
        contexts = csr_array((leeway[found], column[found], pointers), (len(own), column[-1] + 1))
        return _Block(contexts, is_cut[own].astype(np.intp), given=given[own])

    mean = np.zeros((column[-1] + 1, 2), np.float32)
    both = trainer.fit("words", in_runs(len(rows), block), mean, _TUNING).weights
    return quantised((both[:, 1] - both[:, 0])[column] * leeway)


def _added(old: StringTable | None, strings: Keys, columns: Ints, weights: Ints) -> StringTable:
    kept, kept_rows = old.entries() if old else (strings[:0], np.zeros((0, ROW_BYTES), np.int8))
    hashes, which = np.unique(np.concatenate([kept, strings]), return_inverse=True)
    rows = np.zeros((len(hashes), ROW_BYTES), np.int16)
    rows[which[: len(kept)]] = kept_rows
    rows[which[len(kept) :], columns] += weights
    return StringTable.build(hashes, rows.clip(-127, 127).astype(np.int8), exact=True)
