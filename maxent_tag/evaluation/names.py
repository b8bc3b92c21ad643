"""Scoring names: one is right if its characters and its type are, however its words are cut."""

from collections import Counter
from dataclasses import replace

import numpy as np

from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.names import in_spelling_of, name_types, names_in
from maxent_tag.evaluation.alignment import Spans
from maxent_tag.evaluation.labels import UNMATCHED, add_labels
from maxent_tag.evaluation.report import Calibration, Counts, Report


def add_names(report: Report, gold: Batch, predicted: Batch, ours: Spans, theirs: Spans) -> None:
    """Enter the score, if both sides have answers. ours, theirs: where their words are."""
    if not (gold.name and predicted.name):
        return
    offered = set(name_types(predicted.name).names) - {""}
    gold = replace(gold, name=in_spelling_of(gold.name, offered))
    wanted, found = names_in(gold), names_in(predicted)
    size = len(ours.characters) + 1
    spans = theirs.start[found.first] * size + theirs.end[found.last]
    _, mine, yours = np.intersect1d(
        ours.start[wanted.first] * size + ours.end[wanted.last], spans, return_indices=True
    )
    partner = np.full(len(wanted.first), UNMATCHED)
    partner[mine] = yours
    if len(spans):
        right = add_labels(report, "names", wanted.type, found.type, partner)
        if found.type.confidence is not None:
            # A name with the wrong span has no partner, but its confidence misled all the same.
            is_right = np.isin(np.arange(len(spans)), partner[right])
            report.calibration["names"] = Calibration(found.type.confidence, is_right)
    else:
        counts = sorted(Counter(wanted.type.strings()).items())
        report.totals["names"] = Counts(0, len(partner), 0)
        report.labels["names"] = {kind: Counts(0, count, 0) for kind, count in counts}
    types = set(wanted.type.strings())
    if types and offered and types.isdisjoint(offered):
        has = [", ".join(sorted(side)[:5]) for side in (types, offered)]
        cause = f"the gold has {has[0]} and the predictions have {has[1]}"
        cure = "Rename the gold's, or train a model on them."
        report.notes["names"] = f"The types differ, so no name is right: {cause}. {cure}"
