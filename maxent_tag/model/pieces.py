"""Long input in pieces, so that time and memory follow the size of a piece and not of a line."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Ints, run_slices
from maxent_tag.corpus.batch import ROOT, Batch, Labels, joined_answers
from maxent_tag.corpus.text import Text
from maxent_tag.features.folding import PUNCTUATION, Folded
from maxent_tag.layers.base import LONGEST

_ATOMS_AT_ONCE = 80_000
_WORDS_AT_ONCE = 25_000
# A batch of more windows than this fills the memory itself, so its windows are this much smaller.
_SHRINKING = 4
# Where a sentence is cut between atoms, the last of them are decided again with what follows.
_MARGIN = 50
_JOINING_RELATIONS = ("parataxis", "dep")


def word_starts(atoms: Batch, decide: Callable[[Batch, slice], Bools]) -> Bools:
    """Which atoms begin a word, by what `decide` says of each stretch of them."""
    if len(atoms) <= _ATOMS_AT_ONCE:
        return decide(atoms, slice(None))
    begins, edges, low = np.empty(len(atoms), bool), np.append(atoms.first, len(atoms)), 0
    while low < len(atoms):
        high = int(edges[edges.searchsorted(low + _ATOMS_AT_ONCE, "right") - 1])
        is_cut = high <= low
        high = low + _ATOMS_AT_ONCE if is_cut else high
        inside = slice(edges.searchsorted(low, "right") - 1, edges.searchsorted(high))
        lengths, items = np.diff(edges[inside].clip(low), append=high), slice(low, high)
        start, end = atoms.start[items], atoms.end[items]
        stretch = atoms.changed(line=atoms.line[inside], lengths=lengths, start=start, end=end)
        begins[items] = decide(stretch, items)
        kept = int(np.flatnonzero(begins[low : high - _MARGIN])[-1]) if is_cut else 0
        low = low + kept if kept else high
    return begins


class Window(NamedTuple):
    """batch: some `words` of a larger one, over the stretch of its text from `origin` on."""

    batch: Batch
    words: slice
    origin: int

    def answered(self, batch: Batch) -> "Window":
        """One of several keeps only what `reunited` reads: no text, chances or lazy arrays."""
        if self.words != slice(None):
            answers = {name: _compact(one) for name, one in batch.answers.items()}
            batch = replace(batch, text=Text("")).with_answers(answers)
        return self._replace(batch=batch)


def _compact(answer: Labels | Ints) -> Labels | Ints:
    if not isinstance(answer, Labels):
        return answer
    ids = answer.ids.astype(np.int32) if answer.ids.itemsize > 4 else answer.ids
    return Labels(answer.names, ids, answer.confidence)


def windows(batch: Batch) -> Iterator[Window]:
    """A sentence is cut only if it is longer than a window. Each piece then has its own tree."""
    if len(batch) <= _WORDS_AT_ONCE:
        yield Window(batch, slice(None), 0)
        return
    small = _WORDS_AT_ONCE // _SHRINKING
    steps = np.where(batch.lengths > _WORDS_AT_ONCE, small, _WORDS_AT_ONCE)
    cut = batch.cut_before(batch.position % steps.take(batch.sentence) == 0)
    if cut.head is not None:
        inside = cut.sentence[cut.head] == cut.sentence
        cut = rejoined(cut.changed(head=np.where(inside, cut.head, ROOT)))
    size = small if len(batch) > _SHRINKING * _WORDS_AT_ONCE else _WORDS_AT_ONCE
    for sentences in run_slices(cut.lengths, size):
        part, first = cut.select(sentences), int(cut.first[sentences.start])
        origin = int(part.start[0])
        places = ("line_start", "line_end", "start", "end")
        moved = {name: getattr(part, name) - origin for name in places}
        text = Text(batch.text.string[origin : part.end[-1] + 1])
        yield Window(part.changed(text=text, **moved), slice(first, first + len(part)), origin)


def reunited(whole: Batch, done: Sequence[Window]) -> Batch:
    """The sentences of `whole`, with the words and answers that its windows were given."""
    parts = [window.batch for window in done]
    if len(parts) == 1 and parts[0].text is whole.text:
        return parts[0]
    start = np.concatenate([window.batch.start + window.origin for window in done])
    end = np.concatenate([window.batch.end + window.origin for window in done])
    lengths = np.diff(start.searchsorted(whole.start[whole.first]), append=len(start))
    batch = whole.bare().changed(lengths=lengths, start=start, end=end)
    return rejoined(batch.with_answers(joined_answers(parts)))


def pieces(batch: Batch, folded: Folded) -> Batch:
    """The bare words, with each over-long sentence cut after punctuation where there is some."""
    (long,) = (batch.lengths > LONGEST).nonzero()
    if not len(long):
        return batch.bare()
    is_mark, opens = folded.kinds.take(batch.start) == PUNCTUATION, batch.position == 0
    for low, high in zip(batch.first[long], (batch.first + batch.lengths)[long], strict=True):
        while high - low > LONGEST:
            low += LONGEST
            low -= int(is_mark[low - 1 : low - LONGEST * 3 // 4 : -1].argmax())
            opens[low] = True
    return batch.bare().cut_before(opens)


def rejoined(batch: Batch) -> Batch:
    """One tree for each whole sentence: the roots of later pieces hang from that of the first."""
    if batch.head is None or not batch.relation:
        return batch
    (roots,) = (batch.head == ROOT).nonzero()
    if len(roots) == len(batch.lengths):
        return batch
    main = roots.take(roots.searchsorted(batch.first)).take(batch.sentence.take(roots))
    heads, old = batch.head.copy(), batch.relation
    heads[roots] = np.where(roots == main, ROOT, main)
    joining = _JOINING_RELATIONS[_JOINING_RELATIONS[0] not in old.names]
    names, ids = tuple(dict.fromkeys((*old.names, joining))), old.ids.copy()
    ids[roots[roots != main]] = names.index(joining)
    return batch.changed(head=heads, relation=Labels(names, ids, old.confidence))
