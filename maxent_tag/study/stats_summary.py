"""All that `stats` finds out about two variables."""

from collections import Counter
from dataclasses import dataclass

from maxent_tag import information
from maxent_tag.study.stats_sample import Sample
from maxent_tag.study.stats_templates import Rank, rank_templates


@dataclass(frozen=True, eq=False)
class Summary:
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
) -> Summary:
    # One word has no entropy of its own, so its question is how pos and role go together.
    if sample.word is not None and "role" in sample.columns and not templates:
        y = y or ("pos" if x == "role" else "role")
        x = x or ("role" if y == "pos" else "pos")
    x, y = x or "word", y or "pos"
    pairs, counts = sample.pairs(x, y), sample.counts(y)
    measures = {
        "entropy_x": information.entropy(sample.counts(x), base),
        "entropy_y": information.entropy(counts, base),
        "joint_entropy": information.joint_entropy(pairs, base),
        "conditional_entropy": information.conditional_entropy(pairs, base),
        "mutual_information": information.mutual_information(pairs, base),
    }
    if other:
        measures["divergence"] = information.relative_entropy(counts, other.counts(y), base)
    ranks = rank_templates(sample, y, base) if templates else []
    return Summary(sample, other, x, y, base, pairs, measures, ranks)
