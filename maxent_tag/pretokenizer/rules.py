"""The rules that keep URLs, numbers and Latin words whole, and the choice of them for a corpus."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np

from maxent_tag.arrays import Bools, Ints
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.sentence import SCHOOL_TAGS
from maxent_tag.corpus.text import Text
from maxent_tag.pretokenizer.characters import (
    CONNECTOR,
    DIGIT,
    EMOJI,
    INVISIBLE,
    LETTER,
    UNSPACED,
    characters,
)
from maxent_tag.pretokenizer.patterns import (
    CLOSED_PATTERNS,
    OPEN_PATTERNS,
    PATTERNS,
    Spans,
    find_clitics,
    find_in_whole_text,
    find_patterns,
)

# Rules that join two neighbours by their kinds alone.
_RUNS = {
    "letters": ((LETTER, LETTER),),
    "digits": ((DIGIT, DIGIT),),
    "alphanumeric": ((LETTER, DIGIT), (DIGIT, LETTER)),
    "kana": ((UNSPACED, UNSPACED),),
}
_FIRM = 2
# Rules that tag a word by its shape.
_TAGS = {
    "link-tag": "X",
    "number-tag": "NUM",
    "emoji-tag": "SYM",
    "invisible-tag": "PUNCT",
    "handle-tag": "PROPN",
}
RULES = (*_RUNS, *PATTERNS, *OPEN_PATTERNS, *CLOSED_PATTERNS, "clitics", *_TAGS)

_NO_SPANS = Spans(*np.empty((2, 0), np.int64))
_NUMBERS = ("decimal", "thousands", "percent", "time", "fraction", "telephone", "date")
_LINKS = ("url", "email", "topic")
_FIRM_PATTERNS = frozenset((*_NUMBERS, *_LINKS, "handle"))
_CLOSED = ("brackets", *_LINKS, "date", "handle")
# Annotation is never perfect, so a corpus may go against a rule in a share of its cases, or in
# so few of all its words that the rule costs no accuracy.
_SHARE_OF_CASES = 0.15
_SHARE_OF_WORDS = 1 / 15_000


class Shapes:
    """What the rules say of a text, which must end in whitespace.

    joined: (characters,) no word begins here.
    firm: (characters,) not even an entry of the user's dictionary begins here.
    closed: the links, dates, handles, topics and brackets, each of which is a word by itself.
    """

    def __init__(self, text: Text, rules: Collection[str]) -> None:
        self.rules = rules
        self.kind, self.continues = characters(text)
        self.found = find_patterns(text, self.kind, self.continues, rules)
        self.found |= find_in_whole_text(text, rules)
        runs = _runs(self.kind, tuple(rules))
        self.firm, self.joined = self.continues | (runs == _FIRM), runs > 0
        for name, spans in self.found.items():
            if name != "brackets":  # Those are one character long.
                self.joined[inside := spans.inside()] = True
                self.firm[inside] |= name in _FIRM_PATTERNS
        if "clitics" in rules:
            self.joined[find_clitics(text)] = False
        self.closed = self.spans(*_CLOSED) if self.found else _NO_SPANS
        if len(self.closed.start):
            self.joined[self.closed.start] = self.joined[self.closed.end] = False
            if not self.found.keys().isdisjoint(_CLOSED[1:]):
                self.joined[self.closed.inside()] = True
        self.joined |= self.continues

    def spans(self, *names: str) -> Spans:
        found = [self.found[name] for name in names if name in self.found]
        if len(found) < 2:
            return found[0] if found else _NO_SPANS
        return Spans(*np.concatenate(found, axis=1))

    def tags(self, start: Ints, end: Ints) -> Labels:
        """The tag that each word has by its shape alone; -1 for most."""
        ids = np.full(len(start), -1)
        for number, rule in enumerate(_TAGS):
            if rule in self.rules:
                ids[self.have_shape(rule, start, end)] = number
        return Labels(tuple(_TAGS.values()), ids)

    def have_shape(self, rule: str, start: Ints, end: Ints) -> Ints:
        """The words that a tagging rule speaks of."""
        if rule in ("link-tag", "handle-tag"):
            names = _LINKS if rule == "link-tag" else ("handle",)
            if self.found.keys().isdisjoint(names):
                return start[:0]
            links = self.spans(*names)
            if not len(links.start):
                return links.start
            words = np.flatnonzero(np.isin(start, links.start, kind="table"))
            return words[np.isin(end[words], links.end)]
        kind = {"number-tag": DIGIT, "emoji-tag": EMOJI, "invisible-tag": INVISIBLE}[rule]
        (words,) = (self.kind.take(start) == kind).nonzero()
        if not len(words):
            return words
        fits = self.kind == kind
        if kind == DIGIT:
            fits |= self.firm & (self.kind == CONNECTOR)
        misfits = np.flatnonzero(~fits[1:] & fits[:-1]) + 1
        return words[misfits[misfits.searchsorted(start[words])] >= end[words]]


def _runs(kind: Ints, rules: tuple[str, ...]) -> Ints:
    """(characters,) 1 or _FIRM where these rules join a character to the one before, else 0."""
    # Each kind and the one before it, read as one number of two bytes.
    pairs = np.ndarray(len(kind), "<u2", b"\0" + kind.tobytes(), 0, (1,))
    return _run_table(rules).take(pairs)


@lru_cache
def _run_table(rules: tuple[str, ...]) -> Ints:
    table = np.zeros((DIGIT + 1) << 8, np.uint8)
    for name in _RUNS.keys() & rules:
        for before, after in _RUNS[name]:
            table[after << 8 | before] = _FIRM if name in ("letters", "digits") else 1
    return table


def is_universal(tags: Collection[str]) -> bool:
    """Whether these are UD's parts of speech, plain or refined as in PART:SFN."""
    return {tag.partition(":")[0] for tag in tags} <= SCHOOL_TAGS


def choose_rules(gold: Batch) -> tuple[str, ...]:
    """The rules that the corpus does not contradict."""
    shapes = Shapes(gold.text, (*PATTERNS, *OPEN_PATTERNS, *CLOSED_PATTERNS))
    is_cut = np.zeros(len(gold.text.codes), bool)
    is_cut[gold.start] = is_cut[gold.end] = True

    def is_common(cases: Bools) -> bool:
        return cases.sum() > max(_SHARE_OF_CASES * len(cases), _SHARE_OF_WORDS * len(gold))

    # Unlike the others, this rule only offers a cut, and is chosen if the corpus makes it.
    clitics = find_clitics(gold.text)
    wanted = ["clitics"] if is_common(is_cut[clitics]) else []
    is_cut[clitics] = False
    cuts = is_cut.cumsum()
    against: dict[str, Bools] = {}
    for name in _RUNS:
        joined = _runs(shapes.kind, (name,)) > 0
        start, end = np.flatnonzero(np.diff(joined)).reshape(-1, 2).T
        against[name] = cuts[end] > cuts[start]
    for name in (*PATTERNS, *OPEN_PATTERNS):
        start, end = shapes.spans(name)
        against[name] = cuts[end - 1] > cuts[start]
    for name in CLOSED_PATTERNS:
        start, end = shapes.spans(name)
        against[name] = (cuts[end - 1] > cuts[start]) | ~is_cut[start] | ~is_cut[end]
    pos = gold.pos and gold.pos.renamed([name.partition(":")[0] for name in gold.pos.names])
    for name, tag in _TAGS.items():
        if pos and is_universal(pos.names):
            against[name] = ~pos.among(tag)[shapes.have_shape(name, gold.start, gold.end)]
    return (*(name for name, cases in against.items() if not is_common(cases)), *wanted)
