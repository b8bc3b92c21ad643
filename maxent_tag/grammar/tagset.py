"""The school scheme's tags: UPOS, refined by XPOS where the rules need it."""

from functools import lru_cache

import numpy as np

from maxent_tag.corpus.batch import Labels
from maxent_tag.corpus.sentence import SCHOOL_TAGS

MEASURE_WORD = "NOUN:NNB"
REFINEMENTS = (
    "PART:SFN",  # a suffix that makes a noun: 图书/馆
    "PART:SFV",  # a verb: 现代/化
    "PART:SFA",  # an adjective: 开放/式
    "PART:PFA",  # a prefix: 副/校长
    MEASURE_WORD,  # 三/本
    "AUX:VC",  # a copula: 是, 为
    "AUX:BB",  # a passive marker: 被, 为, 给
)

# Numbered the same whatever the model.
TAGS = (*sorted(SCHOOL_TAGS), *REFINEMENTS)
TAG = {name: number for number, name in enumerate(TAGS)}


def refined_pos(pos: Labels, xpos: Labels) -> Labels:
    """UPOS, or UPOS:XPOS where the pair is one of REFINEMENTS. Every name is used."""
    pairs = [(upos, f"{upos}:{fine}") for upos in pos.names for fine in xpos.names]
    names = tuple(pair if pair in REFINEMENTS else upos for upos, pair in pairs)
    return Labels.from_strings(Labels(names, pos.ids * len(xpos.names) + xpos.ids).strings())


def with_measure_words(pos: Labels, xpos: Labels) -> Labels:
    """CoNLL-U has the school scheme's measure words as NOUN, with CLF for their XPOS."""
    measures = xpos.among("CLF") & pos.among("NOUN")
    if not measures.any():
        return pos
    names = tuple(dict.fromkeys((*pos.names, "CLF")))
    return Labels(names, np.where(measures, names.index("CLF"), pos.ids))


def plain_pos(labels: Labels) -> Labels:
    """Drop the refinements. Any other name stays whole, even with a colon in it."""
    return labels.renamed(_plain(labels.names))


@lru_cache
def _plain(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name.partition(":")[0] if name in REFINEMENTS else name for name in names)


def extended(labels: Labels, first: tuple[str, ...]) -> Labels:
    """The same labels, numbered so that their names begin with `first`."""
    names = _union(first, labels.names)
    return Labels(names, labels.ids_in(names), labels.confidence)


@lru_cache
def _union(first: tuple[str, ...], others: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(first + others))
