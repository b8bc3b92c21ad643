"""The keywords of each text, ranked by a maximum-entropy model of which terms authors choose."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints
from maxent_tag.corpus.batch import Batch
from maxent_tag.model.model import Model
from maxent_tag.study.counting import DECIMALS
from maxent_tag.study.passages import Corpus, Passage, Row
from maxent_tag.study.terms import Terms, terms_in

TOP = 5
HELPFUL_LAYERS = ("names", "syntax")

# `benchmarks/keywords.py --fit` prints these. A band is one of the word list's frequency.
WEIGHTS = {
    "uses": 0.85,
    "repeated": 0.7,
    "length": 0.99,
    "too long": -0.35,
    "words": -0.89,
    "rarity": 0.33,
    "band of its words": 2.34,
    "band": -1.88,
    "listed compound": 0.85,
    "name": 0.99,
    "verb first": -0.65,
    "verb last": -0.44,
    "adjective first": -0.45,
    "one character last": -0.27,
    "after a noun": -0.93,
    "goes on": -0.4,
    "bias": -3.95,
}


def keywords(corpus: Corpus, top: int, take: Callable[[list[Row]], object]) -> None:
    """Hand over a row for each text, as they are found."""
    work = partial(_rows, corpus.reader.pipeline.model, top)
    corpus.study(work, take, ["pos"], HELPFUL_LAYERS)


def _rows(model: Model, top: int, passage: Passage) -> list[Row]:
    found = ranked(passage.batch, model, top)
    return [passage.where(line) | {"keywords": terms} for line, terms in enumerate(found)]


def ranked(
    batch: Batch, model: Model, top: int, weights: Mapping[str, float] = WEIGHTS
) -> list[list[Row]]:
    """The best terms of each line. A weight is the probability that an author would choose it."""
    lines = len(batch.line_start)
    if not len(batch):
        return [[] for _ in range(lines)]
    terms = terms_in(batch, model)
    scores = np.full(len(terms.line), weights["bias"])
    for name, values in terms.evidence.items():
        scores += weights[name] * values
    chances: Floats = 1 / (1 + np.exp(-scores))
    first, last = terms.first[terms.start], terms.last[terms.start]
    order = np.lexsort((-last, first, -scores, terms.line))
    taken = np.zeros(len(batch), bool)
    return [
        [
            {
                "text": batch.text.string[batch.start[first[term]] : batch.end[last[term]]],
                "weight": max(round(float(chances[term]), DECIMALS), 10**-DECIMALS),
            }
            for term in islice(_without_echoes(terms, best, taken), min(top, len(best)))
        ]
        for best in np.split(order, terms.line.searchsorted(np.arange(1, lines)))
    ]


def _without_echoes(terms: Terms, best_first: Ints, taken: Bools) -> Iterator[int]:
    """Pass over a term if half of its uses overlap better ones, whose words are marked `taken`."""
    for term in best_first.tolist():
        uses = range(terms.start[term], terms.start[term] + terms.uses[term])
        spans = [taken[terms.first[use] : terms.last[use] + 1] for use in uses]
        if 2 * sum(span.any() for span in spans) < len(spans):
            for span in spans:
                span[:] = True
            yield term
