"""The training corpora as one batch, with the answers that each of them gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from maxent_tag.arrays import Bools, Ints, lazy
from maxent_tag.corpus.batch import ROOT, Batch, Labels
from maxent_tag.corpus.names import opened
from maxent_tag.corpus.phrases import has_phrases, is_marked
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.features.folding import Folded, Folding
from maxent_tag.features.index import short_keys
from maxent_tag.grammar.roles import tree_roles
from maxent_tag.grammar.tagset import refined_pos, with_measure_words
from maxent_tag.layers.base import LONGEST
from maxent_tag.layers.syntax import ROOT_RELATION
from maxent_tag.model.pieces import pieces

# The lexicon is also counted without each of these. A table's own folds must divide it.
FOLDS = 12


@dataclass(frozen=True, eq=False)
class Gold:
    """batch: sentences cut as for tagging. A label is -1 where its corpus has no such answer.

    refined: (words,) whether a word's corpus could say which refinement of its tag it has.
    """

    batch: Batch
    folded: Folded
    refined: Bools

    @lazy
    def fold(self) -> Ints:
        """(sentences,) from 0 to FOLDS - 1, by the text, so that copies share a fold."""
        batch = self.batch
        span = batch.start[batch.first], batch.end[batch.first + batch.lengths - 1]
        return (short_keys(self.folded.text.hashes(*span)) % FOLDS).astype(np.intp)

    def select(self, sentences: Ints) -> "Gold":
        return Gold(
            self.batch.select(sentences), self.folded, self.refined[self.batch.words_of(sentences)]
        )

    @property
    def layers(self) -> tuple[str, ...]:
        """The layers that it has answers for."""
        batch = self.batch
        cuts, marks = batch.touches_previous.any(), is_marked(batch).any()
        given = cuts, batch.pos, batch.name, batch.relation, marks, batch.role
        names = ("words", "pos", "names", "syntax", "constituents", "role")
        return tuple(name for name, answers in zip(names, given, strict=True) if answers)


def gather(
    corpora: Sequence[list[Sentence]], folding: Folding, *, xpos: bool, refine: bool
) -> Gold:
    parts = [_answers(Batch.from_sentences(corpus), xpos, refine) for corpus in corpora]
    whole = Batch.from_sentences(list(chain(*corpora))) if len(parts) > 1 else parts[0]
    folded = folding(whole.text)
    cut, sizes = pieces(whole, folded), [len(part) for part in parts]
    labels = {
        field: _joined([getattr(part, field) for part in parts], sizes)
        for field in ("pos", "name", "relation", "role")
    }
    cut = cut.changed(pos=labels["pos"], role=labels["role"])
    if has_phrases(whole):
        cut = cut.changed(extra=_within_pieces(whole))
    if names := labels["name"]:
        cut = cut.changed(name=opened(names, cut.position == 0))
    if relations := labels["relation"]:
        steps = [np.zeros(len(p), np.intp) if p.head is None else _steps_to_heads(p) for p in parts]
        cut = _with_trees(cut, np.concatenate(steps), relations)
    return Gold(cut, folded, np.repeat([part.xpos is not None for part in parts], sizes))


def _within_pieces(whole: Batch) -> dict[str, Labels]:
    """The phrases, but none in a sentence that is cut into pieces."""
    is_cut = (whole.lengths > LONGEST).take(whole.sentence)
    return {
        level: Labels(labels.names, np.where(is_cut, -1, labels.ids))
        for level, labels in whole.extra.items()
    }


def _answers(batch: Batch, xpos: bool, refine: bool) -> Batch:
    if batch.pos is None:
        return batch.bare().changed(name=batch.name, extra=batch.extra)
    if batch.role is None and batch.head is not None:
        batch = batch.changed(role=tree_roles(batch))
    if batch.xpos and batch.pos:
        finer = refined_pos if refine else with_measure_words
        return batch.changed(pos=batch.xpos if xpos else finer(batch.pos, batch.xpos))
    return batch


def _joined(parts: Sequence[Labels | None], sizes: Sequence[int]) -> Labels | None:
    pairs = zip(parts, sizes, strict=True)
    found = Labels.joined([part or Labels((), np.full(size, -1)) for part, size in pairs])
    names = tuple(sorted(found.names))
    return Labels(names, found.ids_in(names)) if names else None


def _steps_to_heads(batch: Batch) -> Ints:
    """0 for the root."""
    assert batch.head is not None
    return np.where(batch.head == ROOT, 0, batch.head - np.arange(len(batch)))


def _with_trees(batch: Batch, steps: Ints, relations: Labels) -> Batch:
    """Roots are all called `root`, and so are the words whose heads were cut off with a piece."""
    is_root = (steps == 0) | (steps < -batch.position) | (steps > batch.remaining)
    # `dep` is there for the other words, even if the corpus has nothing but roots.
    names = tuple(dict.fromkeys((*relations.names, ROOT_RELATION, "dep")))
    ids = np.where(is_root & (relations.ids >= 0), names.index(ROOT_RELATION), relations.ids)
    heads = np.where(is_root, ROOT, np.arange(len(batch)) + steps)
    return batch.changed(head=heads, relation=Labels(names, ids))
