"""Check the default output against three files of cases, and report the share right by kind.

    python benchmarks/cases.py FOLDER [-m MODEL] [--misses]

real-text.tsv has a kind, a sentence and what is expected, with tabs between:
  words: each is one word.            slash: these word/POS pairs appear.
  names: all the names, or -.         constituents: the whole line.
  row: a triple matches subject|predicate|object, where * is any text.   no-row: none does.
real-inputs.json has objects with an `input`, perhaps a `dict`, and any of these:
  whole: are words.   never: are not.   apart: are in no word.   pos: words with their tags.
  sentences: a count.   names: all the names, each with its type.
report-inputs.json is alike, but its `names`, `search` terms and top five `keywords` need only be
among the results, and `no_keywords` must not be.
"""

import argparse
import json
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from maxent_tag import Tagger, keywords
from maxent_tag.tagging.results import TaggedText


class Outcome(NamedTuple):
    kind: str
    text: str
    right: bool
    found: str


def slashed(tagged: TaggedText) -> list[str]:
    return [f"{word.text}/{word.pos}" for word in tagged.words]


def check_row(kind: str, tagged: TaggedText, expected: str) -> tuple[bool, list[str]]:
    if kind in ("words", "slash"):
        found = slashed(tagged) if kind == "slash" else [word.text for word in tagged.words]
        return set(expected.split()) <= set(found), found
    if kind == "names":
        found = [f"{name.text}/{name.type}" for name in tagged.names]
        return (found or ["-"]) == expected.split(), found
    if kind == "constituents":
        found = [f"{part.text}/{part.role}" for part in tagged.constituents]
        return found == expected.split(), found
    found = ["|".join(triple[:3]) for triple in tagged.triples]
    return any(fnmatchcase(row, expected) for row in found) == (kind == "row"), found


def text_cases(path: Path, model: str | None) -> Iterator[Outcome]:
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    rows = [line.split("\t") for line in lines if line.strip() and not line.startswith("#")]
    analyses = Tagger.load(model).tag_many(text for _, text, _ in rows)
    for (kind, text, expected), tagged in zip(rows, analyses, strict=True):
        right, found = check_row(kind, tagged, expected)
        yield Outcome(kind, text, right, " ".join(found))


def check_input(case: dict, tagged: TaggedText) -> bool:
    words = {word.text for word in tagged.words}
    names = [[case["input"][name.start : name.end], name.type] for name in tagged.names]
    return (
        words.issuperset(case.get("whole", ()))
        and words.isdisjoint(case.get("never", ()))
        and not any(part in word for part in case.get("apart", ()) for word in words)
        and set(map("/".join, case.get("pos", {}).items())) <= set(slashed(tagged))
        and case.get("sentences") in (None, len(tagged.sentences))
        and case.get("names") in (None, names)
    )


def check_report(case: dict, tagged: TaggedText, tagger: Tagger) -> bool:
    (row,) = keywords([case["input"]], tagger=tagger, top=5)
    terms = {term["text"] for term in row["keywords"]}
    names = [[name.text, name.type] for name in tagged.names]
    return (
        check_input(case | {"names": None}, tagged)
        and all(name in names for name in case.get("names", ()))
        and set(tagger.cut(case["input"], search=True)).issuperset(case.get("search", ()))
        and terms.issuperset(case.get("keywords", ()))
        and terms.isdisjoint(case.get("no_keywords", ()))
    )


def input_cases(path: Path, model: str | None) -> Iterator[Outcome]:
    plain = Tagger.load(model)
    for case in json.loads(path.read_text(encoding="utf-8-sig")):
        tagger = plain
        if "dict" in case:
            with tempfile.TemporaryDirectory() as folder:
                (dictionary := Path(folder, "dict.txt")).write_text(case["dict"], encoding="utf-8")
                tagger = Tagger.load(model, dictionaries=dictionary)
        tagged = tagger.tag(case["input"])
        found = slashed(tagged) + [f"[{name.text}/{name.type}]" for name in tagged.names]
        is_report = path.stem == "report-inputs"
        right = check_report(case, tagged, tagger) if is_report else check_input(case, tagged)
        yield Outcome(path.stem, case["input"], right, " ".join(found))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("-m", "--model")
    parser.add_argument("--misses", action="store_true", help="print each case that fails")
    arguments = parser.parse_args()
    by_kind = defaultdict(list)
    for outcome in (
        *text_cases(arguments.folder / "real-text.tsv", arguments.model),
        *input_cases(arguments.folder / "real-inputs.json", arguments.model),
        *input_cases(arguments.folder / "report-inputs.json", arguments.model),
    ):
        by_kind[outcome.kind].append(outcome.right)
        if arguments.misses and not outcome.right:
            print(outcome.kind, outcome.text, outcome.found, sep="\t")
    for kind, marks in by_kind.items():
        print(f"{kind:14}{sum(marks):4} of {len(marks):<4}{sum(marks) / len(marks):6.0%}")


if __name__ == "__main__":
    main()
