"""Empty each list of words that triples need, and print what that costs.

    python benchmarks/rules.py [-m MODEL]

A figure is how many more things are wrong without the list, so a list pays where it is positive.
The held-out checks take no part. Each sentence is tagged once.
"""

import argparse
from unittest.mock import patch

import clauses
import moods
import reading

from maxent_tag.corpus.batch import Batch
from maxent_tag.grammar.lists import TRIPLE_FILES, WordLists, read_lists
from maxent_tag.model import store
from maxent_tag.model.model import Model
from maxent_tag.tagging.pipeline import Pipeline
from maxent_tag.tagging.results import TaggedText, tagged_texts

LONG = clauses.read_checks(clauses.SETS["open"])
MOODS = moods.read_checks(moods.SETS["open"])
SHORT = [
    check
    for name in ("reading.tsv", "constructions.tsv")
    for check in reading.read_checks(clauses.CHECKS / name)
    if check[0] in ("triples", "row", "no-row")
]


def long_errors(check: clauses.Check, text: TaggedText) -> int:
    marked = clauses.mark(check, [clauses.Found(triple) for triple in text.triples])
    return len(marked.wrong) + len(marked.missed)


def short_errors(check: list[str], text: TaggedText) -> int:
    return not reading.passes(check[0], text, check[2].split())


def mood_errors(check: list[str], text: TaggedText) -> int:
    found = {triple.mood for triple in text.triples if check[1] in triple.predicate}
    return not moods.Outcome(*check, found).is_right


SETS = {
    "long": (LONG, [check.sentence for check in LONG], long_errors),
    "short": (SHORT, [check[1] for check in SHORT], short_errors),
    "moods": (MOODS, [check[0] for check in MOODS], mood_errors),
}


def errors(batches: dict[str, Batch], without: str | None = None) -> list[int]:
    lists = {name: words for file in TRIPLE_FILES for name, words in read_lists(file).items()}
    fewer = WordLists({name: [] if name == without else words for name, words in lists.items()})
    with patch("maxent_tag.phrases.triples.triple_lists", lambda: fewer):
        return [
            sum(map(count, checks, tagged_texts(texts, batches[name])))
            for name, (checks, texts, count) in SETS.items()
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("-m", "--model")
    model = store.load(parser.parse_args().model)
    assert isinstance(model, Model)
    batches = {name: Pipeline(model).text(texts) for name, (_, texts, _) in SETS.items()}
    base = errors(batches)
    print(f"{'':24}", *(f"{name:>7}" for name in SETS))
    print(f"{'errors with every list':24}", *(f"{count:7}" for count in base))
    for name in read_lists("triples"):
        more = (now - then for now, then in zip(errors(batches, name), base, strict=True))
        print(f"{name:24}", *(f"{count:+7}" for count in more), flush=True)


if __name__ == "__main__":
    main()
