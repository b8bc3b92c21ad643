"""All that `stats` finds out about two variables."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Ints
from maxent_tag.features.defaults import pos_templates
from maxent_tag.features.folding import Folding
from maxent_tag.features.templates import Templates
from maxent_tag.features.words import WordFrame
from maxent_tag.information import (
    conditional_entropy,
    entropy,
    jensen_shannon,
    joint_entropy,
    mutual_information,
    relative_entropy,
)
from maxent_tag.learning.gold import gather
from maxent_tag.learning.lexicon import build_lexicon
from maxent_tag.pretokenizer.word_lists import WordList
from maxent_tag.study.stats_sample import Sample


class Rank(NamedTuple):
    """values: how many different ones the template takes.

    by_chance: the mutual information with shuffled labels. A template whose values seldom recur
    seems to tell nearly everything, and this shows how much of that is an illusion.
    """

    template: str
    values: int
    mutual_information: float
    by_chance: float


def rank_templates(sample: Sample, y: str, base: float) -> list[Rank]:
    """How much each template of the pos layer tells about y, the most informative first."""
    chosen, labels = sample.outcomes(y)
    shuffled = np.random.default_rng(0).permutation(labels)
    frame = _frame(sample)
    rows = frame.rows().part(chosen)
    entropy_y = entropy(np.bincount(labels), base)
    ranks = []
    for template in pos_templates(frame):
        keys = Templates([template]).keys(rows)[0].astype(np.uint64) << 32
        counts = _counts(keys)
        apart = entropy(counts, base) + entropy_y
        # Rounding keeps the templates that tie in their own order, and a true zero from below it.
        true, chance = (
            max(0.0, round(apart - entropy(_counts(keys | ids.astype(np.uint64)), base), 12))
            for ids in (labels, shuffled)
        )
        ranks.append(Rank(template, len(counts), true, chance))
    return sorted(ranks, key=lambda rank: -rank.mutual_information)


def _frame(sample: Sample) -> WordFrame:
    """As in training, a word's usual tags are those that it has in other sentences."""
    folding = Folding({})
    gold = gather([sample.sentences], folding, xpos=False, refine=False)
    unlisted = WordList([], [], [])
    lexicon = build_lexicon(gold, unlisted, unlisted, folding)
    return WordFrame(gold.batch.bare(), gold.folded, lexicon, gold.fold + 1)


def _counts(keys: Ints) -> Ints:
    return np.unique(keys, return_counts=True)[1]


@dataclass(frozen=True, eq=False)
class Findings:
    """measures: by their names in JSON. ranks: empty unless asked for."""

    sample: Sample
    other: Sample | None
    x: str
    y: str
    base: float
    pairs: Counter[tuple[str, str]]
    measures: dict[str, float]
    ranks: list[Rank]


def summarise(
    sample: Sample,
    x: str | None,
    y: str | None,
    base: float,
    other: Sample | None = None,
    templates: bool = False,
) -> Findings:
    # One word has no entropy of its own, so its question is how pos and role go together.
    if sample.word is not None and "role" in sample.columns and not templates:
        y = y or ("pos" if x == "role" else "role")
        x = x or ("role" if y == "pos" else "pos")
    x, y = x or "word", y or "pos"
    pairs, counts = sample.pairs(x, y), sample.counts(y)
    measures = {
        "entropy_x": entropy(sample.counts(x), base),
        "entropy_y": entropy(counts, base),
        "joint_entropy": joint_entropy(pairs, base),
        "conditional_entropy": conditional_entropy(pairs, base),
        "mutual_information": mutual_information(pairs, base),
    }
    if other:
        measures["divergence"] = relative_entropy(counts, other.counts(y), base)
        if math.isinf(measures["divergence"]):
            measures["jensen_shannon"] = jensen_shannon(counts, other.counts(y), base)
    ranks = rank_templates(sample, y, base) if templates else []
    return Findings(sample, other, x, y, base, pairs, measures, ranks)
