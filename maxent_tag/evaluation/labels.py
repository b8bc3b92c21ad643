"""Comparing predicted labels with gold ones."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints
from maxent_tag.corpus.batch import Labels
from maxent_tag.corpus.files import quoted
from maxent_tag.corpus.sentence import SCHOOL_TAGS
from maxent_tag.evaluation.report import Calibration, Counts, Report

UNMATCHED = -1


def label_report(
    gold: Sequence[str],
    predicted: Sequence[str],
    *,
    confidence: Floats | None = None,
    chunks: Mapping[str, Counts] | None = None,
) -> Report:
    """The `accuracy` of labels given to the same items, and `chunks` from counts by chunk type."""
    report = Report()
    chosen = replace(Labels.from_strings(predicted), confidence=confidence)
    wanted = Labels.from_strings(gold)
    add_labels(report, "accuracy", wanted, chosen, np.arange(len(gold)))
    if difference := set_difference(wanted, chosen):
        report.notes["accuracy"] = f"The tag sets differ, so accuracy means little: {difference}."
    if chunks:
        report.totals["chunks"] = Counts(*map(sum, zip(*chunks.values(), strict=True)))
        report.labels["chunks"] = dict(chunks)
    return report


def set_difference(gold: Labels, predicted: Labels) -> str | None:
    """If the two sides draw on different sets of labels, the commonest of each, for a message.

    Sets may share a few names. And a few words may be all wrong within one set, so unless just one
    side is UPOS, each must show several labels.
    """
    if max(_share(gold, predicted.names), _share(predicted, gold.names)) >= 0.5:
        return None
    ours, theirs = _commonest(gold), _commonest(predicted)
    universal = [_share(side, SCHOOL_TAGS) > 0.8 for side in (gold, predicted)]
    if all(universal) or (not any(universal) and min(len(ours), len(theirs)) < 3):
        return None
    return f"the gold has {', '.join(ours)} and the predictions have {', '.join(theirs)}"


def in_case_of(labels: Labels, model: Labels) -> Labels:
    """`labels`, with noun as NOUN if `model` has it so and letter case is what parts the two."""
    spelling = {name.lower(): name for name in model.names}
    respelt = labels.renamed([spelling.get(name.lower(), name) for name in labels.names])
    return respelt if _share(labels, model.names) < 0.5 <= _share(respelt, model.names) else labels


def _share(labels: Labels, names: Iterable[str]) -> float:
    return float(labels.among(*names).mean())


def _commonest(labels: Labels) -> list[str]:
    return [quoted(name) for name, _ in Counter(labels.strings()).most_common(3)]


def add_labels(
    report: Report,
    score: str,
    gold: Labels,
    predicted: Labels,
    partner: Ints,
    eligible: Bools | None = None,
) -> Bools:
    """Enter one score in the report, and return which gold items got the right label.

    partner: for each gold item, the predicted item that stands for it, or UNMATCHED.
    eligible: for each gold item, whether it can be right at all, as a relation needs its head.
    """
    names = sorted({*gold.names, *predicted.names})
    size = len(names)
    wanted, given = gold.ids_in(names), predicted.ids_in(names)
    matched = partner != UNMATCHED
    right = matched & (wanted == given.take(partner))
    if eligible is not None:
        right &= eligible
    counts = (np.bincount(ids, minlength=size).tolist() for ids in (wanted[right], wanted, given))
    rows = map(Counts, *counts)
    report.totals[score] = Counts(int(right.sum()), len(wanted), len(given))
    report.labels[score] = {name: row for name, row in zip(names, rows, strict=True) if any(row)}
    pairs, times = np.unique((wanted * size + given.take(partner))[matched], return_counts=True)
    named = ((names[pair // size], names[pair % size]) for pair in pairs.tolist())
    report.pairs[score] = Counter(dict(zip(named, times.tolist(), strict=True)))
    if predicted.confidence is not None and matched.any():
        confidence = np.take(predicted.confidence, partner[matched])
        report.calibration[score] = Calibration(confidence, right[matched])
    return right
