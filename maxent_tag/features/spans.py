"""What atoms and words have in common: each is a span of folded text."""

import numpy as np

from maxent_tag.arrays import Ints
from maxent_tag.corpus.batch import Batch
from maxent_tag.features.folding import KINDS, Folded
from maxent_tag.features.frame import AFTER, BEFORE, Column, Frame, attribute, link, named, padded
from maxent_tag.features.index import short_keys
from maxent_tag.features.lexicon import Lexicon


class SpanFrame(Frame):
    """folds: (sentences,) in training, 1 + the fold that the lexicon leaves out for each."""

    def __init__(
        self, batch: Batch, folded: Folded, lexicon: Lexicon, folds: Ints | None = None
    ) -> None:
        super().__init__(batch)
        self.folded, self.lexicon = folded, lexicon
        stride = lexicon.index.size + 1
        self._fold_starts = None if folds is None else (folds * stride).repeat(batch.lengths)

    def _in_fold(self, column: Ints, entries: Ints) -> Ints:
        return column.take(entries if self._fold_starts is None else entries + self._fold_starts)

    def _spelling(self, start: Ints, end: Ints) -> Column:
        text = self.folded.text
        keys = short_keys(text.hashes(start, end))
        return Column(keys, lambda item: text.string[start[item] : end[item]])

    @link
    def previous(self) -> Ints:
        items = padded(np.arange(-1, len(self.batch) - 1))
        items[self.batch.first] = BEFORE
        return items

    @link
    def next(self) -> Ints:
        items = padded(np.arange(1, len(self.batch) + 1))
        items[self.batch.first + self.batch.lengths - 1] = AFTER
        return items

    @attribute
    def kind(self) -> Column:
        """Of the first character."""
        return named(self.folded.kinds.take(self.batch.start), KINDS)

    @attribute
    def last_kind(self) -> Column:
        return named(self.folded.kinds.take(self.batch.end - 1), KINDS)

    @attribute
    def space(self) -> Column:
        """Whether whitespace, or the start of the sentence, comes before."""
        return named(np.logical_not(self.batch.touches_previous), ("no", "yes"))
