import random
import re

import pytest

from maxent_tag.pretokenizer.patterns import _CLUES, CLOSED_PATTERNS, OPEN_PATTERNS, PATTERNS

EVERY = PATTERNS | OPEN_PATTERNS | CLOSED_PATTERNS
PIECES = [
    *"a1c０好e ",
    *sorted(set("".join(_CLUES.values()))),
    "12",
    "345",
    "2024",
    "www",
    "com",
    "::",
]


@pytest.mark.parametrize("name", EVERY)
def test_a_pattern_matches_no_text_that_lacks_its_clues(name):
    pieces = random.Random(0).choices(PIECES, k=100_000)
    text = "".join(piece for piece in pieces if set(piece).isdisjoint(_CLUES[name]))
    assert not re.search(EVERY[name], text, re.IGNORECASE)
