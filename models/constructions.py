"""Plain sentences of the kinds that people type and that corpora seldom have.

The patterns and their words are in constructions.txt, and the shapes of names in name_shapes.txt.
"""

from itertools import islice
from pathlib import Path

from tree_notation import Patterns

from maxent_tag.corpus.sentence import Sentence

_FILES = [Path(__file__).with_name(name) for name in ("constructions.txt", "name_shapes.txt")]
_DRAWS = 5  # for each sentence wanted, before a kind counts as used up


def read_patterns(seed: int) -> Patterns:
    return Patterns(_FILES, seed)


def constructions(count: int = 8000, seed: int = 0) -> list[Sentence]:
    """About `count` different sentences, shuffled, with each kind in its share."""
    patterns = read_patterns(seed)
    total = sum(patterns.shares.values())
    made: dict[str, Sentence] = {}
    for kind, share in patterns.shares.items():
        wanted = round(count * share / total)
        goal = len(made) + wanted
        for sentence in islice(patterns.sentences(kind), _DRAWS * wanted):
            made.setdefault(sentence.text(), sentence)
            if len(made) == goal:
                break
    return patterns.random.sample([*made.values()], len(made))
