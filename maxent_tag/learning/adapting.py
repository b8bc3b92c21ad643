"""Adapting a text model: each layer learns from the words that it gets wrong.

Fitting a model to its own answers would only make it surer of them, errors and all. So a corpus
with no corrections gives the same model back.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from maxent_tag.arrays import Bools
from maxent_tag.core.trainer import Trainer
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.grammar.exemptions import alike
from maxent_tag.grammar.tagset import plain_pos
from maxent_tag.learning.cascade import fit_layers
from maxent_tag.learning.exempting import exempt_from_school, exempt_from_shapes
from maxent_tag.learning.gold import Gold, gather
from maxent_tag.learning.name_corpora import with_known_types
from maxent_tag.learning.settings import TrainingSettings
from maxent_tag.learning.views import as_tagging_splits, in_layers_terms, is_in_school_scheme
from maxent_tag.model.model import Model
from maxent_tag.pretokenizer.characters import characters
from maxent_tag.tagging.pipeline import Pipeline, foreign_sentences

_FIELDS = {"pos": "pos", "names": "name", "syntax": "relation", "role": "role"}
# A fit may spoil words that were right. They join the next one, and hold the model in place.
_FITS = 4
# Past both of these, the corpus is annotated throughout, and every word of it is worth learning.
_MANY_MISTAKES, _SHARE_OF_MISTAKES = 200, 0.02
# A new tag changes the tree, and with it what the school scheme's rules do. So look again.
_READINGS = 3


def adapt(
    model: Model,
    corpora: Sequence[list[Sentence]],
    layers: Collection[str],
    trainer: Trainer,
    *,
    scheme: str | None,
    own: Sequence[list[Sentence]] = (),
) -> Model:
    """scheme: "ud" if the corpora are known to be in that scheme.

    own: more corpora, which are in the model's own sentences and words.
    """
    stated = ["ud" if scheme == "ud" else corpus[0].scheme for corpus in corpora]
    corpora = [as_tagging_splits(model, corpus) for corpus in corpora]
    in_school = [is_in_school_scheme(model, *pair) for pair in zip(corpora, stated, strict=True)]
    school = [corpus for corpus, is_school in zip(corpora, in_school, strict=True) if is_school]
    xpos, refine, start = model.tagset == "xpos", model.scheme == "school", model
    for reading in range(_READINGS if school else 1):
        examples = [
            in_layers_terms(model, corpus, literal=reading > 0) if is_school else corpus
            for corpus, is_school in zip(corpora, in_school, strict=True)
        ]
        gold, before = gather([*examples, *own], model.folding, xpos=xpos, refine=refine), model
        if "names" in layers:
            gold = with_known_types(start, gold)
        foreign = foreign_sentences(model, gold.batch, characters(gold.batch.text).kind)
        if "pos" in layers:
            model = exempt_from_shapes(model, gold.batch.select(np.flatnonzero(~foreign)))
        # A word that is cut anew may have the right tag by luck, so it is taught its tag anyway.
        recut = np.zeros(len(gold.batch), bool)
        if model.cutter and {"words", "pos"} <= set(layers):
            recut = _mistakes(model, gold, "words")
        for layer in [name for name in model.layers if name in layers]:
            model = _mended(model, gold, layer, foreign, recut & (layer == "pos"), trainer)
        if new := set(layers) - set(model.layers):
            settings = TrainingSettings(gold, model.lexicon, trainer, adapting=True)
            model = fit_layers(settings, new, model)
        if school:
            model = exempt_from_school(model, school, layers)
        if model is before:
            break
    if trainer.report and foreign.any():
        trainer.report(f"sentences with no Chinese, which stay X and none: {foreign.sum():,}")
    if trainer.report and model is start:
        trainer.report("the model already gives these answers, so it stays as it is")
    return model


def _mended(
    start: Model, gold: Gold, layer: str, foreign: Bools, anyway: Bools, trainer: Trainer
) -> Model:
    """foreign: (sentences,) those of which only the words can be learnt.

    anyway: (words,) those to learn even if they are right.
    """
    batch, answered = gold.batch, np.ones(len(gold.batch), bool)
    if layer != "words":
        answered = ~foreign[batch.sentence] & (getattr(batch, _FIELDS[layer]).ids >= 0)
    model, taught = start, np.zeros_like(answered)
    for _ in range(_FITS):
        wrong = answered & ~taught
        if wrong.any():
            wrong &= anyway | _mistakes(model, gold, layer)
        if not wrong.any():
            break
        taught |= wrong
        if model is start and taught.sum() > max(
            _MANY_MISTAKES, _SHARE_OF_MISTAKES * answered.sum()
        ):
            taught = answered
        settings = TrainingSettings(
            _only(gold, layer, taught), start.lexicon, trainer, adapting=True
        )
        model = fit_layers(settings, [layer], start)
    return model


def _only(gold: Gold, layer: str, words: Bools) -> Gold:
    """The sentences of these words, with a label for no others.

    Cuts and names are learnt by the sentence, since a chain needs every label.
    """
    if layer != "names" and (field := _FIELDS.get(layer)):
        labels = getattr(gold.batch, field)
        masked = replace(labels, ids=np.where(words, labels.ids, -1))
        gold = replace(gold, batch=gold.batch.changed(**{field: masked}))
    return gold.select(np.unique(gold.batch.sentence[words]))


def _mistakes(model: Model, gold: Gold, layer: str) -> Bools:
    """(words,) where a layer's answer is not the corpus's."""
    batch = gold.batch
    pipeline = Pipeline(model, [layer], "ud", split_sentences=False, refined=True)
    if layer == "words":
        return ~alike(batch, pipeline.text(batch.text.slices(batch.line_start, batch.line_end)))
    found = pipeline.words(batch)
    ours, given = getattr(found, _FIELDS[layer]), getattr(batch, _FIELDS[layer])
    wrong = ours.ids_in(given.names) != given.ids
    if layer == "pos":
        plain = plain_pos(ours) if model.scheme == "school" else ours
        return np.where(gold.refined, wrong, plain.ids_in(given.names) != given.ids)
    return wrong | (found.head != batch.head) if layer == "syntax" else wrong
