"""Fitting the syntax layer, each table on the held-out results of the one before."""

from collections.abc import Callable
from itertools import compress
from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_array

from maxent_tag.arrays import Ints
from maxent_tag.core.blocks import Block, ChoiceBlock
from maxent_tag.corpus.batch import Batch
from maxent_tag.features import defaults
from maxent_tag.features.arcs import Arcs, RankedArcs, TreeArcs
from maxent_tag.features.pairs import Pairs
from maxent_tag.features.tags import TagFrame
from maxent_tag.features.trees import RelationFrame, TreeFrame
from maxent_tag.layers.candidates import Candidates, PossibleHeads
from maxent_tag.layers.syntax import (
    SyntaxLayer,
    Thresholds,
    first_pass,
    later_pass,
    pass_name,
    possible_heads,
    ranked_arcs,
    related,
    tree_arcs,
)
from maxent_tag.layers.table import Table
from maxent_tag.learning.gates import fit_gate
from maxent_tag.learning.pairs import count_pairs
from maxent_tag.learning.settings import TrainingSettings
from maxent_tag.learning.tables import (
    Examples,
    Learner,
    Matrix,
    extended,
    held_out_probabilities,
    label_examples,
)

# For each pass, tuned on the development sets.
THRESHOLDS = (
    Thresholds(least=0.03),
    Thresholds(sure=0.9, least=0.08),
    Thresholds(sure=0.7, least=0.03),
)
SLIGHT = 0.1
# A tag marks leaves if under this share of its words have a dependent, and it has enough to tell.
_LEAF_SHARE, _LEAF_EXAMPLES = 0.015, 1000

# A table, with the words that it has not seen.
Shares: TypeAlias = list[tuple[Table, Ints]]


def fit_syntax(
    settings: TrainingSettings, tags: TagFrame, start: SyntaxLayer | None, *, held_out: bool
) -> tuple[SyntaxLayer, RelationFrame | None]:
    """The layer, and if `held_out` its parse of each sentence as if it were new."""
    batch = settings.gold.batch
    assert batch.head is not None and batch.relation
    usual = THRESHOLDS[: settings.parser_passes]
    thresholds, slight = (start.thresholds, start.slight) if start else (usual, SLIGHT)
    olds = start.passes if start else [None] * len(thresholds)

    leaves = _leaves(batch, tags, start)
    possible = possible_heads(tags, leaves)
    examples = _first_examples(batch, tags, possible)
    table, shares = _fit_pass(settings, 0, examples, olds[0])
    # Each pass learns from every plausible head. The tree is the one that tagging finds.
    parts = [first_pass(unseen, tags, possible, words, Thresholds()) for unseen, words in shares]
    wide, passes = _in_order(parts, shares), [table]
    narrow = wide.plausible(thresholds[0].least)
    pairs = start.pairs if start else count_pairs(settings.gold, tags, wide)
    for number in range(1, len(thresholds)):
        examples = _later_examples(batch, ranked_arcs(tags, wide, pairs), wide)
        table, shares = _fit_pass(settings, number, examples, olds[number])
        passes.append(table)
        if number + 1 < len(thresholds):
            wide = _passed_again(shares, tags, wide, pairs, Thresholds())
        narrow = _passed_again(shares, tags, narrow, pairs, thresholds[number])
    tree = TreeFrame(tags, *narrow.best_tree(batch, slight))
    pairs = pairs.whole()
    del parts, wide, narrow, examples, possible

    old = start.relations if start else None
    relations, parse = _fit_relations(settings, tree, old, held_out=held_out)
    return SyntaxLayer(tuple(passes), relations, thresholds, slight, pairs, leaves), parse


def _fit_relations(
    settings: TrainingSettings, tree: TreeFrame, start: Table | None, *, held_out: bool
) -> tuple[Table, RelationFrame | None]:
    """A word's relation is learnt from its right head, among its neighbours' predicted ones."""
    batch, name = settings.gold.batch, "relations"
    assert batch.head is not None and batch.relation
    labels, answers = extended(start, batch.relation)
    examples = label_examples(batch, TreeArcs(tree, np.arange(len(batch)), batch.head), answers)
    gate = fit_gate(settings, name, examples, defaults.RELATIONS_GATE, start, labels)
    plan = settings.plan(name)
    learner = Learner(
        settings.trainer, name, examples, defaults.RELATIONS, plan, start, labels, gate
    )
    if not held_out:
        return learner.fit(), None
    table, folds = learner.fit_with_folds(settings.gold.fold)
    return table, related(table, tree, held_out_probabilities(batch, tree_arcs(tree), folds))


def _fit_pass(
    settings: TrainingSettings, number: int, examples: Examples, start: Table | None
) -> tuple[Table, Shares]:
    texts = defaults.HEADS[min(number, len(defaults.HEADS) - 1)]
    plan = settings.plan("later heads" if number else "first heads")
    learner = Learner(settings.trainer, pass_name(number), examples, texts, plan, start)
    table, folds = learner.fit_with_folds(settings.gold.fold)
    return table, [(unseen, settings.gold.batch.words_of(sentences)) for sentences, unseen in folds]


def _passed_again(
    shares: Shares, tags: TagFrame, before: Candidates, pairs: Pairs, thresholds: Thresholds
) -> Candidates:
    """A later pass over each sentence as if it were new."""
    arcs = ranked_arcs(tags, before, pairs)
    parts = [
        later_pass(unseen, arcs.part(before.rows_of(words)), before.take(words), thresholds)
        for unseen, words in shares
    ]
    return _in_order(parts, shares)


def _in_order(parts: list[Candidates], shares: Shares) -> Candidates:
    order = np.concatenate([words for _, words in shares]).argsort(kind="stable")
    return Candidates.joined(parts).take(order)


def _leaves(batch: Batch, tags: TagFrame, start: SyntaxLayer | None) -> tuple[str, ...]:
    """In adapting, a tag stops marking leaves if the corpus says otherwise."""
    assert batch.head is not None and batch.relation
    (parsed,), governs = (batch.relation.ids >= 0).nonzero(), np.zeros(len(batch) + 1, bool)
    governs[batch.head[parsed]] = True
    names, ids = tags.labels.names, tags.labels.ids[parsed]
    words, heads = (np.bincount(ids, marked, len(names)) for marked in (None, governs[parsed]))
    if start:
        heading = set(compress(names, heads > _LEAF_SHARE * words))
        return tuple(tag for tag in start.leaves if tag not in heading)
    return tuple(compress(names, (heads < _LEAF_SHARE * words) & (words >= _LEAF_EXAMPLES)))


def _first_examples(batch: Batch, tags: TagFrame, possible: PossibleHeads) -> Examples:
    assert batch.head is not None and batch.relation
    places = np.where(batch.relation.ids >= 0, possible.places(batch.head), -1)
    return _choice_examples(
        batch, places, possible.sizes, lambda words: Arcs(tags, *possible.of(words)[:2])
    )


def _later_examples(batch: Batch, arcs: RankedArcs, before: Candidates) -> Examples:
    """Only words that still have their right head, and another, teach anything."""
    assert batch.head is not None and batch.relation
    (right,) = (before.heads == batch.head.take(before.words)).nonzero()
    places = np.full(len(batch), -1)
    places[before.words[right]] = right - before.starts[before.words[right]]
    places[(before.sizes == 1) | (batch.relation.ids < 0)] = -1
    return _choice_examples(
        batch, places, before.sizes, lambda words: arcs.part(before.rows_of(words))
    )


def _choice_examples(
    batch: Batch, places: Ints, sizes: Ints, arcs: Callable[[Ints], Arcs]
) -> Examples:
    """For each word, the place of its right head, or -1, among `sizes` arcs."""

    def words_of(sentences: Ints) -> Ints:
        words = batch.words_of(sentences)
        return words[places.take(words) >= 0]

    def choices(sentences: Ints, contexts: csr_array, _: Matrix) -> Block:
        words = words_of(sentences)
        return ChoiceBlock(contexts, places.take(words), sizes.take(words))

    return Examples(
        np.add.reduceat(places >= 0, batch.first, dtype=np.intp),
        lambda sentences: arcs(words_of(sentences)),
        choices,
    )
