"""Column models beside CRFsuite: CoNLL-2000 chunks with a template, and names without one.

Usage: python benchmarks/chunking.py DATA [--only chunks|names|tagged-names ...] [--no-peer]
The names are the runs of PROPN in UD English EWT; tagged-names adds a column of coarse tags.
Times are CPU seconds on one core: ours from the file, CRFsuite's from features already loaded.
Exits with 1 if a target is missed.
"""

import argparse
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pycrfsuite
from threadpoolctl import threadpool_limits

from maxent_tag import evaluate, train
from maxent_tag.classifiers.column_files import read_tokens
from maxent_tag.corpus.reading import read_corpus

TASKS = ("chunks", "names", "tagged-names")
CHUNK_F1 = 93.6

# Each window is a column and rows: words and tags, alone and in runs.
WINDOWS = [
    *((0, [row]) for row in range(-2, 3)),
    *((0, [row, row + 1]) for row in (-1, 0)),
    *((1, list(range(row, row + size))) for size in (1, 2, 3) for row in range(-2, 4 - size)),
]
# CRFsuite's own prior, and the elastic net that is commonly chosen for names.
PLAIN_PRIOR = {"c2": 1.0}
ELASTIC_PRIOR = {"c1": 0.1, "c2": 0.1, "feature.possible_transitions": True}

Rows = Sequence[tuple[str, ...]]


class Result(NamedTuple):
    f1: float
    seconds: float


def window_template() -> str:
    bodies = ("/".join(f"%x[{row},{column}]" for row in rows) for column, rows in WINDOWS)
    return "".join(f"U{number:02}:{body}\n" for number, body in enumerate(bodies)) + "B\n"


def window_features(sentence: Rows, token: int) -> list[str]:
    def cell(place: int, column: int) -> str:
        if 0 <= place < len(sentence):
            return sentence[place][column]
        return f"_B{place if place < 0 else place - len(sentence) + 1:+}"

    return [
        f"{number}:" + "/".join(cell(token + row, column) for row in rows)
        for number, (column, rows) in enumerate(WINDOWS)
    ]


def name_features(sentence: Rows, token: int) -> list[str]:
    word = sentence[token][0]
    features = ["bias", f"word={word}", f"shape={shape(word)}"]
    for size in range(1, 5):
        features += [f"prefix{size}={word[:size]}", f"suffix{size}={word[-size:]}"]
    for row in range(-2, 3):
        if not 0 <= token + row < len(sentence):
            features.append(f"{row}:edge")
            continue
        near, *tags, _ = sentence[token + row]
        short_shape = re.sub(r"(.)\1+", r"\1", shape(near))
        features += [f"{row}:lower={near.lower()}", f"{row}:shape={short_shape}"]
        features += [f"{row}:case={near.istitle(), near.isupper(), near.isdigit()}"]
        features += [f"{row}:tag={tag}" for tag in tags]
    return features


def shape(word: str) -> str:
    return "".join(
        "X" if c.isupper() else "x" if c.islower() else "d" if c.isdigit() else c for c in word
    )


def write_names(treebank: Path, target: Path, tagged: bool) -> Path:
    with target.open("w", encoding="utf-8") as stream:
        for sentence in read_corpus(treebank):
            tags = sentence.pos
            for word, tag, previous in zip(sentence.words, tags, ["", *tags], strict=False):
                label = "O" if tag != "PROPN" else "I-NAME" if previous == tag else "B-NAME"
                # PROPN itself would give the answer away.
                column = [tag.replace("PROPN", "NOUN")] * tagged
                print(word.replace(" ", "_"), *column, label, file=stream)
            print(file=stream)
    return target


def sentences(path: Path) -> Iterator[Rows]:
    tokens = read_tokens(path)
    rows = zip(*tokens.columns, strict=True)
    return (list(islice(rows, length)) for length in tokens.lengths)


def ours(training: Path, test: Path, template: Path | None) -> Result:
    started = time.process_time()
    tagger = train(training, format="columns", template=template, jobs=1)
    seconds = time.process_time() - started
    return Result(evaluate(test, tagger).scores["chunks"], seconds)


def crfsuite(
    training: Path,
    test: Path,
    features: Callable[[Rows, int], list[str]],
    prior: dict,
    scratch: Path,
) -> Result:
    def described(sentence: Rows) -> list[list[str]]:
        return [features(sentence, token) for token in range(len(sentence))]

    trainer = pycrfsuite.Trainer(params={"max_iterations": 100, **prior}, verbose=False)
    for sentence in sentences(training):
        trainer.append(described(sentence), [row[-1] for row in sentence])
    model, predicted = str(scratch / "peer.model"), scratch / "predicted.txt"
    started = time.process_time()
    trainer.train(model)
    seconds = time.process_time() - started
    tagger = pycrfsuite.Tagger()
    tagger.open(model)
    answers = ("\n".join(tagger.tag(described(sentence))) for sentence in sentences(test))
    predicted.write_text("\n\n".join(answers), encoding="utf-8")
    return Result(evaluate(test, predicted=predicted, format="columns").scores["chunks"], seconds)


def run(task: str, data: Path, scratch: Path, with_peer: bool) -> bool:
    """Print the task's rows, and say whether its targets are met."""
    if task == "chunks":
        training, test = (data / f"classic/conll2000-{part}.txt.gz" for part in ("train", "test"))
        template, features, priors = scratch / "template", window_features, [PLAIN_PRIOR]
        template.write_text(window_template(), encoding="utf-8")
    else:
        training, test = (
            write_names(data / f"ud/en_ewt-ud-{part}.conllu.gz", scratch / part, task != "names")
            for part in ("train", "test")
        )
        template, features, priors = None, name_features, [PLAIN_PRIOR, ELASTIC_PRIOR]

    def shown(system: str, result: Result) -> Result:
        print(f"{task:14}{system:24}{result.f1:7.2f}{result.seconds:9.1f}", flush=True)
        return result

    own = shown("maxent-tag", ours(training, test, template))
    peers = [
        shown(
            f"CRFsuite c1={prior.get('c1', 0)} c2={prior['c2']}",
            crfsuite(training, test, features, prior, scratch),
        )
        for prior in priors * with_peer
    ]
    if task == "chunks":
        return own.f1 >= CHUNK_F1 and all(own.seconds <= peer.seconds for peer in peers)
    return all(own.f1 >= peer.f1 for peer in peers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=TASKS, default=TASKS)
    parser.add_argument("--no-peer", action="store_true", help="leave CRFsuite out")
    arguments = parser.parse_args()
    print(f"{'task':14}{'system':24}{'F1':>7}{'seconds':>9}")
    with tempfile.TemporaryDirectory() as scratch, threadpool_limits(1):
        missed = [
            task
            for task in arguments.only
            if not run(task, arguments.data, Path(scratch), not arguments.no_peer)
        ]
    if missed:
        sys.exit(f"Missed: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
