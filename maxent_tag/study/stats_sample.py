"""The words of a corpus, or the uses of one word, as outcomes of four random variables."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise, repeat
from sys import intern
from typing import Any, Self

import numpy as np

from maxent_tag.arrays import Ints
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.files import quoted
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.errors import DataError
from maxent_tag.study.corpora import Corpus
from maxent_tag.study.passages import Passage

VARIABLES = ("word", "pos", "role", "relation")

_SOURCES = {"pos": "parts of speech", "role": "roles or trees", "relation": "trees"}
_FIELDS = {"word": "words", "pos": "pos", "role": "roles", "relation": "relations"}


@dataclass(eq=False)
class Sample:
    """table: how often each row of values of VARIABLES occurs; "" for one that is not measured.

    columns: the variables that all of the corpus has. sentences: the corpus, if it is to be kept.
    """

    name: str = ""
    word: str | None = None
    table: Counter[tuple[str, ...]] = field(default_factory=Counter)
    columns: tuple[str, ...] = VARIABLES
    words: int = 0
    sentences: list[Sentence] = field(default_factory=list)

    @classmethod
    def of(
        cls, name: str, corpus: Corpus, word: str | None, variables: Collection[str], keep: bool
    ) -> Self:
        """variables: those that may be asked about, beside the word and its tag."""
        total = cls(name, word)
        layers = ["pos", *["role"] * ("role" in variables), *["syntax"] * ("relation" in variables)]
        corpus.study(
            partial(_sample, word, {"word", "pos", *variables}, keep), total.add, (), layers
        )
        if not total.words:
            raise DataError(f"{name}: the file has no sentences. Name a corpus that has.")
        if not total.table:
            cure = "Write it as the corpus spells it and cuts it."
            raise DataError(f"{name}: the word {quoted(word or '')} does not occur. {cure}")
        return total

    def add(self, other: "Sample") -> None:
        self.table.update(other.table)
        self.columns = tuple(name for name in self.columns if name in other.columns)
        self.words += other.words
        self.sentences += other.sentences

    def _place(self, variable: str) -> int:
        if variable not in self.columns:
            cause = f"the corpus has no {_SOURCES[variable]}, so {variable} cannot be measured"
            cure = f"Choose --x and --y from: {', '.join(self.columns)}."
            raise DataError(f"{self.name}: {cause}. {cure}")
        return VARIABLES.index(variable)

    def pairs(self, x: str, y: str) -> Counter[tuple[str, str]]:
        first, second, pairs = self._place(x), self._place(y), Counter[tuple[str, str]]()
        for row, count in self.table.items():
            pairs[row[first], row[second]] += count
        return pairs

    def counts(self, variable: str) -> Counter[str]:
        return Counter({x: count for (x, _), count in self.pairs(variable, variable).items()})

    def outcomes(self, variable: str) -> tuple[Ints, Ints]:
        """The words of `sentences` that count, and a number for the value at each."""
        words, values = (
            Labels.from_strings(v for one in self.sentences for v in getattr(one, _FIELDS[name]))
            for name in ("word", variable)
        )
        chosen = (
            np.arange(self.words) if self.word is None else np.flatnonzero(words.among(self.word))
        )
        return chosen, values.ids[chosen]


def _sample(word: str | None, variables: Collection[str], keep: bool, passage: Passage) -> Sample:
    batch = passage.batch
    if not len(batch):
        return Sample()
    labels = dict(zip(VARIABLES[1:], (batch.pos, batch.role, batch.relation), strict=True))
    columns = {
        name: found.strings() for name, found in labels.items() if found and name in variables
    }
    columns["word"] = list(map(intern, batch.words())) if keep else batch.words()
    rows = zip(*(columns.get(name, repeat("")) for name in VARIABLES), strict=False)
    table = Counter(rows if word is None else (row for row in rows if row[0] == word))
    given = ("word", *(name for name, found in labels.items() if found))
    return Sample("", word, table, given, len(batch), _sentences(batch, columns) if keep else [])


def _sentences(batch: Batch, columns: dict[str, list[str]]) -> list[Sentence]:
    fields: dict[str, Any] = {_FIELDS[name]: values for name, values in columns.items()}
    fields["spaces"] = ["" if touches else " " for touches in np.roll(batch.touches_previous, -1)]
    return [
        Sentence(**{name: values[low:high] for name, values in fields.items()})
        for low, high in pairwise([*batch.first.tolist(), len(batch)])
    ]
