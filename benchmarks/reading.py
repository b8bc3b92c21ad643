"""Score `tag` on sentences whose school analysis is written down, and print each miss.

    python benchmarks/reading.py [CHECKS.tsv ...] [-m MODEL]

A line of a checks file is a format, a sentence and what is expected, with tabs between.
"""

import argparse
from collections import Counter
from fnmatch import fnmatchcase
from pathlib import Path

from maxent_tag import Tagger
from maxent_tag.corpus.files import read_lines
from maxent_tag.tagging.results import TaggedText

CHECKS = Path(__file__).parent / "checks" / "reading.tsv"
FORMATS = {
    "slash": lambda tagged: [f"{word.text}/{word.pos}" for word in tagged.words],
    "constituents": lambda tagged: [f"{part.text}/{part.role}" for part in tagged.constituents],
    "triples": lambda tagged: ["|".join(triple) for triple in tagged.triples],
}
FORMATS |= dict.fromkeys(("row", "no-row"), FORMATS["triples"])


def read_checks(path: Path) -> list[list[str]]:
    checks = []
    for number, line in enumerate(read_lines(path, "utf-8"), 1):
        if line.strip() and not line.startswith("#"):
            fields = line.strip().split("\t", 2)
            if len(fields) < 3 or fields[0] not in FORMATS:
                wanted = f"one of {', '.join(FORMATS)}, a sentence and what is expected"
                raise SystemExit(f"{path}:{number}: write {wanted}, with tabs between.")
            checks.append(fields)
    return checks


def passes(format: str, tagged: TaggedText, expected: list[str]) -> bool:
    """Slash items need only appear. Some triple must match a row, where * is any text, and none
    a no-row. The other formats must match whole and in order.
    """
    found = FORMATS[format](tagged)
    if format.endswith("row"):
        return any(fnmatchcase(triple, expected[0]) for triple in found) == (format == "row")
    return set(expected) <= set(found) if format == "slash" else expected == found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checks", nargs="*", type=Path, default=[CHECKS])
    parser.add_argument("-m", "--model", type=Path)
    options = parser.parse_args()
    checks = [check for path in options.checks for check in read_checks(path)]
    analyses = Tagger.load(options.model).tag_many(sentence for _, sentence, _ in checks)
    total: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for (format, _, expected), tagged in zip(checks, analyses, strict=True):
        total.update([format, "all"])
        if passes(format, tagged, expected.split()):
            right.update([format, "all"])
        else:
            print(f"expected {expected}\n   found", *FORMATS[format](tagged))
    for name in (*FORMATS, "all"):
        if total[name]:
            print(f"{name:13}{right[name]:4} of {total[name]:<4}{right[name] / total[name]:7.1%}")


if __name__ == "__main__":
    main()
