"""Terms for a search index: each word, after the shorter words inside it."""

import numpy as np

from maxent_tag.arrays import Ints, ranges
from maxent_tag.corpus.batch import Batch
from maxent_tag.features.folding import HAN, NUMERAL, Folded
from maxent_tag.features.lexicon import SOMETIMES, Lexicon
from maxent_tag.grammar.exemptions import holding
from maxent_tag.tagging.pipeline import Pipeline

# A lone character matches too much to be a term. The upper bound keeps the work linear.
_SHORTEST, _LONGEST = 2, 8


def search_terms(words: Batch, pipeline: Pipeline) -> Batch:
    """The words without their answers, and among them their parts. So these spans overlap."""
    (long,) = (words.end - words.start > _SHORTEST).nonzero()
    if not len(long):
        return words.bare()
    model = pipeline.model
    listed = _listed(words.start[long], words.end[long], model.folding(words.text), model.lexicon)
    found = [np.stack([words.start, words.end]), listed]
    if model.cutter:
        # Without the dictionary, so that the user's long terms come apart too.
        plain = Pipeline(model, ["words"], "ud", pipeline.split_sentences)
        parts = plain.text(words.text.string.split("\n"))
        found.append(np.stack([parts.start, parts.end])[:, parts.end - parts.start >= _SHORTEST])
    start, end = np.concatenate(found, axis=1)
    word = holding(words, start)
    order = np.lexsort((start, end - start, word))
    order = order[(word[order] >= 0) & (end[order] <= words.end[word[order]])]
    order = order[(np.diff(start[order], prepend=-1) != 0) | (np.diff(end[order], prepend=-1) != 0)]
    lengths = np.bincount(words.sentence[word[order]])
    return words.bare().changed(lengths=lengths, start=start[order], end=end[order])


def _listed(start: Ints, end: Ints, folded: Folded, lexicon: Lexicon) -> Ints:
    """(2, spans) the lexicon's Chinese words inside these spans. Its `at` is no part of `water`."""
    others = np.append(0, ((folded.kinds != HAN) & (folded.kinds != NUMERAL)).cumsum())
    plain = np.append(0, (folded.kinds == HAN).cumsum())
    low, stop = ranges(start, end - start), end.repeat(end - start)
    found = []
    for length in range(_SHORTEST, _LONGEST + 1):
        fits = (low + length <= stop) & (others.take(low + length, mode="clip") == others[low])
        low, stop = low[fits], stop[fits]
        entry = lexicon.entries(folded.text.hashes(low, low + length))
        in_a_list = (lexicon.rank[entry] > 0) | (lexicon.headword[entry] > 0)
        is_word = in_a_list | (lexicon.habit[0, entry] >= SOMETIMES)
        chosen = low[is_word & (plain[low + length] > plain[low])]  # 九四 is no part of 一九四九年.
        found.append(np.stack([chosen, chosen + length]))
        if not len(low):
            break
    return np.concatenate(found, axis=1)
