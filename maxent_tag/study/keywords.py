"""The keywords of each text, ranked by a maximum-entropy model of which terms authors choose."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.sentence import SCHOOL_TAGS
from maxent_tag.study.corpora import Corpus
from maxent_tag.study.lists import StopWords
from maxent_tag.study.passages import DECIMALS, FILE, Passage, Row
from maxent_tag.study.terms import Terms, terms_in
from maxent_tag.tagging.pipeline import Pipeline

TOP = 5
TEXTS = ("line", FILE)
HELPFUL_LAYERS = ("names", "syntax")
# A long file's best terms need not lead in each of its passages, so many more are kept of each.
_TERMS_OF_A_PASSAGE, _SPARE = 500, 4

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


def keywords(
    corpus: Corpus, top: int, stop: StopWords, per: str, take: Callable[[list[Row]], object]
) -> None:
    """Hand over a row for each line or each file, as they are found."""
    pipeline = corpus.reader.pipeline
    if per != FILE:
        corpus.study(partial(_line_rows, pipeline, stop, top), take, ["pos"], HELPFUL_LAYERS)
        return
    documents: list[_Document] = []

    def add(parts: list[_Document]) -> None:
        for part in parts:
            if documents and documents[0].file == part.file:
                documents[0].add(part)
            else:
                take([done.row(top) for done in documents])
                documents[:] = [part]

    corpus.study(partial(_documents, pipeline, stop, top), add, ["pos"], HELPFUL_LAYERS)
    take([done.row(top) for done in documents])


def _terms(pipeline: Pipeline, stop: StopWords, batch: Batch, texts: Ints | None = None) -> Terms:
    """A word that the user lists with a tag of their own is a term, however short that tag is."""
    listed = None
    if pipeline.dictionary:
        given, known = pipeline.dictionary.tags(batch), {*SCHOOL_TAGS, *pipeline.model.pos_labels}
        listed = (given.ids >= 0) & (given.ids_in(sorted(known)) < 0)
    return terms_in(batch, pipeline.model, stop, listed, texts)


def _line_rows(pipeline: Pipeline, stop: StopWords, top: int, passage: Passage) -> list[Row]:
    batch, lines = passage.batch, len(passage.batch.line_start)
    found = ranked(batch, _terms(pipeline, stop, batch), top) if len(batch) else [[]] * lines
    return [passage.where(line) | {"keywords": [*terms]} for line, terms in enumerate(found)]


def ranked(
    batch: Batch, terms: Terms, top: int, weights: Mapping[str, float] = WEIGHTS
) -> list[list[Row]]:
    """The best terms of each line."""
    scores = _scores(terms, weights)
    best = _best(batch, terms, scores, len(batch.line_start), top)
    return [[_keyword(text, scores[term]) for term, text in line] for line in best]


def _keyword(text: str, score: float) -> Row:
    """Its weight is the probability that an author would choose it."""
    return {"text": text, "weight": max(round(1 / (1 + math.exp(-score)), DECIMALS), 10**-DECIMALS)}


def _scores(terms: Terms, weights: Mapping[str, float]) -> Floats:
    scores = np.full(len(terms.text), weights["bias"])
    for name, values in terms.evidence.items():
        scores += weights[name] * values
    return scores


def _best(
    batch: Batch, terms: Terms, scores: Floats, texts: int, top: int
) -> Iterator[list[tuple[int, str]]]:
    """For each text, its best terms and their spelling."""
    first, last = terms.first[terms.start], terms.last[terms.start]
    order = np.lexsort((-last, first, -scores, terms.text))
    taken = np.zeros(len(batch), bool)
    for best in np.split(order, terms.text.searchsorted(np.arange(1, texts))):
        yield [
            (term, batch.text.string[batch.start[first[term]] : batch.end[last[term]]])
            for term in islice(_without_echoes(terms, best, taken), min(top, len(best)))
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


def _for_uses(uses: int) -> float:
    return WEIGHTS["uses"] * math.log(uses) + WEIGHTS["repeated"] * (uses > 1)


@dataclass
class _Document:
    """The best terms of each passage of a file. merit: by term, Σ uses × its score for one use."""

    file: str
    uses: Counter[str] = field(default_factory=Counter)
    merit: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))

    def add(self, other: "_Document") -> None:
        self.uses.update(other.uses)
        for term, merit in other.merit.items():
            self.merit[term] += merit

    def row(self, top: int) -> Row:
        scores = {term: self.merit[term] / n + _for_uses(n) for term, n in self.uses.items()}
        best = sorted(scores, key=lambda term: -round(scores[term], 9))[:top]
        return {FILE: self.file, "keywords": [_keyword(term, scores[term]) for term in best]}


def _documents(pipeline: Pipeline, stop: StopWords, top: int, passage: Passage) -> list[_Document]:
    batch, (files, file) = passage.batch, passage.groups(FILE)
    found = list(map(_Document, files))
    if not len(batch):
        return found
    terms = _terms(pipeline, stop, batch, file)
    scores = _scores(terms, WEIGHTS)
    kept = max(_TERMS_OF_A_PASSAGE // len(files), _SPARE * top)
    for document, best in zip(found, _best(batch, terms, scores, len(files), kept), strict=True):
        for term, text in best:
            document.uses[text] = uses = int(terms.uses[term])
            document.merit[text] = uses * (float(scores[term]) - _for_uses(uses))
    return found
