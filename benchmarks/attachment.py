"""Event models beside scikit-learn and NLTK, on prepositional-phrase attachment (the devset).

Usage: python benchmarks/attachment.py DATA [--nltk-iterations N]
Times are CPU seconds on one core: ours from the file, the peers' from features already loaded.
`gap` is the largest difference from scikit-learn's probabilities under the same prior.
Exits with 1 if a target is missed.
"""

import argparse
import gzip
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from nltk.classify import MaxentClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits

from maxent_tag import MaxEnt, train

ACCURACY = 81.5
GAP = 0.001
# Both labels have weights here, so the default l2 = 1 is scikit-learn's C = 2.
SAME_PRIOR = 2.0


def read(path: Path) -> tuple[str, list[dict[str, bool]], list[str]]:
    text = gzip.decompress(path.read_bytes()).decode()
    events = [line.split() for line in text.splitlines()]
    return text, [dict.fromkeys(event[1:], True) for event in events], [e[0] for e in events]


def timed(fit: Callable[[], Any]) -> tuple[Any, float]:
    started = time.process_time()
    return fit(), time.process_time() - started


def compare(data: Path, nltk_iterations: int) -> list[str]:
    """Print the table, and return the systems that miss a target."""
    training = data / "classic/ppattach-training.events.gz"
    _, X, y = read(training)
    text, dev, gold = read(data / "classic/ppattach-devset.events.gz")
    peer = LogisticRegression(C=SAME_PRIOR, fit_intercept=False, tol=1e-8, max_iter=10_000)
    peer, seconds = timed(partial(make_pipeline(DictVectorizer(), peer).fit, X, y))
    exact, labels, missed = peer.predict_proba(dev), peer.classes_, []

    def show(system: str, probabilities: Any, seconds: float) -> tuple[float, float]:
        accuracy = 100 * np.mean(labels[np.argmax(probabilities, axis=1)] == gold)
        gap = np.abs(exact - probabilities).max()
        print(f"{system:36}{accuracy:9.2f}{gap:10.5f}{seconds:9.2f}", flush=True)
        return accuracy, gap

    print(f"{'system':36}{'accuracy':>9}{'gap':>10}{'seconds':>9}")
    show("scikit-learn", exact, seconds)
    for algorithm in ("lbfgs", "iis", "gis"):
        tagger, seconds = timed(
            partial(train, training, format="events", algorithm=algorithm, jobs=1)
        )
        found = [
            [event.probabilities[label] for label in labels] for event in tagger.classify(text)
        ]
        accuracy, gap = show(f"maxent-tag {algorithm}", found, seconds)
        if accuracy < ACCURACY or gap > GAP:
            missed.append(algorithm)
    model, seconds = timed(partial(MaxEnt(fit_intercept=False).fit, X, y))
    if show("MaxEnt", model.predict_proba(dev), seconds)[1] > GAP:
        missed.append("MaxEnt")
    pairs = list(zip(X, y, strict=True))
    model, seconds = timed(
        partial(MaxentClassifier.train, pairs, "iis", trace=0, max_iter=nltk_iterations)
    )
    found = [[answer.prob(label) for label in labels] for answer in model.prob_classify_many(dev)]
    show(f"NLTK iis, no prior, {nltk_iterations} iterations", found, seconds)
    return missed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--nltk-iterations", type=int, default=100, help="default: NLTK's own")
    arguments = parser.parse_args()
    with threadpool_limits(1):
        missed = compare(arguments.data, arguments.nltk_iterations)
    if missed:
        sys.exit(f"Missed: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
