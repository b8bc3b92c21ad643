"""Constituents against the marked development sentences, by genre, from raw text.

Usage: python benchmarks/sentences.py DATA [-m MODEL]
The marks are model-labelled, so these figures are agreement and not accuracy.
Exits with 1 if a target is missed.
"""

import argparse
import sys
from pathlib import Path

from measuring import Targets

from maxent_tag.corpus.files import read_lines
from maxent_tag.corpus.reading import read_corpus
from maxent_tag.evaluation.sentences import score_model
from maxent_tag.model import store

MARKED = "constituents/dev.tsv.gz"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("-m", "--model", help="default: the bundled model")
    arguments = parser.parse_args()
    path, model, targets = arguments.data / MARKED, store.load(arguments.model), Targets()
    sentences = read_corpus(path, "marked")
    genres = [line.split("\t")[0] for line in read_lines(path)]
    by_genre = {
        name: score_model(model, [one for one in sentences if genres[one.line - 1] == name]).scores
        for name in sorted({genres[one.line - 1] for one in sentences})
    }
    for name, scores in by_genre.items():
        print(f"| {name} | {scores['constituents']:.1f} | {scores['whole_sentences']:.0f}% |")
    report = score_model(model, sentences)
    targets.check("F1", report.scores["constituents"], 87)
    targets.check("whole sentences", report.scores["whole_sentences"], 65)
    targets.check("whole textbook sentences", by_genre["textbook"]["whole_sentences"], 78)
    targets.check("F1 of the weakest genre", min(s["constituents"] for s in by_genre.values()), 80)
    found = report.calibration["constituents"]
    what = f"calibration error in percent (AUROC {found.auroc:.3f})"
    targets.check(what, 100 * found.error, high=3)
    sys.exit(targets.missed)


if __name__ == "__main__":
    main()
