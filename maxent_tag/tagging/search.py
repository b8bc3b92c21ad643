"""Terms for a search index: each word, after the other terms that a query for it could be."""

import re
from collections.abc import Iterator
from itertools import chain

import numpy as np

from maxent_tag.arrays import Bools, Ints, ranges, run_starts
from maxent_tag.corpus.batch import Batch
from maxent_tag.features.folding import HAN, NUMERAL, PUNCTUATION, Folded
from maxent_tag.features.lexicon import SOMETIMES, Lexicon
from maxent_tag.tagging.pipeline import Pipeline

# A lone character matches too much to be a term. The upper bound keeps the work linear.
_SHORTEST, _LONGEST = 2, 8
# A cut depends on little but its neighbours, so longer queries come out as the text or these do.
_QUERY_WORDS = 4
_WORDS_AT_ONCE = 10_000
_DATE_PART = re.compile(
    r"[\d〇零一二两三四五六七八九十]{1,4}(?:年代|月份|[年月日号號时時点點分秒])"
)


def search_terms(words: Batch, pipeline: Pipeline) -> Batch:
    """The words without their answers, and among them the other terms. So these spans overlap."""
    if not len(words):
        return words.bare()
    model, folded = pipeline.model, pipeline.model.folding(words.text)
    (long,) = (words.end - words.start > _SHORTEST).nonzero()
    dates = _dates(words)
    found = [_listed(words.start[long], words.end[long], folded, model.lexicon), dates]
    if model.cutter:
        options = pipeline.scheme, pipeline.split_sentences
        asking = Pipeline(model, ["words"], *options, pipeline.dictionary)
        for spans in chain(_queries(words, folded), [dates]):
            found.append(_cut_alone(words, spans, asking))
        if pipeline.dictionary:  # Without it, so that the user's long terms come apart too.
            spans = np.stack([words.start[long], words.end[long]])
            parts = _cut_alone(words, spans, Pipeline(model, ["words"], *options))
            found.append(parts[:, parts[1] - parts[0] >= _SHORTEST])
    start, end = np.hstack([*found, np.stack([words.start, words.end])])
    word: Ints = np.asarray(words.start.searchsorted(start, "right")) - 1
    is_word = (start == words.start[word]) & (end == words.end[word])
    order = np.lexsort((start, end - start, is_word, word))
    order = order[(np.diff(start[order], prepend=-1) != 0) | (np.diff(end[order], prepend=-1) != 0)]
    lengths = np.bincount(words.sentence[word[order]])
    return words.bare().changed(lengths=lengths, start=start[order], end=end[order])


def _queries(words: Batch, folded: Folded) -> Iterator[Ints]:
    """(2, spans) each short run of words with no mark or space in it, some at a time."""
    plain = (folded.kinds[words.start] != PUNCTUATION) | (words.end - words.start > 1)
    goes_on = np.roll(words.touches_previous & plain, -1)
    (firsts,) = plain.nonzero()
    for low in range(0, len(firsts), _WORDS_AT_ONCE):
        yield _runs(words.start, words.end, firsts[low : low + _WORDS_AT_ONCE], goes_on)


def _runs(start: Ints, end: Ints, first: Ints, goes_on: Bools) -> Ints:
    """(2, spans) from each of the `first` items, over as many more as follow on."""
    found = []
    for more in range(_QUERY_WORDS):
        found.append(np.stack([start[first], end[first + more]]))
        first = first[goes_on[first + more]]
    return np.hstack(found)


def _cut_alone(words: Batch, spans: Ints, pipeline: Pipeline) -> Ints:
    """(2, spans) the new words that these spans have, when each is cut with nothing around it."""
    start, end = spans[:, spans[1] - spans[0] > 1]
    if not len(start):
        return spans[:, :0]
    _, one, same = np.unique(words.text.hashes(start, end), return_index=True, return_inverse=True)
    cut = pipeline.text(words.text.slices(start[one], end[one]))
    line = cut.line[cut.sentence]
    counts = np.bincount(line, minlength=len(one))
    parts = ranges(run_starts(counts)[same], counts[same])
    shift = start.repeat(counts[same]) - cut.line_start[line[parts]]
    start, end = cut.start[parts] + shift, cut.end[parts] + shift
    word = words.start.searchsorted(start, "right") - 1
    return np.stack([start, end])[:, (start != words.start[word]) | (end != words.end[word])]


def _dates(words: Batch) -> Ints:
    """(2, spans) the parts of each date or time and their runs: 2031年, 6月, 6月18日."""
    spans = [part.span() for part in _DATE_PART.finditer(words.text.string)]
    start, end = np.array(spans, np.int64).reshape(-1, 2).T
    word = words.start.searchsorted(start, "right") - 1
    goes_on = np.append(start[1:] == end[:-1], False)
    is_edge = (start == words.start[word]) | np.roll(goes_on, 1)[: len(start)]
    return _runs(start, end, np.flatnonzero(is_edge & (end <= words.end[word])), goes_on)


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
