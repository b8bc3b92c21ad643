"""Keywords against those that the authors of papers chose, beside jieba's two methods.

    python benchmarks/keywords.py DATA [--fit]

The weights are fitted on the odd lines of the file, so the even lines are the fair test.
"""

import argparse
import gzip
import json
import sys
from pathlib import Path

import jieba.analyse
import numpy as np
from measuring import Targets
from sklearn.linear_model import LogisticRegression

from maxent_tag.model import store
from maxent_tag.study.keywords import HELPFUL_LAYERS, WEIGHTS, ranked
from maxent_tag.study.terms import terms_in
from maxent_tag.tagging.pipeline import Pipeline
from maxent_tag.tagging.sources import whole_texts

TOP = 5
PARTS = {"odd lines": slice(0, None, 2), "even lines": slice(1, None, 2), "all": slice(None)}


def f1(found, gold):
    """Of exact matches, over all the papers together."""
    right = sum(len(set(ours) & theirs) for ours, theirs in zip(found, gold, strict=True))
    return 200 * right / (sum(map(len, found)) + sum(map(len, gold)))


def fitted(batch, model, gold):
    terms = terms_in(batch, model)
    first, last = terms.first[terms.start], terms.last[terms.start]
    texts = batch.text.slices(batch.start[first], batch.end[last])
    chosen = np.array([text in gold[line] for text, line in zip(texts, terms.text, strict=True)])
    evidence, odd = np.column_stack(list(terms.evidence.values())), terms.text % 2 == 0
    fit = LogisticRegression(C=0.5, solver="newton-cholesky").fit(evidence[odd], chosen[odd])
    weights = np.append(fit.coef_, fit.intercept_).round(2).tolist()
    return dict(zip([*terms.evidence, "bias"], weights, strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds keywords/csl-dev.jsonl.gz")
    parser.add_argument("--fit", action="store_true", help="fit new weights, and print them")
    options = parser.parse_args()
    path = next((options.data / "keywords").glob("csl-dev.jsonl*"))
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as stream:
        papers = list(map(json.loads, stream))
    texts, gold = [paper["text"] for paper in papers], [set(paper["keywords"]) for paper in papers]

    model, weights = store.load(None), WEIGHTS
    layers = ["words", "pos", *(name for name in HELPFUL_LAYERS if name in model.layers)]
    batch = whole_texts(texts, Pipeline(model, layers))
    if options.fit:
        weights = fitted(batch, model, gold)
        print(json.dumps(weights, indent=4))
    found = ranked(batch, terms_in(batch, model), TOP, weights)
    ours = [[term["text"] for term in line] for line in found]
    systems = {
        "maxent-tag": ours,
        "jieba, TF-IDF": [jieba.analyse.extract_tags(text, TOP) for text in texts],
        "jieba, TextRank": [jieba.analyse.textrank(text, TOP) for text in texts],
    }
    targets = Targets()
    for name, found in systems.items():
        for part, lines in PARTS.items():
            least = 22 if found is ours else 0
            targets.check(f"F1 at {TOP}: {name}, {part}", f1(found[lines], gold[lines]), least)
    sys.exit(targets.missed)


if __name__ == "__main__":
    main()
