"""Fitting the syntax layer, each table on the held-out results of the one before."""

from collections.abc import Callable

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
    Bars,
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

# For each pass, tuned on the development sets.
BARS = (Bars(least=0.03), Bars(sure=0.9, least=0.08), Bars(sure=0.7, least=0.03))
SLIGHT = 0.1


def fit_syntax(
    course: Course, tags: TagFrame, start: SyntaxLayer | None, *, held_out: bool
) -> tuple[SyntaxLayer, RelationFrame | None]:
    """The layer, and if `held_out` its parse of each sentence as if it were new."""
    batch, passes = course.gold.batch, []
    assert batch.head is not None and batch.relation
    bars, slight = (start.bars, start.slight) if start else (BARS, SLIGHT)
    wide = narrow = None
    for number, old in enumerate(start.passes if start else [None] * len(bars)):
        table, run = fit_pass(course, tags, wide, number, old)
        passes.append(table)
        # The next pass learns from every plausible head. The tree is the one that tagging finds.
        if narrow is None:
            wide = run(None, Bars())
            narrow = wide.plausible(bars[number].least)
        else:
            wide = run(wide, Bars()) if number + 1 < len(bars) else None
            narrow = run(narrow, bars[number])
    assert narrow
    tree = TreeFrame(tags, *narrow.best_tree(batch, slight))

    # A word's relation is learnt from its right head, among its neighbours' predicted ones.
    plan, old = course.plan("relations"), start.relations if start else None
    labels, answers = extended(old, batch.relation)
    lesson = label_lesson(batch, TreeArcs(tree, np.arange(len(batch)), batch.head), answers)
    learner = Learner(course.trainer, "relations", lesson, defaults.RELATIONS, plan, old, labels)
    if not held_out:
        return SyntaxLayer(tuple(passes), learner.fit(), bars, slight), None
    table, folds = learner.fit_with_folds(course.gold.fold)
    p = held_out_probabilities(batch, tree_arcs(tree), folds)
    return SyntaxLayer(tuple(passes), table, bars, slight), related(table, tree, p)


def fit_pass(
    course: Course, tags: TagFrame, before: Candidates | None, number: int, start: Table | None
) -> tuple[Table, Callable[[Candidates | None, Bars], Candidates]]:
    """The table, and a way to run the pass on each sentence as if it were new."""
    batch = course.gold.batch
    if before is None:
        lesson, texts = _first_lesson(batch, tags), defaults.FIRST_HEADS
    else:
        lesson = _later_lesson(batch, ranked_arcs(tags, before), before)
        texts = defaults.LATER_HEADS
    plan = course.plan("later heads" if before else "first heads")
    learner = Learner(course.trainer, pass_name(number), lesson, texts, plan, start)
    table, folds = learner.fit_with_folds(course.gold.fold)
    shares = [(unseen, batch.words_of(sentences)) for sentences, unseen in folds]

    def run(given: Candidates | None, bars: Bars) -> Candidates:
        if given is None:
            parts = [first_pass(unseen, tags, words, bars) for unseen, words in shares]
        else:
            arcs = ranked_arcs(tags, given)
            parts = [
                later_pass(unseen, arcs.part(given.rows_of(words)), given.take(words), bars)
                for unseen, words in shares
            ]
        order = np.argsort(np.concatenate([words for _, words in shares]))
        return Candidates.joined(parts).take(order)

    return table, run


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
