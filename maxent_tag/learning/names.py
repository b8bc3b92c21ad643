"""Fitting the names layer."""

import numpy as np

from maxent_tag.arrays import Ints, ranges
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.names import names_in
from maxent_tag.features import defaults
from maxent_tag.features.names import NameFrame
from maxent_tag.features.tags import TagFrame
from maxent_tag.layers.names import NamesLayer, place_labels, transition_keys
from maxent_tag.learning.gates import fit_gate
from maxent_tag.learning.settings import TrainingSettings
from maxent_tag.learning.tables import Learner, chain_examples, label_examples


def fit_names(settings: TrainingSettings, tags: TagFrame, start: NamesLayer | None) -> NamesLayer:
    batch = settings.gold.batch
    types, answers = _places(batch, start.types if start else ())
    labels = place_labels(types)
    steps, rows = transition_keys(labels), NameFrame(tags).rows()
    examples, old = label_examples(batch, rows, answers), start.table if start else None
    learner = Learner(
        settings.trainer,
        "names",
        chain_examples(batch, rows, answers, steps, settings.trainer),
        defaults.NAMES + defaults.NAMES_WITH_LIST * settings.has_word_list,
        settings.plan("names", fresh=start is None),
        old,
        labels,
        fit_gate(settings, "names", examples, defaults.NAMES_GATE, old, labels),
        extra_keys=steps,
    )
    return NamesLayer(learner.fit())


def _places(batch: Batch, known: tuple[str, ...]) -> tuple[tuple[str, ...], Ints]:
    """The types, and each word's index into their `place_labels`; -1 where its corpus has none."""
    assert batch.name
    first, last, kind = names_in(batch)
    types = tuple(dict.fromkeys((*known, *sorted(set(kind.strings())))))
    begin, lengths = 1 + 4 * kind.ids_in(types), last - first + 1
    answers = np.minimum(batch.name.ids, 0)
    answers[ranges(first, lengths)] = begin.repeat(lengths) + 1
    answers[first] = begin
    answers[last] = begin + 2 + (lengths == 1)
    return types, answers
