"""Score the moods of triples, and print the misses of every file that is not held out.

    python benchmarks/moods.py [CHECKS.tsv ...] [-m MODEL]

A line of a checks file ends in a sentence, some text in a predicate, and the mood of that triple,
with tabs between. A missing triple is wrong, unless it is denied.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from clauses import CHECKS, found_triples

SETS = {"open": CHECKS / "moods.tsv", "held-out": CHECKS / "moods-held-out.tsv"}


class Outcome(NamedTuple):
    sentence: str
    verb: str
    expected: str
    found: set[str | None]

    @property
    def is_right(self) -> bool:
        return self.found == {self.expected} or (not self.found and self.expected == "denied")


def read_checks(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    return [line.split("\t")[-3:] for line in lines if line.strip() and not line.startswith("#")]


def outcomes(path: Path, options: Sequence[str] = ()) -> list[Outcome]:
    checks = read_checks(path)
    found = found_triples([sentence for sentence, _, _ in checks], options)
    return [
        Outcome(sentence, verb, mood, {one.mood for one in triples if verb in one.parts[1]})
        for (sentence, verb, mood), triples in zip(checks, found, strict=True)
    ]


def accuracy(results: Sequence[Outcome]) -> float:
    return 100 * fmean(one.is_right for one in results)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checks", nargs="*", type=Path, default=list(SETS.values()))
    parser.add_argument("-m", "--model")
    options = parser.parse_args()
    for path in options.checks:
        results = outcomes(path, ["-m", options.model] if options.model else [])
        wrong = [one for one in results if not one.is_right]
        for one in wrong if "held-out" not in path.name else ():
            print(f"  {one.sentence} {one.verb}: {one.expected}, not", *one.found or ["found"])
        passed = sum("stated" in one.found for one in wrong)
        print(f"{path.name}: {accuracy(results):.1f}% of {len(results)}; {passed} pass for stated")


if __name__ == "__main__":
    main()
