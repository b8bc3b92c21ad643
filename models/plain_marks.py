"""Marks that are read off the trees of generated sentences, where those are plain enough.

The teacher misses passives with 让 and nouns as predicates, which the patterns have by design. And
short sentences teach a phrase to survive a noun that is tagged as a verb, or the reverse.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from constructions import constructions

from maxent_tag.arrays import Ints
from maxent_tag.corpus.batch import Batch
from maxent_tag.phrases.constituents import constituents

_LONGEST_PATTERN, _SHORT, _EVERY = 16, 7, 3
_ENDINGS = {
    "subject": "主",
    "predicate": "谓",
    "object": "宾",
    "adverbial": "状",
    "complement": "补",
}


def plain_marks(corpus: Batch, texts: Sequence[str], taught: Mapping[int, str]) -> dict[int, str]:
    """By line, those that are to join or replace the teacher's. texts: the corpus's lines."""
    assert corpus.relation
    patterns = {sentence.text() for sentence in constructions()}
    has_tree = np.minimum.reduceat(corpus.relation.ids, corpus.first) >= 0
    is_passive = np.logical_or.reduceat(corpus.relation.among("aux:pass"), corpus.first)
    is_pattern = np.array([texts[line] in patterns for line in corpus.line.tolist()])
    passives, found = set(corpus.line[is_passive].tolist()), {}
    (chosen,) = (has_tree & is_pattern & (corpus.lengths <= _LONGEST_PATTERN)).nonzero()
    for line, marks in _flat_marks(corpus, chosen):
        if line in taught and (line in passives or marks.count("主 ") > taught[line].count("主 ")):
            found[line] = marks
    (chosen,) = (has_tree & ~is_pattern & (corpus.lengths <= _SHORT)).nonzero()
    for line, marks in _flat_marks(corpus, chosen[::_EVERY]):
        is_clause = marks.count("/主") == marks.count("/谓") == 1 and marks.endswith(" 。")
        if is_clause and line not in taught:
            found[line] = marks
    return found


def _flat_marks(corpus: Batch, sentences: Ints) -> Iterator[tuple[int, str]]:
    """Those with one word in each predicate, and no verb in a longer phrase, hold no clause."""
    batch = corpus.select(sentences)
    assert batch.pos and batch.role
    first, last, role, *_ = constituents(batch)
    verbal = batch.pos.among("VERB") & ~batch.role.among("none")
    has_verb = np.logical_or.reduceat(verbal, first)
    is_nested = (last > first) & (has_verb | role.among("predicate", "none"))
    is_nested |= ~role.among("none", *_ENDINGS)
    texts = batch.text.slices(batch.start[first], batch.end[last])
    items = [
        "".join(text.split()) + (f"/{_ENDINGS[name]}" if name in _ENDINGS else "")
        for text, name in zip(texts, role.strings(), strict=True)
    ]
    bounds = [*first.searchsorted(batch.first).tolist(), len(first)]
    for line, low, high in zip(batch.line.tolist(), bounds, bounds[1:], strict=False):
        if not is_nested[low:high].any() and not {*"{}/"} & {*"".join(texts[low:high])}:
            yield line, " ".join(items[low:high])
