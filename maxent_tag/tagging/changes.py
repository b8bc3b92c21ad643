"""What each stage of the pipeline changed in the model's answers, and by which rule.

The stages' batches are compared, so a change is found whether or not a rule owns up to it.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from maxent_tag.corpus.batch import ROOT, Batch, Labels
from maxent_tag.corpus.names import OUTSIDE, names_in
from maxent_tag.grammar.exemptions import regions
from maxent_tag.grammar.tagset import REFINEMENTS
from maxent_tag.grammar.trace import Claim, Stage
from maxent_tag.layers.base import LONGEST, Analysis
from maxent_tag.output.explanations import Change, Name, Word
from maxent_tag.pretokenizer.dictionary import Dictionary

_REASONS = {
    "rejecting": "Your dictionary rejects this word.",
    "rejoining": f"A sentence of over {LONGEST} words is parsed in pieces, which are then joined.",
    "dictionary": "Your dictionary gives this answer.",
    "shape": "Numbers, links, emoji and invisible marks are tagged by their shape.",
    "splitting": "A textbook parts an adverb from what it modifies, and a verb from its object.",
    "joining": "A dictionary has these parts as one word.",
    "retagging": "A textbook tags this word, or words of its kind, otherwise than the treebank.",
    "repair": "The tree is mended where it goes against school grammar.",
    "correction": "School grammar gives this role to the word, or to the word that it goes with.",
    "exemption": "The corrections that the model was trained on keep the rules from this word.",
    "foreign": "The sentence has no Chinese, so the model's guesses are left out.",
}
_SIDE_EFFECTS = {
    ("joining", "name"): "A name takes in its suffix or dot, and gives way to a longer headword.",
    ("joining", "pos"): "A number, a time or a product code is tagged by its shape.",
}
_OTHER_REASON = "A rule that runs after the model gives this answer."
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


def changes(
    recorded: Sequence[Stage], analysis: Analysis | None, dictionary: Dictionary | None
) -> Iterator[Change]:
    """In the order that they were made. analysis: that of the layers that label words."""
    stages, names = list(recorded), [stage.name for stage in recorded]
    withheld: Sequence[Change] = []
    if "retrying" in names:  # The school rules ran twice, and only the second run counts.
        tried = names.index("retrying")
        withheld = list(_withheld(stages[tried].batch, stages[-1].batch, dictionary))
        del stages[names.index("fixing") + 1 : tried + 1]
    if analysis:
        own = analysis.batch.with_answers(analysis.answers)
        stages.insert(names.index("rejoining"), Stage("model", own, []))
    rows = [words_of(stage.batch) for stage in stages]
    for (before, after), (old, new) in zip(pairwise(stages), pairwise(rows), strict=True):
        if after.name == "fixing" and analysis:
            yield from _fixed_tags(analysis, new, dictionary)
            yield from _fixed_names(analysis, old, new)
        for field, was, now in _differences(before.batch, after.batch, old, new):
            if (after.name, field) != ("fixing", "pos"):
                yield Change(*_rule(after, field, now), field, old[was], new[now])
    yield from withheld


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


def _rule(stage: Stage, field: str, now: slice) -> tuple[str, str]:
    """The name and reason of the rules that made a change, or else those of their stage."""
    name = "dictionary" if stage.name == "fixing" else stage.name
    if (name, field) in _SIDE_EFFECTS:
        return name, _SIDE_EFFECTS[name, field]
    general = _REASONS.get(name, _OTHER_REASON)
    claims = {claim.rule: claim.reason or general for claim in _claims(stage, field, now)}
    if not claims:
        return name, general
    return f"{name}: {', '.join(claims)}", " ".join(dict.fromkeys(claims.values()))


def _claims(stage: Stage, field: str, words: slice) -> Iterator[Claim]:
    batch, latest = stage.batch, [claim for claim in stage.claims[::-1] if claim.values]
    start, end = int(batch.start[words.start]), int(batch.end[words.stop - 1])
    if field == "words":
        # A rule gives each later part a tag, or a negative number to keep it apart.
        for offset in range(start + 1, end):
            yield from [claim for claim in latest if claim.values.get(offset, -1) >= 0][:1]
    elif stage.name == "repair":
        # A role may change because another word was moved: the nearest move is named.
        line = batch.sentence[words.start]
        first, length = int(batch.first[line]), int(batch.lengths[line])
        offsets = batch.start[first : first + length].tolist()
        for offset in sorted(offsets, key=lambda offset: abs(offset - start)):
            if found := [claim for claim in latest if offset in claim.values]:
                yield from found[::-1] if offset == start else found[:1]
                return
    elif field in ("pos", "role"):
        given = getattr(batch, field).ids[words.start]
        yield from [claim for claim in latest if claim.values.get(start) == given][:1]


def _fixed_tags(
    analysis: Analysis, words: Sequence[Word], dictionary: Dictionary | None
) -> Iterator[Change]:
    """Each tag that was not the model's to choose, against the one that it found likeliest."""
    own = analysis.answers["pos"]
    likeliest = Labels(own.names, own.chances.argmax(axis=1)).strings()
    by_user = dictionary.tags(analysis.batch).ids >= 0 if dictionary else None
    for place in np.flatnonzero(analysis.given["pos"].ids >= 0).tolist():
        rule = "dictionary" if by_user is not None and by_user[place] else "shape"
        before = words[place]._replace(pos=likeliest[place])
        yield Change(rule, _REASONS[rule], "pos", [before], [words[place]])


def _fixed_names(analysis: Analysis, old: Sequence[Word], new: Sequence[Word]) -> Iterator[Change]:
    """The dictionary's names that the layer was held to, so that no stage shows a difference."""
    if given := analysis.given.get("name"):
        for place in np.flatnonzero((given.ids >= 0) & ~given.among(OUTSIDE)).tolist():
            if old[place].answer("name") == new[place].answer("name"):
                yield Change(
                    "dictionary", _REASONS["dictionary"], "name", [old[place]], [new[place]]
                )


def _withheld(tried: Batch, printed: Batch, dictionary: Dictionary | None) -> Iterator[Change]:
    """The joins and splits that the school rules would have made."""
    old, new = words_of(tried), words_of(printed)
    rejected = dictionary.rejects(tried) if dictionary else np.zeros(len(tried), bool)
    for field, was, now in _differences(tried, printed, old, new):
        if field == "words":
            rule = "rejecting" if rejected[was].any() else "exemption"
            yield Change(rule, _REASONS[rule], field, old[was], new[now])
