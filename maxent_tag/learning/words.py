"""Fitting the words layer."""

import numpy as np

from maxent_tag.arrays import Ints
from maxent_tag.corpus.batch import Batch
from maxent_tag.features import defaults
from maxent_tag.features.atoms import AtomFrame
from maxent_tag.layers.cutter import Cutter
from maxent_tag.layers.word_chain import TRANSITION_KEYS, WordChain
from maxent_tag.layers.words import BEGINS, ENDS, PLACES, WordsLayer
from maxent_tag.learning.cut_corrections import corrected
from maxent_tag.learning.cutter import fit_cutter
from maxent_tag.learning.gates import fit_gate
from maxent_tag.learning.settings import TrainingSettings
from maxent_tag.learning.tables import Learner, chain_examples, label_examples
from maxent_tag.pretokenizer.atoms import atoms

# Words in a corpus. From fewer, a chain learns more than a cutter does.
FEWEST_FOR_CUTTER = 2_000_000


def fit_words(
    settings: TrainingSettings, rules: tuple[str, ...], start: WordsLayer | None
) -> WordsLayer:
    """A `start` keeps its kind. A new layer is a chain if the corpus is small."""
    gold, trainer = settings.gold, settings.trainer
    if isinstance(start, Cutter):
        return corrected(start, gold.batch, rules, trainer)
    if start is None and settings.sources and len(gold.batch) >= FEWEST_FOR_CUTTER:
        return fit_cutter(gold, rules, settings.sources, trainer)
    assert start is None or isinstance(start, WordChain)
    return _fit_chain(settings, rules, start)


def _fit_chain(
    settings: TrainingSettings, rules: tuple[str, ...], start: WordChain | None
) -> WordChain:
    gold, plan = settings.gold, settings.plan("words")
    batch, places = _atoms_and_places(gold.batch, rules)
    frame = AtomFrame(batch, gold.folded, settings.lexicon, settings.folds)
    listed = defaults.WORDS_GATE_WITH_LIST * settings.has_word_list
    examples, old = label_examples(batch, frame.rows(), places), start.table if start else None
    learner = Learner(
        settings.trainer,
        "words",
        chain_examples(batch, frame.rows(), places, TRANSITION_KEYS, settings.trainer),
        defaults.WORDS
        + defaults.WORDS_WITH_LIST * settings.has_word_list
        + defaults.WORDS_WITH_HEADWORDS * bool(settings.lexicon.headword.any()),
        plan,
        old,
        PLACES,
        fit_gate(settings, "words", examples, defaults.WORDS_GATE + listed, old, PLACES),
        extra_keys=TRANSITION_KEYS,
    )
    return WordChain(learner.fit())


def _atoms_and_places(words: Batch, rules: tuple[str, ...]) -> tuple[Batch, Ints]:
    """The atoms that tagging would see, cut further wherever the corpus cuts them."""
    lines = words.text.slices(words.line_start, words.line_end)
    found = atoms(lines, rules, split_sentences=False).batch
    marks = np.zeros((2, len(words.text.codes)), np.uint8)
    # The words may be only some of the text's sentences.
    for side, edges in enumerate((found.start, found.end)):
        word = words.start.searchsorted(edges) - 1
        marks[side, edges[(word >= 0) & (edges < words.end[word])]] = 1
    marks[0, words.start] = marks[1, words.end] = 2
    start, end = np.flatnonzero(marks[0]), np.flatnonzero(marks[1])
    lengths = np.diff(start.searchsorted(words.start[words.first]), append=len(start))
    places = BEGINS * (marks[0, start] == 2) + ENDS * (marks[1, end] == 2)
    return words.bare().changed(lengths=lengths, start=start, end=end), places
