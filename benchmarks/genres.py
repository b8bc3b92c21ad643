"""Agreement with the teacher in six genres, from raw text, and how well confidences foretell it.

Usage: python benchmarks/genres.py DATA [-m MODEL] [--scheme ud]
In the school scheme the teacher's labels are converted first.
The teacher is a model too, so these figures are agreement and not accuracy.
Exits with 1 if a target is missed.
"""

import argparse
import sys
from pathlib import Path

from measuring import Targets

from maxent_tag.conversion.corpora import converted
from maxent_tag.corpus.files import read_lines
from maxent_tag.corpus.reading import read_corpus
from maxent_tag.evaluation.sentences import score_model
from maxent_tag.model import store
from maxent_tag.model.model import SCHEMES

GENRES = "silver/zh-genres-dev.conllu.gz"
SCORES = ("words", "pos", "las", "role", "names")
TARGETS = {"words": 97.5, "pos": 92.0, "las": 71.5, "names": 76.0}
CALIBRATION_ERROR = 0.02


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("-m", "--model", help="default: the bundled model")
    parser.add_argument("--scheme", choices=SCHEMES, default="school")
    arguments = parser.parse_args()
    path, model, targets = arguments.data / GENRES, store.load(arguments.model), Targets()
    sentences = read_corpus(path)
    if arguments.scheme == "school":
        sentences = list(converted(sentences, model.headwords))
    genres = [line.split()[-1] for line in read_lines(path) if line.startswith("# genre")]
    for name in sorted(set(genres)):
        own = [one for one, genre in zip(sentences, genres, strict=True) if genre == name]
        scores = score_model(model, own, True, arguments.scheme).scores
        print(f"| {name} |", *(f"{scores.get(score, 0):.1f} |" for score in SCORES))
    report = score_model(model, sentences, True, arguments.scheme)
    for score in SCORES:
        targets.check(f"all genres: {score}", report.scores.get(score, 0), TARGETS.get(score, 0))
    for score, found in report.calibration.items():
        what = f"{score}: calibration error in percent (AUROC {found.auroc:.3f})"
        targets.check(what, 100 * found.error, high=100 * CALIBRATION_ERROR)
    sys.exit(targets.missed)


if __name__ == "__main__":
    main()
