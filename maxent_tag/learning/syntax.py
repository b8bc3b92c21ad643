"""Fitting the syntax layer, each table on the held-out results of the one before."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from maxent_tag.arrays import Ints
from maxent_tag.core.blocks import Block, ChoiceBlock
from maxent_tag.corpus.batch import ROOT, Batch
from maxent_tag.features import defaults
from maxent_tag.features.arcs import Arcs, RankedArcs, TreeArcs
from maxent_tag.features.tags import TagFrame
from maxent_tag.features.trees import RelationFrame, TreeFrame
from maxent_tag.layers.candidates import Candidates, all_heads
from maxent_tag.layers.syntax import (
    SyntaxLayer,
    first_pass,
    later_pass,
    pass_name,
    ranked_arcs,
    related,
    tree_arcs,
)
from maxent_tag.layers.table import Table
from maxent_tag.learning.course import Course
from maxent_tag.learning.tables import (
    Learner,
    Lesson,
    Matrix,
    extended,
    held_out_probabilities,
    label_lesson,
)

PASSES = 3


def fit_syntax(
    course: Course, tags: TagFrame, start: SyntaxLayer | None, *, held_out: bool
) -> tuple[SyntaxLayer, RelationFrame | None]:
    """The layer, and if `held_out` its parse of each sentence as if it were new."""
    batch, passes = course.gold.batch, []
    assert batch.head is not None and batch.relation
    candidates = None
    for number, old in enumerate(start.passes if start else [None] * PASSES):
        table, candidates = fit_pass(course, tags, candidates, number, old)
        passes.append(table)
    assert candidates
    tree = TreeFrame(tags, *candidates.best_tree(batch))

    # A word's relation is learnt from its right head, among its neighbours' predicted ones.
    plan, old = course.plan("relations"), start.relations if start else None
    labels, answers = extended(old, batch.relation)
    lesson = label_lesson(batch, TreeArcs(tree, np.arange(len(batch)), batch.head), answers)
    learner = Learner(course.trainer, "relations", lesson, defaults.RELATIONS, plan, old, labels)
    if not held_out:
        return SyntaxLayer(tuple(passes), learner.fit()), None
    table, folds = learner.fit_with_folds(course.gold.fold)
    p = held_out_probabilities(batch, tree_arcs(tree), folds)
    return SyntaxLayer(tuple(passes), table), related(table, tree, p)


def fit_pass(
    course: Course, tags: TagFrame, before: Candidates | None, number: int, start: Table | None
) -> tuple[Table, Candidates]:
    batch = course.gold.batch
    run: Callable[..., Candidates]
    if before is None:
        lesson, texts = _first_lesson(batch, tags), defaults.FIRST_HEADS
        plan, run = course.plan("first heads"), partial(first_pass, tags=tags)
    else:
        arcs = ranked_arcs(tags, before)
        lesson, texts = _later_lesson(batch, arcs, before), defaults.LATER_HEADS
        plan, run = course.plan("later heads"), partial(later_pass, arcs=arcs, before=before)
    learner = Learner(course.trainer, pass_name(number), lesson, texts, plan, start)
    table, folds = learner.fit_with_folds(course.gold.fold)
    words = [batch.words_of(sentences) for sentences, _ in folds]
    parts = [run(unseen, words=some) for (_, unseen), some in zip(folds, words, strict=True)]
    return table, Candidates.joined(parts).take(np.argsort(np.concatenate(words)))


def _first_lesson(batch: Batch, tags: TagFrame) -> Lesson:
    assert batch.head is not None and batch.relation
    steps = np.where(batch.head == ROOT, 0, batch.head - np.arange(len(batch)))
    places = batch.position + steps

    teaches = batch.relation.ids >= 0

    def words_of(sentences: Ints) -> Ints:
        words = batch.words_of(sentences)
        return words[teaches.take(words)]

    def choices(sentences: Ints, contexts: csr_array, _: Matrix) -> Block:
        words = words_of(sentences)
        return ChoiceBlock(contexts, places.take(words), batch.lengths[batch.sentence[words]])

    return Lesson(
        np.add.reduceat(teaches, batch.first, dtype=np.intp),
        lambda sentences: Arcs(tags, *all_heads(batch, words_of(sentences))[:2]),
        choices,
    )


def _later_lesson(batch: Batch, arcs: RankedArcs, before: Candidates) -> Lesson:
    """Only words that still have their right head, and another, teach anything."""
    assert batch.head is not None and batch.relation
    (right,) = (before.heads == batch.head.take(before.words)).nonzero()
    places = np.full(len(batch), -1)
    places[before.words[right]] = right - before.starts[before.words[right]]
    teaches = (places >= 0) & (before.sizes > 1) & (batch.relation.ids >= 0)

    def words_of(sentences: Ints) -> Ints:
        words = batch.words_of(sentences)
        return words[teaches.take(words)]

    def choices(sentences: Ints, contexts: csr_array, _: Matrix) -> Block:
        words = words_of(sentences)
        return ChoiceBlock(contexts, places.take(words), before.sizes.take(words))

    return Lesson(
        np.add.reduceat(teaches, batch.first, dtype=np.intp),
        lambda sentences: arcs.part(before.rows_of(words_of(sentences))),
        choices,
    )
