"""Fitting the pos layer."""

import numpy as np

from maxent_tag.arrays import Floats
from maxent_tag.corpus.batch import Labels
from maxent_tag.features import defaults
from maxent_tag.features.words import WordFrame
from maxent_tag.layers.pos import PosLayer
from maxent_tag.learning.gates import fit_gate
from maxent_tag.learning.settings import TrainingSettings
from maxent_tag.learning.tables import Learner, extended, held_out_probabilities, label_examples


def fit_pos(
    settings: TrainingSettings,
    words: WordFrame,
    start: PosLayer | None,
    *,
    refined: bool,
    held_out: bool,
) -> tuple[PosLayer, Floats | None]:
    """The layer, and if `held_out` its probabilities for each word as if it were new."""
    gold = settings.gold
    assert gold.batch.pos
    old = start.table if start else None
    labels, answers = extended(old, gold.batch.pos)
    if start and start.refined:
        parts = Labels(labels, np.where(gold.refined, -1, answers))
        guesses = start.likeliest(start.table.probabilities(words.rows()), parts)
        answers = np.where(guesses < 0, answers, guesses)
    examples = label_examples(gold.batch, words.rows(), answers)
    texts = defaults.pos_templates(words) + defaults.POS_WITH_GROUPS * settings.is_large
    gate = fit_gate(settings, "pos", examples, defaults.POS_GATE, old, labels)
    learner = Learner(
        settings.trainer, "pos", examples, texts, settings.plan("pos"), old, labels, gate
    )
    if not held_out:
        return PosLayer(learner.fit(), refined), None
    table, folds = learner.fit_with_folds(gold.fold)
    return PosLayer(table, refined), held_out_probabilities(gold.batch, words.rows(), folds)
