"""The pointwise words layer: each gap is a choice of its own, p(cut|x) = exp(Σλf)/Z."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from maxent_tag.archive import Dump, Section, nested
from maxent_tag.arrays import Ints, Keys, lazy
from maxent_tag.core.accounts import Decision, Summary
from maxent_tag.corpus.batch import Answers, Batch
from maxent_tag.corpus.text import Text
from maxent_tag.features.alphabet import LONGEST, REACH, Alphabet, padded_places, string_hashes
from maxent_tag.features.frame import Frame
from maxent_tag.features.gaps import WEIGHTS, Conjunctions, Reader
from maxent_tag.features.string_table import StringTable
from maxent_tag.layers.base import Analysis
from maxent_tag.layers.words import WordsLayer, must_begin, places_of

LABELS = ("no cut", "cut")
# Weights and scores are whole numbers, so a gap scores exactly the same in any batch.
STEPS_A_NAT = 16

_GAPS_AT_ONCE = 4096
_BEYOND = 2 * REACH + LONGEST - 2
_OWN, _read_weights = len(WEIGHTS), Reader(WEIGHTS)


class GapFrame(Frame):
    """Atoms, and the `Cutter.scores` of their text."""

    def __init__(self, atoms: Batch, scores: Ints) -> None:
        super().__init__(atoms)
        self.scores = scores


@dataclass(frozen=True, eq=False)
class Cutter(WordsLayer):
    """A weight is for a cut; those for no cut are 0.

    strings: the rows that features.gaps describes. Each weight there is the sum of the string's
    own and those of its classes.
    weights: (combinations,) those of the conjunctions.
    string_weights: how many of those of the strings are not zero.
    corrections: the weights that adapting has added to strings.
    """

    alphabet: Alphabet
    strings: StringTable
    conjunctions: Conjunctions
    weights: Ints
    training: Mapping[str, Any]
    string_weights: int = 0
    corrections: StringTable | None = None

    @lazy
    def _reader(self) -> Reader:
        return Reader([*WEIGHTS, *self.conjunctions.bytes])

    def _features(self, hashes: Keys) -> tuple[Ints, Ints]:
        """(features, gaps) the weights of the strings and templates; and the latter's numbers."""
        found, joined = self._reader(self.strings(hashes)), self.conjunctions
        numbers = joined.numbers(found[_OWN:])
        return np.concatenate((found[:_OWN], self.weights.take(numbers, mode="clip"))), numbers

    def _scored(self, symbols: Keys) -> Ints:
        hashes = string_hashes(symbols)
        scores = np.add.reduce(self._features(hashes)[0], 0, np.int16)
        if self.corrections:
            scores += np.add.reduce(_read_weights(self.corrections(hashes)), 0, np.int16)
        return scores

    def line_scores(self, line: str) -> Ints:
        """`scores` for a text of one line and its newline."""
        return self._in_pieces(self.alphabet.symbols(line))[: len(line)]

    def scores(self, text: Text) -> Ints:
        """(characters,) Σλf for a cut before each, in steps. Over 0, a cut is likelier."""
        return self._in_pieces(self.alphabet.symbols(text.string)).take(padded_places(text))

    def _in_pieces(self, symbols: Keys) -> Ints:
        if len(symbols) <= _GAPS_AT_ONCE + _BEYOND:
            return self._scored(symbols)
        pieces = range(0, len(symbols) - _BEYOND, _GAPS_AT_ONCE)
        size = _GAPS_AT_ONCE + _BEYOND
        return np.concatenate([self._scored(symbols[low : low + size]) for low in pieces])

    def run(self, analysis: Analysis) -> Answers:
        likely = analysis.frame(GapFrame).scores.take(analysis.batch.start) > 0
        return places_of(likely | must_begin(analysis))

    def explain(self, analysis: Analysis, items: Sequence[int]) -> Iterator[dict[str, Decision]]:
        """The decision on the gap after each atom."""
        atoms = analysis.batch
        symbols, places = self.alphabet.symbols(atoms.text.string), padded_places(atoms.text)
        is_bound = np.append(must_begin(analysis), True)
        for atom in items:
            if is_bound[atom + 1]:
                yield {"place": Decision(LABELS[1:], [], np.zeros((0, 1)), 0)}
            else:
                low = places[atoms.end[atom]]
                yield {"place": self._decision(symbols[low : low + _BEYOND + 1])}

    def _decision(self, symbols: Keys) -> Decision:
        """symbols: those around one gap."""
        hashes = string_hashes(symbols)
        own, numbers = self._features(hashes)
        names, weights = self.conjunctions.names(numbers[:, 0]), [*own[_OWN:, 0]]
        for prefix, table in (("", self.strings), ("corrected ", self.corrections)):
            found = _read_weights(table(hashes))[:, 0] if table else ()
            for (start, length, _), weight in zip(WEIGHTS, found, strict=False):
                if weight:
                    string = self.alphabet.spelt(symbols[REACH + start :][:length])
                    names.append(f"{prefix}string{length}[{start}]={string}")
                    weights.append(weight)
        for_cut = np.array(weights, np.float64) / STEPS_A_NAT
        both = np.stack([np.zeros_like(for_cut), for_cut], axis=1)
        return Decision(LABELS, names, both, int(for_cut.sum() > 0))

    def summaries(self) -> list[Summary]:
        strings = [f"string{byte.length}[{byte.start}]" for byte in WEIGHTS]
        added = np.count_nonzero(self.corrections.rows) if self.corrections else 0
        count = self.string_weights + np.count_nonzero(self.weights) + added
        templates = [*strings, *self.conjunctions.templates]
        return [Summary(self.name, LABELS, templates, int(count), self.training)]

    def dump(self) -> Dump:
        parts = {name: getattr(self, name) for name in _PARTS}
        dumps = {name: part.dump() for name, part in parts.items() if part}
        fields, arrays = nested(
            dumps, training=dict(self.training), string_weights=self.string_weights
        )
        return Dump(fields, arrays | {"weights": self.weights})

    @classmethod
    def restore(cls, section: Section) -> Self:
        conjunctions = Conjunctions.restore(section.part("conjunctions"))
        is_adapted = "corrections" in section.fields
        return cls(
            Alphabet.restore(section.part("alphabet")),
            StringTable.restore(section.part("strings")),
            conjunctions,
            section.array("weights", np.int8, conjunctions.size),
            section.field("training", dict),
            section.field("string_weights", int),
            StringTable.restore(section.part("corrections")) if is_adapted else None,
        )


_PARTS = ("alphabet", "strings", "conjunctions", "corrections")
