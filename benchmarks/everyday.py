"""Score the roles that a model gives the words of everyday sentences.

    python benchmarks/everyday.py [CHECKS.tsv] [-m MODEL]

A line of CHECKS is a sentence, a tab, and word=role items in the sentence's order. A word that the
model cuts otherwise is judged by the token that covers its last character. Tune on the odd
sentences and report the even ones.
"""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from maxent_tag import Tagger
from maxent_tag.corpus.files import line_error, quoted, read_lines
from maxent_tag.corpus.sentence import ROLES
from maxent_tag.errors import MaxentTagError

CHECKS = Path(__file__).parent / "checks" / "roles.tsv"


class Check(NamedTuple):
    half: str
    sentence: str
    start: int
    end: int
    role: str


def read_checks(path: str | Path) -> Iterator[Check]:
    lines = [
        (number, line.strip())
        for number, line in enumerate(read_lines(path), 1)
        if line.strip() and not line.startswith("#")
    ]
    for index, (number, line) in enumerate(lines):
        sentence, tab, items = line.partition("\t")
        if not tab:
            raise line_error(path, number, "put a tab between the sentence and its roles.")
        end = 0
        for item in items.split():
            word, _, role = item.rpartition("=")
            start = sentence.find(word, end)
            if not word or start < 0 or role not in ROLES:
                cure = "Write word=role, in the sentence's order."
                raise line_error(path, number, f"{quoted(item)} does not fit. {cure}")
            end = start + len(word)
            yield Check("even" if index % 2 else "odd", sentence, start, end, role)


def score(
    tagger: Tagger, checks: list[Check], show: Callable[..., None] = print
) -> dict[str, float]:
    """The percentage right in each half. `show` prints the misses and the totals."""
    sentences = list(dict.fromkeys(check.sentence for check in checks))
    words = {tagged.text: tagged.words for tagged in tagger.tag_many(sentences)}
    missed, recut = set(), set()
    for check in checks:
        half, sentence, start, end, role = check
        token = next(word for word in words[sentence] if word.end >= end)
        if (token.start, token.end) != (start, end):
            recut.add(check)
        if token.role != role:
            missed.add(check)
        if check in missed or check in recut:
            analysis = " ".join(f"{word.text}/{word.role}" for word in words[sentence])
            kind = "miss" if check in missed else "cut"
            show(half, kind, f"{sentence[start:end]}={role}", analysis, sep="\t")
    shares = {}
    for half in ("odd", "even", "all"):
        if part := {check for check in checks if half in (check.half, "all")}:
            right = len(part - missed)
            shares[half] = 100 * right / len(part)
            share = f"{right}/{len(part)} = {shares[half]:.2f}%"
            show(f"{half}: {share} of roles right, {len(part & recut)} words cut otherwise")
    return shares


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("checks", nargs="?", default=CHECKS)
    parser.add_argument("-m", "--model", help="default: the bundled model")
    arguments = parser.parse_args()
    try:
        score(Tagger.load(arguments.model), list(read_checks(arguments.checks)))
    except MaxentTagError as error:
        parser.exit(1, f"Error: {error}\n")


if __name__ == "__main__":
    main()
