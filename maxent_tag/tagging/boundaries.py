"""Why a text is cut, or is not, at each place in and around a word."""

from collections.abc import Iterator, Mapping

import numpy as np

from maxent_tag.arrays import Bools
from maxent_tag.core.accounts import Decision
from maxent_tag.corpus.batch import Batch
from maxent_tag.layers.base import Analysis, Layer
from maxent_tag.layers.cutter import Cutter
from maxent_tag.output.explanations import Boundary, Totals
from maxent_tag.pretokenizer.characters import EMOJI, INVISIBLE
from maxent_tag.pretokenizer.dictionary import Dictionary
from maxent_tag.pretokenizer.rules import Shapes

# The labels of a cutter and of a chain that end a word after their atom.
_CUTS = ("cut", "end", "single")


class Boundaries:
    """The words layer's finished `analysis`, whose items are atoms, and the rules that bound it."""

    def __init__(
        self, cutter: Layer, analysis: Analysis, rules: tuple[str, ...], words: Dictionary | None
    ) -> None:
        self._atoms = atoms = analysis.batch
        self._texts, self._shapes = atoms.words(), Shapes(atoms.text, rules)
        self._cutter, self._analysis = cutter, analysis
        self._closed = analysis.given["place"].ids >= 0
        self._entries = set(zip(*words.occurrences(atoms.text), strict=True)) if words else set()

    def of_words(
        self, words: Batch, places: list[int], printed: Batch
    ) -> Iterator[tuple[list[tuple[str, Decision]], list[Boundary]]]:
        """For each of these words, the decision on each atom, and its boundaries."""
        atoms = self._atoms
        is_cut = np.isin(atoms.start, printed.start)
        first = atoms.start.searchsorted(words.start[places]).tolist()
        stop = atoms.start.searchsorted(words.end[places]).tolist()
        wanted = [range(max(low - 1, 0), high) for low, high in zip(first, stop, strict=True)]
        found = self._cutter.explain(self._analysis, [atom for run in wanted for atom in run])
        for low, run in zip(first, wanted, strict=True):
            decisions = {atom: next(found)["place"] for atom in run}
            own = range(low, run.stop)
            boundaries = [self._before(low, decisions, is_cut)]
            for atom in own:
                boundaries += [*self._inside(atom), self._before(atom + 1, decisions, is_cut)]
            yield [(self._subject(atom), decisions[atom]) for atom in own], boundaries

    def _subject(self, atom: int) -> str:
        """What a decision is about: the atom in a chain, and else the gap after it."""
        if isinstance(self._cutter, Cutter):
            return f"{self._texts[atom]}|{''.join(self._texts[atom + 1 : atom + 2])}"
        return self._texts[atom]

    def _before(self, atom: int, decisions: Mapping[int, Decision], printed: Bools) -> Boundary:
        atoms, texts = self._atoms, self._texts
        if atom == len(atoms) or not atoms.position[atom]:
            left, right = texts[atom - 1] if atom else "", "".join(texts[atom : atom + 1])
            return Boundary(left, right, True, 1.0, True, "the edge of a sentence")
        decision, rule = decisions[atom - 1], None
        if not atoms.touches_previous[atom]:
            rule = "a space"
        elif self._closed[atom - 1] or self._closed[atom]:
            closed = atom - 1 if self._closed[atom - 1] else atom
            rule = f"{texts[closed]} is a word by itself: {self._holder(closed)}"
        ends = np.array([label in _CUTS for label in decision.labels])
        chance = min(float(Totals.of(decision).probabilities[ends].sum()), 1.0)
        is_cut = bool(ends[decision.chosen])
        return Boundary(texts[atom - 1], texts[atom], is_cut, chance, bool(printed[atom]), rule)

    def _inside(self, atom: int) -> Iterator[Boundary]:
        """One row stands for all the places inside an atom."""
        if len(text := self._texts[atom]) > 1:
            rule = f"{text} is never cut: {self._holder(atom)}"
            yield Boundary(text[0], text[1:], False, 0.0, False, rule)

    def _holder(self, atom: int) -> str:
        """What makes an atom one piece."""
        shapes, start, end = self._shapes, self._atoms.start[atom], self._atoms.end[atom]
        if (start, end) in self._entries:
            return "an entry of your dictionary"
        found = shapes.found.items()
        if names := [name for name, at in found if ((at.start < end) & (at.end > start)).any()]:
            return f"the pattern {', '.join(names)}"
        if shapes.kind[start] in (EMOJI, INVISIBLE):
            return "an emoji" if shapes.kind[start] == EMOJI else "an invisible mark"
        if shapes.continues[start + 1 : end].all():
            return "one character with its marks"
        return "a run of letters or digits"
