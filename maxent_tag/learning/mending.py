"""Adapting a text model: each layer learns from the sentences that it gets wrong.

Fitting a model to its own answers would only make it surer of them, errors and all. So a corpus
with no corrections gives the same model back.
"""

from collections.abc import Collection, Sequence

import numpy as np

from maxent_tag.arrays import Bools
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.grammar.exemptions import alike
from maxent_tag.learning.cascade import fit_layers
from maxent_tag.learning.course import Course
from maxent_tag.learning.exempting import exempt_from_school, exempt_from_shapes
from maxent_tag.learning.gold import Gold, gather
from maxent_tag.learning.trainer import Trainer
from maxent_tag.learning.views import as_tagging_splits, in_layers_terms, is_in_school_scheme
from maxent_tag.model import TEXT_LAYERS, Model
from maxent_tag.pipeline import Pipeline, foreign_sentences
from maxent_tag.segmentation.characters import characters

# A fit may spoil sentences that were right. They join the next one, and hold the model in place.
_FITS = 3
# A new tag changes the tree, and with it what the school scheme's rules do. So look again.
_READINGS = 3


def adapt(
    model: Model,
    corpora: Sequence[list[Sentence]],
    layers: Collection[str],
    trainer: Trainer,
    *,
    scheme: str | None,
) -> Model:
    """scheme: "ud" if the corpora are known to be in that scheme."""
    corpora = [as_tagging_splits(model, corpus) for corpus in corpora]
    in_school = [scheme != "ud" and is_in_school_scheme(model, corpus) for corpus in corpora]
    school = [corpus for corpus, is_school in zip(corpora, in_school, strict=True) if is_school]
    xpos, refine, start = model.tagset == "xpos", model.scheme == "school", model
    for reading in range(_READINGS if school else 1):
        lessons = [
            in_layers_terms(model, corpus, literal=reading > 0) if is_school else corpus
            for corpus, is_school in zip(corpora, in_school, strict=True)
        ]
        gold, before = gather(lessons, model.parts["folding"], xpos=xpos, refine=refine), model
        foreign = foreign_sentences(model, gold.batch, characters(gold.batch.text).kind)
        if "pos" in layers:
            model = exempt_from_shapes(model, gold.batch.select(np.flatnonzero(~foreign)))
        for layer in (name for name in TEXT_LAYERS if name in layers):
            model = _mended(model, gold, layer, _answered(gold, layer, foreign), trainer)
        if school:
            model = exempt_from_school(model, school)
        if model is before:
            break
    if trainer.report and foreign.any():
        trainer.report(f"sentences with no Chinese, which stay X and none: {foreign.sum():,}")
    if trainer.report and model is start:
        trainer.report("the model already gives these answers, so it stays as it is")
    return model


def _answered(gold: Gold, layer: str, foreign: Bools) -> Bools:
    """The sentences that a layer can learn from."""
    if layer == "words":
        return np.ones_like(foreign)
    labels = getattr(gold.batch, "relation" if layer == "syntax" else layer)
    return ~foreign & (labels.ids[gold.batch.first] >= 0)


def _mended(start: Model, gold: Gold, layer: str, answered: Bools, trainer: Trainer) -> Model:
    model, taught = start, np.zeros_like(answered)
    for _ in range(_FITS):
        wrong = answered & ~taught
        if wrong.any() and layer in model.layers:
            unseen = np.flatnonzero(wrong)
            wrong[unseen] = _mistaken(model, gold.select(unseen), layer)
        if not wrong.any():
            break
        taught |= wrong
        if 2 * taught.sum() > answered.sum():  # New text, not corrections: one fit to all of it.
            taught = answered
        course = Course(gold.select(np.flatnonzero(taught)), start.parts["lexicon"], trainer, True)
        model = fit_layers(course, [layer], start)
    return model


def _mistaken(model: Model, gold: Gold, layer: str) -> Bools:
    """(sentences,) where a layer's answers are not the corpus's."""
    batch = gold.batch
    pipeline = Pipeline(model, [layer], "ud", split_sentences=False, refined=True)
    if layer == "words":
        lines = batch.text.slices(batch.line_start, batch.line_end)
        wrong = ~alike(batch, pipeline.text(lines))
    else:
        wrong = _wrong_labels(model, gold, pipeline.words(batch))
    return np.logical_or.reduceat(wrong, batch.first)


def _wrong_labels(model: Model, gold: Gold, found: Batch) -> Bools:
    def differ(ours: Labels, theirs: Labels | None) -> Bools:
        assert theirs
        return ours.ids_in(theirs.names) != theirs.ids

    batch = gold.batch
    if found.pos:
        plain = model.layer("pos").plain(found.pos)
        return np.where(gold.refined, differ(found.pos, batch.pos), differ(plain, batch.pos))
    if found.relation:
        return (found.head != batch.head) | differ(found.relation, batch.relation)
    assert found.role
    return differ(found.role, batch.role)
