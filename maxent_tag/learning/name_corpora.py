"""Corpora of names made ready for a model: cut into its words, and in terms of its types."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.cuttings import cut_further
from maxent_tag.corpus.names import Names, continues_name, in_spelling_of, names_in, word_labels
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.learning.gold import Gold
from maxent_tag.model.model import Model
from maxent_tag.tagging.pipeline import Pipeline


def types_in(corpora: Iterable[list[Sentence]]) -> set[str]:
    labels = {label for corpus in corpora for one in corpus for label in one.names or ()}
    return {label[2:] for label in labels} - {""}


def cut_into_words(model: Model, corpus: list[Sentence]) -> tuple[list[Sentence], int]:
    """Characters as the model's sentences and words, cut further at the edges of names.

    Also gives how many names needed such a cut.
    """
    if "words" not in model.layers:
        return corpus, 0
    given = Batch.from_sentences(corpus)
    lines = given.text.slices(given.line_start, given.line_end)
    words = Pipeline(model, ["words"], model.learnt_scheme).text(lines)
    first, last, kind = names_in(given)
    edges = np.stack([given.start[first], given.end[last]])
    cut = cut_further(words, edges)
    first, last = cut.start.searchsorted(edges[0]), cut.end.searchsorted(edges[1], "right") - 1
    (seen,) = (first <= last).nonzero()
    labels = word_labels(len(cut), Names(first[seen], last[seen], kind.take(seen)))
    cut = cut.changed(name=labels).cut_before((cut.position == 0) & ~continues_name(labels))
    return cut.sentences(), int(
        np.isin(edges, np.setdiff1d(cut.start, words.start)).any(axis=0).sum()
    )


def with_known_types(model: Model, gold: Gold) -> Gold:
    """The corpus with its types spelt as the model spells them.

    One that brings a new type was marked up for its own ends, and says nothing of the types that it
    never uses. The model's names of those are filled in, or it would learn to forget them.
    """
    if not (gold.batch.name and model.name_types):
        return gold
    labels = in_spelling_of(gold.batch.name, model.name_types)
    batch = gold.batch.changed(name=labels)
    own = names_in(batch)
    used = set(own.type.strings())
    if used - set(model.name_types) and (unused := set(model.name_types) - used):
        first, last, kind = names_in(Pipeline(model, ["names"], model.learnt_scheme).words(batch))
        taken = np.append(0, (~labels.among("O") | (labels.ids < 0)).cumsum())
        (kept,) = (kind.among(*unused) & (taken[first] == taken[last + 1])).nonzero()
        both = Names(
            np.append(own.first, first[kept]),
            np.append(own.last, last[kept]),
            Labels.joined([own.type, kind.take(kept)]),
        )
        merged = word_labels(len(batch), both)
        batch = batch.changed(name=Labels(merged.names, np.where(labels.ids < 0, -1, merged.ids)))
    return replace(gold, batch=batch)
