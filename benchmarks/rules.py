"""Switch off each rule that mends a tree or corrects a role, and print what that costs.

    python benchmarks/rules.py [SILVER.conllu] [-m MODEL]

A figure is how many more things are wrong without the rule, so a rule pays where it is positive.
The held-out checks take no part. SILVER, such as zh-genres-dev, adds agreement with the triples and
roles that all the rules read from its trees. Each sentence is parsed once.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from unittest.mock import patch

import clauses
import everyday
import reading

from maxent_tag.conversion import repairs, role_rules
from maxent_tag.conversion.school import to_school
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.reading import read_corpus
from maxent_tag.grammar.roles import tree_roles
from maxent_tag.grammar.tagset import refined_pos
from maxent_tag.model import store
from maxent_tag.model.model import Model
from maxent_tag.tagging.pipeline import Pipeline
from maxent_tag.tagging.results import TaggedText, tagged_texts

Errors = Callable[[Sequence[TaggedText]], int]
_SILVER_SENTENCES = 600


def triple_errors(checks: Sequence[clauses.Check], tagged: Sequence[TaggedText]) -> int:
    marks = (
        clauses.mark(check, [clauses.Found(triple) for triple in text.triples])
        for check, text in zip(checks, tagged, strict=True)
    )
    return sum(len(marked.wrong) + len(marked.missed) for marked in marks)


def analysis_errors(checks: Sequence[Sequence[str]], tagged: Sequence[TaggedText]) -> int:
    pairs = zip(checks, tagged, strict=True)
    return sum(not reading.passes(check[0], text, check[2].split()) for check, text in pairs)


def role_errors(checks: Sequence[everyday.Check], tagged: Sequence[TaggedText]) -> int:
    words = {text.text: text.words for text in tagged}
    return sum(
        next(word.role for word in words[check.sentence] if word.end >= check.end) != check.role
        for check in checks
    )


def _triples(tagged: Sequence[TaggedText]) -> Counter[object]:
    return Counter((text.text, *triple) for text in tagged for triple in text.triples)


def _roles(tagged: Sequence[TaggedText]) -> Counter[object]:
    return Counter((text.text, word.end, word.role) for text in tagged for word in text.words)


def disagreements(
    items: Callable[[Sequence[TaggedText]], Counter[object]], gold: Sequence[TaggedText]
) -> Errors:
    wanted = items(gold)
    return lambda tagged: ((found := items(tagged)) - wanted).total() + (wanted - found).total()


def in_school_terms(batch: Batch) -> list[TaggedText]:
    return tagged_texts(batch.text.slices(batch.line_start, batch.line_end), to_school(batch))


def measures(silver: str | None) -> list[tuple[list[str], dict[str, Errors]]]:
    """Sentences, each lot with the ways to count its errors."""
    hard = clauses.read_checks(clauses.SETS["open"])
    files = reading.CHECKS, reading.CHECKS.with_name("constructions.tsv")
    whole = [check for path in files for check in reading.read_checks(path)]
    roles = [check for check in everyday.read_checks(everyday.CHECKS) if check.half == "odd"]
    found: list[tuple[list[str], dict[str, Errors]]] = [
        ([check.sentence for check in hard], {"triples": partial(triple_errors, hard)}),
        ([check[1] for check in whole], {"analyses": partial(analysis_errors, whole)}),
        (sorted({check.sentence for check in roles}), {"roles": partial(role_errors, roles)}),
    ]
    if silver:
        sentences = read_corpus(silver)
        trees = Batch.from_sentences(sentences[:: len(sentences) // _SILVER_SENTENCES or 1])
        assert trees.pos and trees.xpos
        refined = refined_pos(trees.pos, trees.xpos)
        gold = in_school_terms(replace(trees, pos=refined, role=tree_roles(trees)))
        agreement = {
            "silver triples": disagreements(_triples, gold),
            "silver roles": disagreements(_roles, gold),
        }
        found.append(([text.text for text in gold], agreement))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("silver", nargs="?")
    parser.add_argument("-m", "--model")
    options = parser.parse_args()
    model = store.load(options.model)
    assert isinstance(model, Model)
    pipeline = Pipeline(model, scheme="ud", refined=True)
    parsed = [(pipeline.text(texts), counts) for texts, counts in measures(options.silver)]

    def errors() -> dict[str, int]:
        lots = [(in_school_terms(batch), counts) for batch, counts in parsed]
        return {name: count(tagged) for tagged, counts in lots for name, count in counts.items()}

    base = errors()
    print(f"{'':38}", *(f"{name:>15}" for name in base))
    print(f"{'errors with every rule':38}", *(f"{count:15}" for count in base.values()))
    for module, table in ((repairs, "_MENDERS"), (role_rules, "_GROUPS")):
        rules = getattr(module, table)
        for rule in rules:
            with patch.object(module, table, [other for other in rules if other is not rule]):
                more = [f"{count - base[name]:+15}" for name, count in errors().items()]
            name = f"{module.__name__.rpartition('.')[2]}.{rule.__name__}"
            print(f"{name:38}", *more, flush=True)


if __name__ == "__main__":
    main()
