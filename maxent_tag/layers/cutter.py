"""The pointwise words layer: each gap is a choice of its own, p(cut|x) = exp(Σλf)/Z."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from maxent_tag.archive import Dump, Section, nested
from maxent_tag.arrays import Floats, Ints, Keys, lazy
from maxent_tag.core.accounts import Decision, Summary
from maxent_tag.corpus.batch import Answers, Batch
from maxent_tag.corpus.text import Text
from maxent_tag.features.alphabet import LONGEST, REACH, Alphabet, padded_places, string_hashes
from maxent_tag.features.frame import Frame
from maxent_tag.features.gaps import OFFSETS, WEIGHTS, Conjunctions, around_gaps
from maxent_tag.features.string_table import StringTable
from maxent_tag.layers.base import Analysis
from maxent_tag.layers.words import WordsLayer, must_begin, places_of

LABELS = ("no cut", "cut")
# Weights and scores are whole numbers, so a gap scores exactly the same in any batch.
STEPS_A_NAT = 16

_GAPS_AT_ONCE = 2048
_BEYOND = 2 * REACH + LONGEST - 2
_WEIGHT_PLACES = np.array([byte.place for byte in WEIGHTS])
_LARGEST_SUM = 128 * len(WEIGHTS)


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
    corrections: the weights that adapting has added to strings.
    """

    alphabet: Alphabet
    strings: StringTable
    conjunctions: Conjunctions
    weights: Ints
    training: Mapping[str, Any]
    corrections: StringTable | None = None

    @lazy
    def _reading(self) -> tuple[Ints, Floats, Ints, Ints]:
        """The bytes to gather, and how one product turns them into places in a table of weights.

        The strings' weights are summed by the same product, and the sum looks itself up.
        """
        joined, count = self.conjunctions, len(WEIGHTS)
        places = np.array([byte.place for byte in (*WEIGHTS, *joined.bytes)])
        strides = np.zeros((1 + len(joined.templates), len(places)), np.float32)
        strides[0, :count], strides[1:, count:] = 1, joined.strides
        starts = np.append(joined.size + _LARGEST_SUM, joined.starts)[:, None]
        sums = np.arange(-_LARGEST_SUM, _LARGEST_SUM, dtype=np.int16)
        return places, strides, starts.astype(np.float32), np.append(self.weights, sums)

    def _numbers(self, hashes: Keys) -> Ints:
        places, strides, starts, _ = self._reading
        numbers = strides.dot(around_gaps(self.strings(hashes))[places].astype(np.float32))
        numbers += starts
        return numbers.astype(np.intp)

    def _scored(self, symbols: Keys) -> Ints:
        hashes = string_hashes(symbols)
        weights = self._reading[-1].take(self._numbers(hashes), mode="clip")
        scores = np.add.reduce(weights, 0, np.int16)
        if self.corrections:
            scores += around_gaps(self.corrections(hashes))[_WEIGHT_PLACES].sum(0, np.int16)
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
        numbers = self._numbers(hashes)[1:, 0]
        names, weights = (
            self.conjunctions.names(numbers),
            [*self.weights.take(numbers, mode="clip")],
        )
        for prefix, table in (("", self.strings), ("corrected ", self.corrections)):
            found = around_gaps(table(hashes))[_WEIGHT_PLACES, 0] if table else ()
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
        # Rows do not say their string's length, so only the bytes that are weights in all count.
        shared = min(map(len, OFFSETS.values()))
        tables = filter(None, (self.strings, self.corrections))
        count = sum(np.count_nonzero(table.rows[:, :shared]) for table in tables)
        count += np.count_nonzero(self.weights)
        templates = [*strings, *self.conjunctions.templates]
        return [Summary(self.name, LABELS, templates, int(count), self.training)]

    def dump(self) -> Dump:
        parts = {name: getattr(self, name) for name in _PARTS}
        dumps = {name: part.dump() for name, part in parts.items() if part}
        fields, arrays = nested(dumps, training=dict(self.training))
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
            StringTable.restore(section.part("corrections")) if is_adapted else None,
        )


_PARTS = ("alphabet", "strings", "conjunctions", "corrections")
