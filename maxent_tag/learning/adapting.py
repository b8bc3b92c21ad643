"""Adapting a text model: each layer learns from the words that it gets wrong.

Fitting a model to its own answers would only make it surer of them, errors and all. So a corpus
with no corrections gives the same model back.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from maxent_tag.arrays import Bools
from maxent_tag.core.trainer import Trainer
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.cuttings import alike
from maxent_tag.corpus.exemptions import ANYWHERE, Exemptions, entries_of
from maxent_tag.corpus.phrases import is_marked
from maxent_tag.corpus.sentence import LEVELS, Sentence
from maxent_tag.grammar.tagset import plain_pos
from maxent_tag.layers.pos import PosLayer
from maxent_tag.learning.cascade import fit_layers
from maxent_tag.learning.corrections import with_phrases
from maxent_tag.learning.gold import Gold, gather
from maxent_tag.learning.name_corpora import with_known_types
from maxent_tag.learning.settings import TrainingSettings
from maxent_tag.model.model import Model
from maxent_tag.pretokenizer.characters import characters
from maxent_tag.pretokenizer.rules import Shapes
from maxent_tag.tagging.pipeline import Pipeline, foreign_sentences

_FIELDS = {"pos": "pos", "names": "name", "syntax": "relation", "role": "role"}
# A fit may spoil words that were right. They join the next one, and hold the model in place.
_FITS = 10
# A fit that leaves some of its own words wrong is repeated with more insistence, up to this much.
_MOST_INSISTENCE = 3
# Past both of these, the corpus is annotated throughout, and every word of it is worth learning.
_MANY_MISTAKES, _SHARE_OF_MISTAKES = 200, 0.02


def adapt(
    model: Model, corpora: Sequence[list[Sentence]], layers: Collection[str], trainer: Trainer
) -> Model:
    """The corpora are in the scheme that the model learnt, and in sentences as it splits them."""
    start, layers = model, set(layers)
    gold = gather(corpora, model.folding, xpos=model.tagset == "xpos", refine=model.converts)
    foreign = foreign_sentences(model, gold.batch, characters(gold.batch.text).kind)
    if "names" in layers:
        gold = with_known_types(model, gold)
    if "constituents" in model.layers and layers & {"constituents", "role"}:
        gold = replace(gold, batch=with_phrases(model, gold.batch))
        layers.add("constituents")
    if "pos" in layers and "pos" in model.layers:
        model = _exempt_from_shapes(model, gold.batch.select(np.flatnonzero(~foreign)))
    # A word that is cut anew may have the right tag by luck, so it is taught its tag anyway.
    recut = np.zeros(len(gold.batch), bool)
    if model.cutter and {"words", "pos"} <= layers:
        recut = _mistakes(model, gold, "words")
    for layer in [name for name in model.layers if name in layers]:
        model = _mended(model, gold, layer, foreign, recut & (layer == "pos"), trainer)
    if new := layers - set(model.layers):
        model = fit_layers(TrainingSettings(gold, model.lexicon, trainer, True), new, model)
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
    if layer == "constituents":
        answered = (~foreign & is_marked(batch))[batch.sentence]
    elif layer != "words":
        answered = ~foreign[batch.sentence] & (getattr(batch, _FIELDS[layer]).ids >= 0)
    model, taught, insistence = start, np.zeros_like(answered), 0
    for _ in range(_FITS if answered.any() else 0):
        wrong = answered & (_mistakes(model, gold, layer) | (anyway & ~taught))
        insistence += bool((wrong & taught).any())
        if not wrong.any() or (insistence > _MOST_INSISTENCE and not (wrong & ~taught).any()):
            break
        taught |= wrong
        limit = max(_MANY_MISTAKES, _SHARE_OF_MISTAKES * answered.sum())
        is_annotated = model is start and taught.sum() > limit
        part = _only(gold, layer, answered if is_annotated else taught)
        shapes = Shapes(part.batch.text, start.rules)
        fixed = Pipeline(start, ["words"], start.learnt_scheme).fixed_tags(part.batch, shapes)[0]
        firmly = min(insistence, _MOST_INSISTENCE)
        settings = TrainingSettings(part, start.lexicon, trainer, True, fixed, firmly)
        model = fit_layers(settings, [layer], start)
        if is_annotated:
            return model
    else:
        wrong = answered & _mistakes(model, gold, layer) if answered.any() else answered
    if trainer.report and wrong.any():
        first = batch.line_start[batch.line[batch.sentence[wrong.argmax()]]]
        where = f"{batch.text.slices(batch.start[wrong], batch.end[wrong])[0]} in "
        where += batch.text.string[first : first + 30].partition("\n")[0]
        trainer.report(f"{layer}: words not learnt: {wrong.sum():,}. The first is {where}")
    return model


def _only(gold: Gold, layer: str, words: Bools) -> Gold:
    """The sentences of these words, with a label for no others.

    Cuts, names and phrases are learnt by the sentence, since each is chosen with its neighbours.
    """
    if layer != "names" and (field := _FIELDS.get(layer)):
        labels = getattr(gold.batch, field)
        masked = replace(labels, ids=np.where(words, labels.ids, -1))
        gold = replace(gold, batch=gold.batch.changed(**{field: masked}))
    return gold.select(np.unique(gold.batch.sentence[words]))


def _mistakes(model: Model, gold: Gold, layer: str) -> Bools:
    """(words,) where a layer's answer is not the corpus's."""
    batch = gold.batch
    pipeline = Pipeline(model, [layer], model.learnt_scheme, split_sentences=False, refined=True)
    if layer == "words":
        return ~alike(batch, pipeline.text(batch.text.slices(batch.line_start, batch.line_end)))
    found = pipeline.words(batch)
    if layer == "constituents":
        pairs = ((found.extra[level], batch.extra[level]) for level in LEVELS)
        return np.any([ours.ids_in(given.names) != given.ids for ours, given in pairs], axis=0)
    ours, given = getattr(found, _FIELDS[layer]), getattr(batch, _FIELDS[layer])
    wrong = ours.ids_in(given.names) != given.ids
    if layer == "pos" and model.converts:
        return np.where(gold.refined, wrong, plain_pos(ours).ids_in(given.names) != given.ids)
    return wrong | (found.head != batch.head) if layer == "syntax" else wrong


def _exempt_from_shapes(model: Model, words: Batch) -> Model:
    """A shape binds a word's tag before the weights are asked, so a corrected word is set free.

    That holds anywhere, or only between the same neighbours if the corpus also bears the shape out.
    """
    if not (words.pos and model.layer(PosLayer)):
        return model
    pipeline = Pipeline(model, ["words"], model.learnt_scheme)
    fixed = pipeline.fixed_tags(words, Shapes(words.text, model.rules))[0]
    (shaped,) = ((fixed.ids >= 0) & (words.pos.ids >= 0)).nonzero()
    agrees = plain_pos(words.pos).ids_in(fixed.names) == fixed.ids
    if agrees[shaped].all():
        return model
    upheld = {entry[1] for entry in entries_of("shape", words, shaped[agrees[shaped]], None)}
    entries = {
        entry if entry[1] in upheld else (*entry[:3], ANYWHERE)
        for entry in entries_of("shape", words, shaped[~agrees[shaped]], None)
    }
    old = model.exemptions.entries if model.exemptions else frozenset()
    return replace(model, exemptions=Exemptions(old | entries), twin=None)
