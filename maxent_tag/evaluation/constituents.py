"""Scoring the outermost phrases, in a way that forgives what readers disagree on.

That is: marks at a phrase's edge, where a run of adverbials is cut, and where a predicate ends and
its short complement begins.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Ints
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.phrases import is_marked
from maxent_tag.evaluation.report import Calibration, Counts, Report
from maxent_tag.phrases.constituents import constituents

_SHORT_COMPLEMENT = 2


class _Scored(NamedTuple):
    """A phrase by the letters and digits before its edges. A predicate is known by its start."""

    start: int
    end: int
    role: str


def add_constituents(report: Report, gold: Batch, predicted: Batch) -> None:
    """Both have the same text, spaces aside. A line of `gold` counts as one sentence."""
    opening = _letters_before(gold).take(gold.start.take(gold.first))
    is_asked = is_marked(gold)

    def sentences(phrases: Iterable[_Scored]) -> list[int]:
        return (opening.searchsorted([one.start for one in phrases], "right") - 1).tolist()

    right, _ = _scored(gold, opening)
    found, sure = _scored(predicted, opening)
    given = {one for one, at in zip(found, sentences(found), strict=True) if is_asked[at]}
    both = given & right.keys()
    report.totals["constituents"] = Counts(len(both), len(right), len(given))
    asked = int(is_asked.sum())
    whole = asked - len(set(sentences(given ^ right.keys())))
    report.totals["whole_sentences"] = Counts(whole, asked, asked)
    tallies = [Counter(one.role for one in some) for some in (both, right, given)]
    report.labels["constituents"] = {
        role: Counts(*(tally[role] for tally in tallies)) for role in tallies[1] | tallies[2]
    }
    if sure and given:
        confidence = np.array([p for one, p in found.items() if one in given])
        correct = np.array([one in right for one in found if one in given])
        report.calibration["constituents"] = Calibration(confidence, correct)


def _letters_before(batch: Batch) -> Ints:
    is_letter = np.fromiter(map(str.isalnum, batch.text.string), bool)
    return np.append(0, is_letter.cumsum())


def _scored(batch: Batch, opening: Ints) -> tuple[dict[_Scored, float], bool]:
    """Each with its confidence, or the least of a run; and whether there are confidences."""
    first, last, role, *_ = constituents(batch)
    letters, sentences = _letters_before(batch), set(opening.tolist())
    starts, ends = letters[batch.start[first]].tolist(), letters[batch.end[last]].tolist()
    sure = np.ones(len(first)) if role.confidence is None else role.confidence
    found: list[tuple[_Scored, float]] = []
    for start, end, name, p in zip(starts, ends, role.strings(), sure.tolist(), strict=True):
        if name == "none" or start == end:
            continue
        touches = found and found[-1][0].end == start and start not in sentences
        pair = (found[-1][0].role if touches else None), name
        if pair == ("adverbial", "adverbial"):
            found[-1] = found[-1][0]._replace(end=end), min(found[-1][1], p)
        elif pair == ("predicate", "complement") and end - start <= _SHORT_COMPLEMENT:
            found[-1] = found[-1][0]._replace(end=end), found[-1][1]
        else:
            found.append((_Scored(start, end, name), p))
    known = {one._replace(end=one.start) if one.role == "predicate" else one: p for one, p in found}
    return known, role.confidence is not None
