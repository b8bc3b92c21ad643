"""A model for text: layers that run one after another over a batch.

Cutting words alone starts sooner because the code of the other layers is imported where it is used.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

import numpy as np

from maxent_tag.arrays import Bools, Ints, lazy
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.exemptions import Exemptions
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.corpus.text import Text
from maxent_tag.errors import SettingError
from maxent_tag.features.folding import Folding
from maxent_tag.features.frame import Frame
from maxent_tag.features.lexicon import NEVER, Lexicon
from maxent_tag.layers.base import Analysis, Layer
from maxent_tag.layers.cutter import Cutter, GapFrame
from maxent_tag.layers.registry import LAYERS
from maxent_tag.layers.words import WordsLayer, alone, begins_word, following
from maxent_tag.model.pieces import pieces, rejoined, word_starts
from maxent_tag.model.recording import keep_analysis

SCHEMES = ("school", "ud")

Kind = TypeVar("Kind", bound=Layer)


@dataclass(frozen=True, eq=False)
class Model:
    """layers: by name, in the order that they run. They share the folding and the lexicon.

    scheme: what it gives raw text. tagset: the treebank column that it learnt.
    converts: it learnt `ud`, with refined tags, and gives `school` through the converter.
    twin: opens the model that serves in its place for `ud`. Only the bundled one has one.
    rules: which kinds of text are never cut inside.
    negators: the words that deny something in its treebank, if that was not Chinese.
    """

    folding: Folding
    lexicon: Lexicon
    layers: Mapping[str, Layer]
    scheme: str = "ud"
    tagset: str = "upos"
    rules: tuple[str, ...] = ()
    exemptions: Exemptions | None = None
    converts: bool = False
    twin: Callable[[], "Model"] | None = None
    negators: tuple[str, ...] = ()

    @property
    def learnt_scheme(self) -> str:
        return "ud" if self.converts else self.scheme

    @property
    def treebank_scheme(self) -> str:
        """The default for given words and for CoNLL-U: `ud`, if it has that."""
        return "ud" if self.converts or self.twin else self.scheme

    @lazy
    def _twin(self) -> "Model":
        return self.twin() if self.twin else self

    def in_scheme(self, scheme: str | None) -> "Model":
        """The model that gives a scheme."""
        if scheme not in (None, *SCHEMES):
            raise SettingError(f"unknown scheme {scheme!r}. Choose school or ud.")
        if scheme not in (None, self.scheme, self.treebank_scheme):
            cure = f"Leave out --scheme, or train a model with --scheme {scheme}."
            raise SettingError(f"the model has no {scheme} scheme. {cure}")
        return self._twin if scheme == "ud" else self

    def layer(self, kind: type[Kind]) -> Kind | None:
        found = self.layers.get(kind.name)
        return found if isinstance(found, kind) else None

    def with_layer(self, layer: Layer) -> "Model":
        layers = {**self.layers, layer.name: layer}
        ordered = {name: layers[name] for name in LAYERS if name in layers}
        return replace(self, layers=ordered, twin=None)

    @lazy
    def cutter(self) -> WordsLayer | None:
        """The layer that finds words."""
        found = self.layers.get(WordsLayer.name)
        return found if isinstance(found, WordsLayer) else None

    @property
    def pos_labels(self) -> tuple[str, ...]:
        from maxent_tag.layers.pos import PosLayer

        return pos.table.labels if (pos := self.layer(PosLayer)) else ()

    @property
    def name_types(self) -> tuple[str, ...]:
        from maxent_tag.layers.names import NamesLayer

        return names.types if (names := self.layer(NamesLayer)) else ()

    def knows(self, batch: Batch) -> Bools:
        """Which words the training corpus had."""
        from maxent_tag.features.words import WordFrame

        return WordFrame(batch, self.folding(batch.text), self.lexicon).seen.values > NEVER

    @lazy
    def negation(self) -> tuple[str, ...] | None:
        """The negators that triples need, or None if those would lose negation.

        Chinese needs none, as its characters tell. Japanese has some of its words, and を too.
        """
        if self.negators:
            return self.negators
        words = [*"を的了是不我他"]
        known = self.knows(Batch.from_sentences([Sentence(words, [""] * len(words))]))
        return () if known.any() and not known[0] else None

    @lazy
    def has_headwords(self) -> bool:
        return bool(self.lexicon.headword.any())

    def headwords(self, text: Text) -> Callable[[Ints, Ints], Labels]:
        """A function that gives spans of this text their headword tags.

        A span that only the larger word list has is a PHRASE.
        """
        folded, lexicon = self.folding(text).text, self.lexicon
        names = (*lexicon.headword_tags, "PHRASE")

        def lookup(start: Ints, end: Ints) -> Labels:
            entries = lexicon.entries(folded.hashes(start, end))
            tags = lexicon.headword.take(entries)
            tags = np.where(tags < (lexicon.rank.take(entries) > 0), len(names) - 1, tags)
            return Labels(names, tags)

        return lookup

    def running(self, names: Iterable[str]) -> list[Layer]:
        """Those of the layers named that label words, and all that they need, in order."""
        wanted, found = set(names) - {WordsLayer.name}, []
        if wanted & {"syntax", "role"}:
            wanted.add("constituents")  # Both must agree with the phrases, if there are any.
        for name in reversed(list(self.layers)):
            if name in wanted:
                found.append(self.layers[name])
                wanted.update(found[-1].needs)
        return found[::-1]

    def segment(self, atoms: Batch, closed: Bools, scores: Ints | None = None) -> Batch:
        """Join atoms into words. A `closed` atom stays a word by itself.

        scores: a `Cutter`'s for their text, if those are at hand.
        """
        if not (cutter := self.cutter) or not len(atoms):
            return atoms

        def begins(frame: Frame, items: slice) -> Bools:
            keep_analysis(analysis := Analysis(frame, alone(closed[items])))
            return begins_word(cutter.run(analysis))

        if isinstance(cutter, Cutter):
            known = cutter.scores(atoms.text) if scores is None else scores
            opens = begins(GapFrame(atoms, known), slice(None))
        else:
            from maxent_tag.features.atoms import AtomFrame

            frame = partial(AtomFrame, folded=self.folding(atoms.text), lexicon=self.lexicon)
            opens = word_starts(atoms, lambda window, items: begins(frame(window), items))
        lengths = np.add.reduceat(opens, atoms.first, dtype=np.int64)
        start, end = atoms.start.compress(opens), atoms.end.compress(following(opens))
        return atoms.bare().changed(lengths=lengths, start=start, end=end)

    def analyse(
        self, words: Batch, layers: Iterable[Layer], given: Mapping[str, Labels]
    ) -> Analysis:
        """Run layers that label words. Over-long sentences are in pieces in the result."""
        from maxent_tag.features.words import WordFrame

        folded = self.folding(words.text)
        analysis = Analysis(WordFrame(pieces(words, folded), folded, self.lexicon), given)
        for layer in layers:
            analysis.answers |= layer.run(analysis)
        keep_analysis(analysis)
        return analysis

    def annotate(
        self, words: Batch, layers: Iterable[Layer], given: Mapping[str, Labels], tree: bool = False
    ) -> Batch:
        """The words with these layers' answers. Memory follows their number: see `windows`.

        tree: it will be read, so it must keep within the phrases.
        """
        if not len(words):
            return words.with_no_answers(name for layer in layers for name in layer.fills)
        analysis = self.analyse(words, layers, given)
        answers = analysis.answers
        if tree and analysis.levels:
            from maxent_tag.layers.syntax import SyntaxLayer

            if syntax := self.layer(SyntaxLayer):
                answers = answers | syntax.within_phrases(analysis)
        return rejoined(words.with_answers(answers))
