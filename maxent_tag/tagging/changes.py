"""Where a printed answer is not the model's likeliest, and by which rule."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from maxent_tag.corpus.batch import ROOT, Batch, Labels
from maxent_tag.corpus.cuttings import holding, regions
from maxent_tag.corpus.names import OUTSIDE, names_in
from maxent_tag.grammar.tagset import REFINEMENTS
from maxent_tag.layers.base import LONGEST, Analysis
from maxent_tag.output.explanations import Change, Name, Word
from maxent_tag.pretokenizer.characters import characters
from maxent_tag.tagging.pipeline import Pipeline, foreign_sentences

_REASONS = {
    "dictionary": "Your dictionary gives this answer.",
    "shape": "Numbers, links, emoji and invisible marks are tagged by their shape.",
    "foreign": "The sentence has no Chinese, so the model's guesses are left out.",
    "conversion": "The model learnt the treebank's analysis, which rules turn into a textbook's.",
    "phrases": "The tree keeps within the phrases.",
    "rejoining": f"A sentence of over {LONGEST} words is parsed in pieces, which are then joined.",
}
_FIELDS = ("pos", "head", "relation", "role", "name")


def words_of(batch: Batch) -> list[Word]:
    texts, nothing = batch.words(), [None] * len(batch)
    heads: Sequence[str | None] = nothing
    if batch.head is not None:
        links = zip(batch.local_heads().tolist(), batch.head.tolist(), strict=True)
        heads = [f"{number}:{'root' if head == ROOT else texts[head]}" for number, head in links]
    labels = [one.strings() if one else nothing for one in (batch.pos, batch.role, batch.relation)]
    sure = [
        nothing if one is None or one.confidence is None else one.confidence.tolist()
        for one in (batch.pos, batch.role)
    ]
    spans = batch.start.tolist(), batch.end.tolist()
    return list(map(Word, texts, *spans, *labels, heads, _names(batch), *sure))


def _names(batch: Batch) -> list[Name | None]:
    found: list[Name | None] = [None] * len(batch)
    if batch.name:
        first, last, kind = names_in(batch)
        texts = batch.text.slices(batch.start[first], batch.end[last])
        sure = np.ones(len(first)) if kind.confidence is None else kind.confidence
        names = map(Name, texts, kind.strings(), sure.tolist())
        for low, high, name in zip(first.tolist(), (last + 1).tolist(), names, strict=True):
            found[low:high] = [name] * (high - low)
    return found


def changes(pipeline: Pipeline, analysis: Analysis, shown: Batch) -> Iterator[Change]:
    """analysis: that of the layers that label words."""
    model, dictionary = pipeline.model, pipeline.dictionary
    own = analysis.batch.with_answers(analysis.answers)
    old, new, there = words_of(own), words_of(shown), holding(shown, own.start)
    given: dict[str, set[int]] = {"pos": set(), "name": set()}
    if own.pos and own.pos.chances is not None:
        likeliest = Labels(own.pos.names, own.pos.chances.argmax(axis=1)).strings()
        given["pos"] = set(np.flatnonzero(analysis.given["pos"].ids >= 0).tolist())
        by_user = dictionary.tags(own).ids >= 0 if dictionary else np.zeros(len(own), bool)
        for word in sorted(given["pos"]):
            rule = "dictionary" if by_user[word] else "shape"
            before = old[word]._replace(pos=likeliest[word])
            yield Change(rule, _REASONS[rule], "pos", [before], [new[there[word]]])
    if own.name and (names := analysis.given.get("name")):
        given["name"] = set(np.flatnonzero((names.ids >= 0) & ~names.among(OUTSIDE)).tolist())
        for word in sorted(given["name"]):
            reason = _REASONS["dictionary"]
            yield Change("dictionary", reason, "name", [old[word]], [new[there[word]]])
    foreign = foreign_sentences(model, shown, characters(shown.text).kind)
    for field, was, now in _differences(own, shown, old, new):
        sentence = shown.sentence[now.start]
        if foreign[sentence]:
            rule = "foreign"
        elif model.converts and pipeline.scheme != "ud":
            rule = "conversion"
        else:
            rule = "rejoining" if shown.lengths[sentence] > LONGEST else "phrases"
        if was.start not in given.get(field, ()):
            yield Change(rule, _REASONS[rule], field, old[was], new[now])


def _differences(
    before: Batch, after: Batch, old: Sequence[Word], new: Sequence[Word]
) -> Iterator[tuple[str, slice, slice]]:
    """The field that differs, or "words", and the words concerned on either side."""
    spans = regions(before, after)
    edges = [
        pairwise([*one.start.searchsorted(spans.start).tolist(), len(one)])
        for one in (before, after)
    ]
    for (low, high), (first, stop) in zip(*edges, strict=True):
        was, now = slice(low, high), slice(first, stop)
        if high - low > 1 or stop - first > 1:
            yield "words", was, now
            continue
        for field in _FIELDS:
            if field not in before.answers or field not in after.answers:
                continue
            if field == "head":
                differs = _has_moved(before, after, low, first)
            else:
                differs = _plain(old[low].answer(field)) != _plain(new[first].answer(field))
            if differs:
                yield field, was, now


def _plain(label: str) -> str:
    return label.partition(":")[0] if label in REFINEMENTS else label


def _has_moved(before: Batch, after: Batch, old: int, new: int) -> bool:
    """A head that is only joined, split or renumbered is the same head."""
    assert before.head is not None and after.head is not None
    was, now = before.head[old], after.head[new]
    if ROOT in (was, now):
        return bool(was != now)
    return bool(before.end[was] <= after.start[now] or after.end[now] <= before.start[was])
