"""Scoring the words, tags, trees and roles of sentences."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from maxent_tag.arrays import Bools, Ints
from maxent_tag.corpus.batch import ROOT, Batch, Labels
from maxent_tag.corpus.phrases import has_phrases
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.errors import DataError
from maxent_tag.evaluation.alignment import Spans, align, crossings_per_thousand
from maxent_tag.evaluation.constituents import add_constituents
from maxent_tag.evaluation.labels import UNMATCHED, add_labels, in_case_of, set_difference
from maxent_tag.evaluation.names import add_names
from maxent_tag.evaluation.report import Counts, Report
from maxent_tag.grammar.roles import tree_roles
from maxent_tag.grammar.tagset import with_measure_words
from maxent_tag.layers.registry import LAYERS
from maxent_tag.model.model import Model
from maxent_tag.tagging.pipeline import Pipeline


def score_model(
    model: Model, sentences: Sequence[Sentence], raw: bool = False, scheme: str | None = None
) -> Report:
    """Tag the gold words, or if `raw` each sentence's text, and compare.

    The text is also used when the words are all that can be compared.
    """
    gold = with_answers(sentences)
    if has_phrases(gold) and not sentences[0].is_cut:
        pipeline, report = Pipeline(model, ["constituents"], scheme), Report()
        add_constituents(report, gold, pipeline.text([one.text() for one in sentences]))
        return report
    scheme = scheme or (model.scheme if has_phrases(gold) else model.treebank_scheme)
    model = model.in_scheme(scheme)
    if not sentences[0].is_cut:
        return _score_names(model, gold, scheme)
    layers = [name for name in model.layers if set(LAYERS[name].fills) <= set(gold.answers)]
    if not layers and "words" not in model.layers:
        has = ", ".join(model.layers)
        cure = "Use a gold file that gives those."
        raise DataError(f"the gold file has no answers for the model's layers ({has}). {cure}")
    school = scheme == "school"
    if school and gold.pos and gold.xpos:
        gold = replace(gold, pos=with_measure_words(gold.pos, gold.xpos))
    # `tag` parts a line into sentences, but a gold tree is of the whole line.
    pipeline = Pipeline(model, layers or ["words"], scheme, school and gold.head is None)
    if raw or not layers:
        predicted = pipeline.text([sentence.text() for sentence in sentences])
        spans = Spans.of_sentences(sentences), Spans.of_words(predicted.words())
        partner = align(*spans)
    else:
        predicted = pipeline.words(gold.bare())
        spans = (same := Spans.of_words(gold.words())), same
        partner = np.arange(len(gold))
    report = compare(gold, predicted, partner, unknown=~model.knows(gold))
    add_names(report, gold, predicted, *spans)
    if has_phrases(gold) and has_phrases(predicted):
        add_constituents(report, gold, predicted)
    if school and (raw or not layers):
        report.crossing = crossings_per_thousand(*spans)
    if not raw and layers and list(report.totals) == ["words"] and "words" in model.layers:
        return score_model(model, sentences, True, scheme)
    return report


def _score_names(model: Model, gold: Batch, scheme: str) -> Report:
    """Against a file of characters, which has no words and may not part its sentences."""
    if not model.name_types:
        raise DataError("the model has no names layer. Name one that has with -m.")
    pipeline, report = Pipeline(model, ["names"], scheme), Report()
    lines = gold.text.slices(gold.line_start, gold.line_end)
    predicted = pipeline.text(lines) if "words" in model.layers else pipeline.words(gold)
    add_names(report, gold, predicted, *(Spans.of_words(b.words()) for b in (gold, predicted)))
    return report


def with_answers(sentences: Sequence[Sentence]) -> Batch:
    """The sentences, with roles read off their trees unless they give their own."""
    batch = Batch.from_sentences(sentences)
    if batch.pos and batch.relation and not batch.role:
        return replace(batch, role=tree_roles(batch))
    return batch


def compare(gold: Batch, predicted: Batch, partner: Ints, unknown: Bools | None = None) -> Report:
    """Every score that both sides have answers for. A word with no partner is wrong in all."""
    report = Report()
    right = {}

    def add(score: str, is_right: Bools) -> None:
        right[score] = is_right
        report.totals[score] = Counts(int(is_right.sum()), len(gold), len(predicted))

    def add_labelled(
        score: str, ours: Labels, theirs: Labels, eligible: Bools | None = None
    ) -> None:
        ours = in_case_of(ours, theirs)
        if difference := set_difference(ours, theirs):
            cure = "To score it, train a model on the gold's tag set."
            report.notes[score] = (
                f"The tag sets differ, so {score} is not scored: {difference}. {cure}"
            )
        else:
            right[score] = add_labels(report, score, ours, theirs, partner, eligible)

    add("words", partner != UNMATCHED)
    if gold.pos and predicted.pos:
        tags = _comparable_tags(gold.pos, gold.xpos, predicted.pos)
        add_labelled("pos", tags, predicted.pos)
    if gold.relation and predicted.relation:
        add("uas", right["words"] & _same_heads(gold, predicted, partner))
        relations = _universal(gold.relation), _universal(predicted.relation)
        add_labelled("las", *relations, right["uas"])
    if "las" in report.notes and (_has_tree_roles(gold) or _has_tree_roles(predicted)):
        report.notes["role"] = "Nor is role scored, since it is read off those relations."
    elif gold.role and predicted.role:
        right["role"] = add_labels(report, "role", gold.role, predicted.role, partner)
    if unknown is not None and (count := int(unknown.sum())):
        for score, is_right in right.items():
            report.unknown[score] = Counts(int(is_right[unknown].sum()), count, count)
    return report


def _has_tree_roles(batch: Batch) -> bool:
    """Whether its roles come from a tree that is not in UD's terms, and so mean nothing."""
    if not (batch.pos and batch.role and batch.relation) or "nsubj" in batch.relation.names:
        return False
    return batch.role.strings() == tree_roles(batch).strings()


def _comparable_tags(upos: Labels, xpos: Labels | None, predicted: Labels) -> Labels:
    """A treebank has two tag sets. The predictions are held to the one that they are drawn from."""
    if xpos and predicted.among(*xpos.names).sum() > predicted.among(*upos.names).sum():
        return xpos
    return upos


def _same_heads(gold: Batch, predicted: Batch, partner: Ints) -> Bools:
    assert gold.head is not None and predicted.head is not None
    given = predicted.head.take(partner)
    is_root = gold.head == ROOT
    return np.where(given == ROOT, is_root, ~is_root & (partner.take(gold.head) == given))


def _universal(relations: Labels) -> Labels:
    """nmod:tmod counts as nmod."""
    plain = relations.renamed([name.partition(":")[0] for name in relations.names])
    return replace(plain, confidence=None)
