"""Score the triples of `tag` on real-length sentences, by set and by genre.

    python benchmarks/clauses.py [--errors] [-m MODEL]

It runs `python -m maxent_tag`, so to measure another version put that on PYTHONPATH, and start
from a folder that holds no `maxent_tag`.

A line of a checks file is a genre, a sentence and its triples, with tabs between. Triples have
spaces between them, and each is subject|predicate|object:

    (新的)书      what is in brackets may be left out
    他/自己       either is right
    音乐+绘画     a triple for each
    a|b|c~d|e|f   either triple is right
    ?a|b|c        allowed but not asked for: it counts neither for nor against

The rest must match exactly, so a lost negation is wrong, and so is text in an empty part. Only
punctuation, spaces and an aspect particle after the predicate are ignored. An expected triple
pairs with one printed triple at most.
"""

import argparse
import json
import re
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import NamedTuple

from measuring import PRODUCT

CHECKS = Path(__file__).parent / "checks"
SETS = {"open": CHECKS / "clauses.tsv", "held-out": CHECKS / "clauses-held-out.tsv"}
_AS_PATTERN = str.maketrans({"(": "(?:", ")": ")?", "/": "|"})


class Expected(NamedTuple):
    text: str
    pattern: re.Pattern[str]
    required: bool


class Check(NamedTuple):
    genre: str
    sentence: str
    expected: list[Expected]


class Found(NamedTuple):
    parts: tuple[str, ...]
    confidence: float | None = None
    mood: str | None = None


class Marked(NamedTuple):
    """A sentence's printed triples, less those that are merely allowed, and what they lack."""

    check: Check
    right: list[Found]
    wrong: list[Found]
    missed: list[Expected]


@dataclass(frozen=True)
class Score:
    """Shares are percentages. `surer_half` is a precision, or None without confidences."""

    sentences: int
    expected: int
    printed: int
    precision: float
    recall: float
    whole_sentences: float
    surer_half: float | None


def expected_triples(notation: str) -> Iterator[Expected]:
    for item in notation.split():
        readings = [
            product(*(part.split("+") for part in reading.split("|")))
            for reading in item.removeprefix("?").split("~")
        ]
        for choices in zip(*readings, strict=True):
            pattern = "|".join(
                f"(?:{subject})\t(?:{predicate})[了着著过過]?\t(?:{patient})"
                for subject, predicate, patient in (
                    [part.translate(_AS_PATTERN) for part in choice] for choice in choices
                )
            )
            text = "~".join(map("|".join, choices))
            yield Expected(text, re.compile(pattern), required=not item.startswith("?"))


def read_checks(path: Path) -> list[Check]:
    checks = []
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            try:
                genre, sentence, notation = line.split("\t")
                checks.append(Check(genre, sentence, list(expected_triples(notation))))
            except (ValueError, re.error) as error:
                wanted = "a genre, a sentence and subject|predicate|object triples"
                message = f"{path}:{number}: {error}. Write {wanted}, with tabs between."
                raise SystemExit(message) from None
    return checks


def found_triples(sentences: Sequence[str], options: Sequence[str] = ()) -> list[list[Found]]:
    """What `-f jsonl` has for each sentence."""
    command = [*PRODUCT, "tag", "-f", "jsonl", *options]
    text = "".join(f"{sentence}\n" for sentence in sentences)
    lines = subprocess.check_output(command, input=text, encoding="utf-8").splitlines()
    return [list(map(_found, json.loads(line)["triples"])) for line in lines]


def _found(triple: dict) -> Found:
    parts = (triple[name] or {"text": ""} for name in ("subject", "predicate", "object"))
    return Found(tuple(part["text"] for part in parts), triple["confidence"], triple.get("mood"))


def mark(check: Check, found: Sequence[Found]) -> Marked:
    waiting = sorted(check.expected, key=lambda expected: not expected.required)
    right, wrong = [], []
    for triple in found:
        text = "\t".join(re.sub(r"\W", "", part) for part in triple.parts)
        match = next((expected for expected in waiting if expected.pattern.fullmatch(text)), None)
        if match is None:
            wrong.append(triple)
            continue
        waiting.remove(match)
        if match.required:
            right.append(triple)
    return Marked(check, right, wrong, [expected for expected in waiting if expected.required])


def marked_sets(options: Sequence[str] = ()) -> dict[str, list[Marked]]:
    sets = {name: read_checks(path) for name, path in SETS.items()}
    sentences = [check.sentence for checks in sets.values() for check in checks]
    found = iter(found_triples(sentences, options))
    return {name: [mark(check, next(found)) for check in checks] for name, checks in sets.items()}


def _percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0


def _surer_half(marks: Sequence[Marked]) -> float | None:
    """Triples that tie at the cut share the places left, so that their order cannot matter."""
    right = [t.confidence for marked in marks for t in marked.right if t.confidence is not None]
    wrong = [t.confidence for marked in marks for t in marked.wrong if t.confidence is not None]
    ranked = sorted(right + wrong, reverse=True)
    if not ranked:
        return None
    half = (len(ranked) + 1) // 2
    cut = ranked[half - 1]
    tied = (half - ranked.index(cut)) * right.count(cut) / ranked.count(cut)
    return _percent(sum(confidence > cut for confidence in right) + tied, half)


def score(marks: Sequence[Marked]) -> Score:
    right = sum(len(marked.right) for marked in marks)
    printed = right + sum(len(marked.wrong) for marked in marks)
    expected = right + sum(len(marked.missed) for marked in marks)
    whole = sum(not (marked.wrong or marked.missed) for marked in marks)
    return Score(
        sentences=len(marks),
        expected=expected,
        printed=printed,
        precision=_percent(right, printed),
        recall=_percent(right, expected),
        whole_sentences=_percent(whole, len(marks)),
        surer_half=_surer_half(marks),
    )


def by_genre(marks: Sequence[Marked]) -> dict[str, Score]:
    genres: dict[str, list[Marked]] = {}
    for marked in marks:
        genres.setdefault(marked.check.genre, []).append(marked)
    return {genre: score(members) for genre, members in {**genres, "all": marks}.items()}


def scores(options: Sequence[str] = ()) -> dict[str, dict[str, Score]]:
    """By set, then genre, as in `scores()["held-out"]["all"].recall`. `options` go to `tag`."""
    return {name: by_genre(marks) for name, marks in marked_sets(options).items()}


def print_errors(marks: Sequence[Marked]) -> None:
    for marked in marks:
        if marked.wrong or marked.missed:
            print(f"{marked.check.genre}: {marked.check.sentence}")
            for expected in marked.missed:
                print(f"  missed {expected.text}")
            for triple in marked.wrong:
                print(f"   wrong {'|'.join(triple.parts)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--errors", action="store_true", help="list the open set's errors")
    parser.add_argument("-m", "--model")
    options = parser.parse_args()
    sets = marked_sets(["-m", options.model] if options.model else [])
    if options.errors:
        print_errors(sets["open"])
    columns = ("sentences", "expected", "printed", "precision", "recall", "all right", "surer half")
    print(f"{'set':10}{'genre':10}" + "".join(f"{column:>11}" for column in columns))
    for name, marks in sets.items():
        for genre, result in by_genre(marks).items():
            counts = (result.sentences, result.expected, result.printed)
            shares = (result.precision, result.recall, result.whole_sentences, result.surer_half)
            cells = [*map(str, counts), *("-" if s is None else f"{s:.1f}" for s in shares)]
            print(f"{name:10}{genre:10}" + "".join(f"{cell:>11}" for cell in cells))


if __name__ == "__main__":
    main()
