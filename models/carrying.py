"""Fit the weights by which a verb with no subject takes one from elsewhere in its sentence.

    python models/carrying.py DATA [-m MODEL]

It prints the accuracy by cross-validation over sentences, and writes the weights. The labels are
for sentences of DATA/constituents/train, which the model cuts and tags.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from marking import key, marked_rows
from scipy.optimize import minimize
from scipy.sparse import csr_array

from maxent_tag.arrays import Floats, run_starts
from maxent_tag.core.softmax import grouped_softmax
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.files import read_lines
from maxent_tag.model import store
from maxent_tag.model.model import Model
from maxent_tag.phrases.carrying import WEIGHTS, Candidate, likeliest
from maxent_tag.phrases.facts import Fact, Subject
from maxent_tag.phrases.triples import triples
from maxent_tag.tagging.pipeline import Pipeline

LABELS = Path(__file__).parents[1] / "corpora/zh-subjects-labels.tsv"
_L2, _CUTOFF, _LEAST, _FOLDS = 3.0, 4, 0.03, 5


class Example(NamedTuple):
    """choices: the features of each, with nobody first. right: the number of one."""

    sentence: int
    choices: list[list[str]]
    right: int


def read_labels() -> dict[tuple[int, int], str]:
    rows = (line.split("\t") for line in read_lines(LABELS) if line and line[0] != "#")
    return {(int(sentence, 16), int(verb)): answer for sentence, verb, answer in rows}


def examples(batch: Batch, labels: dict[tuple[int, int], str]) -> list[Example]:
    """Those where the model has found the verb and, if it has one, its subject."""
    keys = list(map(key, batch.text.slices(batch.line_start, batch.line_end)))
    found = []

    def record(fact: Fact, candidates: Sequence[Candidate]) -> tuple[Subject | None, float]:
        line = batch.line[fact.verb.sentence]

        def place(offset: int) -> int:
            return len("".join(batch.text.string[batch.line_start[line] : offset].split()))

        def names(subject: Subject) -> set[str]:
            ends = {"subject": subject, "owner": subject.owns}
            return {f"{n} {place(one.each[-1].spans[-1][1])}" for n, one in ends.items() if one}

        answer = labels.get((keys[line], place(fact.verb.spans[0][0])))
        fits = [answer == "none", *(answer in names(one.subject) for one in candidates)]
        if not any(fits):
            return likeliest(fact, candidates, {"place=current": 1.0})
        right = fits.index(True)
        found.append(Example(keys[line], [[], *(one.features for one in candidates)], right))
        return candidates[right - 1].subject if right else None, 1.0

    triples(batch, choose=record)
    return found


def fit(cases: Sequence[Example], l2: float = _L2) -> dict[str, float]:
    """Minimise −Σ log p(right choice) + l2/2 · |λ|²."""
    choices = [choice for case in cases for choice in case.choices]
    counts = Counter(name for case in cases for name in set().union(*case.choices))
    number = {name: n for n, name in enumerate(sorted(n for n in counts if counts[n] >= _CUTOFF))}
    cells = [(row, number[f]) for row, own in enumerate(choices) for f in own if f in number]
    matrix = csr_array((np.ones(len(cells)), np.transpose(cells)), (len(choices), len(number)))
    sizes = np.array([len(case.choices) for case in cases])
    right = run_starts(sizes) + [case.right for case in cases]

    def objective(weights: Floats) -> tuple[float, Floats]:
        scores = matrix @ weights
        p, log_z = grouped_softmax(scores, sizes)
        p[right] -= 1
        loss = log_z.sum() - scores[right].sum() + l2 / 2 * weights @ weights
        return loss, p @ matrix + l2 * weights

    weights = minimize(objective, np.zeros(len(number)), jac=True, method="L-BFGS-B").x
    return {name: round(w, 2) for name, w in zip(number, weights, strict=True) if abs(w) >= _LEAST}


def cross_validated(cases: Sequence[Example], l2: float = _L2) -> float:
    right = 0
    for fold in range(_FOLDS):
        weights = fit([case for case in cases if case.sentence % _FOLDS != fold], l2)
        for case in (case for case in cases if case.sentence % _FOLDS == fold):
            scores = [sum(weights.get(name, 0) for name in choice) for choice in case.choices]
            right += np.argmax(scores) == case.right
    return 100 * right / len(cases)


def save(weights: dict[str, float]) -> None:
    rows = "".join(f"{name}\t{weight:.2f}\n" for name, weight in weights.items())
    WEIGHTS.write_text(f"# Written by models/carrying.py.\n{rows}", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("-m", "--model")
    options = parser.parse_args()
    model, labels = store.load(options.model), read_labels()
    assert isinstance(model, Model)
    wanted = {sentence for sentence, _ in labels}
    texts = [row[2] for row in marked_rows(options.data, "train") if key(row[2]) in wanted]
    cases = examples(Pipeline(model).text(texts), labels)
    print(f"{len(cases):,} of {len(labels):,} labels; {cross_validated(cases):.1f}% right")
    save(fit(cases))


if __name__ == "__main__":
    main()
