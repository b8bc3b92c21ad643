"""The words of a corpus, or the uses of one word, as outcomes of four random variables."""

from collections import Counter
from dataclasses import dataclass
from typing import Self

import numpy as np

from maxent_tag.arrays import Ints
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.files import quoted
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.errors import DataError
from maxent_tag.grammar.roles import tree_roles

VARIABLES = ("word", "pos", "role", "relation")

_SOURCES = {"pos": "parts of speech", "role": "roles or trees", "relation": "trees"}


@dataclass(frozen=True, eq=False)
class Sample:
    """sentences: the whole corpus. chosen: the words of it that count.

    columns: for each variable that the corpus has, its value at each chosen word.
    """

    name: str
    word: str | None
    sentences: list[Sentence]
    chosen: Ints
    columns: dict[str, Labels]

    @classmethod
    def of(cls, name: str, sentences: list[Sentence], word: str | None) -> Self:
        if not sentences:
            raise DataError(f"{name}: the file has no sentences. Name a corpus that has.")
        batch = Batch.from_sentences(sentences)
        words, role = Labels.from_strings(batch.words()), batch.role
        if role is None and batch.pos and batch.relation and batch.head is not None:
            role = tree_roles(batch)
        chosen = np.arange(len(batch)) if word is None else np.flatnonzero(words.among(word))
        if not len(chosen):
            cure = "Write it as the corpus spells it and cuts it."
            raise DataError(f"{name}: the word {quoted(word or '')} does not occur. {cure}")
        given = zip(VARIABLES, (words, batch.pos, role, batch.relation), strict=True)
        columns = {variable: labels.take(chosen) for variable, labels in given if labels}
        return cls(name, word, sentences, chosen, columns)

    def column(self, variable: str) -> Labels:
        if variable not in self.columns:
            cause = f"the corpus has no {_SOURCES[variable]}, so {variable} cannot be measured"
            cure = f"Choose --x and --y from: {', '.join(self.columns)}."
            raise DataError(f"{self.name}: {cause}. {cure}")
        return self.columns[variable]

    def counts(self, variable: str) -> Counter[str]:
        return Counter(self.column(variable).strings())

    def pairs(self, x: str, y: str) -> Counter[tuple[str, str]]:
        return Counter(zip(self.column(x).strings(), self.column(y).strings(), strict=True))
