"""Order sentences for the teacher, so that however far it gets, it has labelled the most useful.

    python models/ordering.py SENTENCES OUTPUT [-m MODEL]

Genres take turns, and within each the sentences that a model is least sure of tend to come first.
"""

import argparse
from pathlib import Path

import numpy as np

from maxent_tag.corpus.files import read_lines
from maxent_tag.model import store
from maxent_tag.model.model import Model
from maxent_tag.tagging.pipeline import Pipeline

# Characters a turn. News has most of the names, and the older silver corpus has everyday speech.
SHARES = {"news": 3.0, "reviews": 1.8, "fiction": 1.4, "academic": 1.2, "law": 1.1, "everyday": 0.9}
SENTENCES_AT_ONCE = 2000


def doubts(model: Model, texts: list[str]) -> np.ndarray:
    """The errors that the model expects in each text, for each character that the teacher reads."""
    pipeline, found = Pipeline(model, scheme="ud", split_sentences=False), []
    for low in range(0, len(texts), SENTENCES_AT_ONCE):
        batch = pipeline.text(texts[low : low + SENTENCES_AT_ONCE])
        answers = batch.labels_of(np.arange(len(batch))).values()
        errors = sum(1 - labels.confidence for labels in answers)
        # Doubt about formulas and foreign words is the teacher's too.
        errors *= batch.text.codes[batch.start] >= ord("㐀")
        found.append(np.bincount(batch.line[batch.sentence], errors, len(batch.line_start)))
    return np.concatenate(found) / [len(text) + 2 for text in texts]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sentences", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("-m", "--model")
    arguments = parser.parse_args()
    lines = list(filter(str.strip, read_lines(arguments.sentences)))
    genres, _, texts = zip(*(line.split("\t") for line in lines), strict=True)
    # The noise keeps easy sentences in the mix, without which confidences would be too low.
    noise = np.random.default_rng(0).lognormal(0, 0.35, len(lines))
    order = np.argsort(-doubts(store.load(arguments.model), list(texts)) * noise)
    sizes, genre, turn = np.array([*map(len, texts)]), np.array(genres), np.zeros(len(lines))
    for name in set(genres):
        own = order[genre[order] == name]
        turn[own] = sizes[own].cumsum() / SHARES.get(name, 1)
    arguments.output.write_text("".join(f"{lines[at]}\n" for at in turn.argsort()), "utf-8")


if __name__ == "__main__":
    main()
