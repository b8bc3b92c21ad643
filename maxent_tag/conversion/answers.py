"""The school scheme from a model that learnt the treebank's, as all of formats 1 and 2 did."""

from collections.abc import Callable

import numpy as np

from maxent_tag.arrays import Bools
from maxent_tag.conversion.headwords import Lookup
from maxent_tag.conversion.school import to_school
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.cuttings import alike, holding, main_parts, regions
from maxent_tag.corpus.exemptions import Exemptions
from maxent_tag.grammar.tagset import MEASURE_WORD, plain_pos


def in_school_terms(
    words: Batch,
    keep: Bools | None,
    fixed: Bools,
    headwords: Lookup | None,
    rejects: Callable[[Batch], Bools] | None,
    exemptions: Exemptions | None,
) -> Batch:
    """The conversion, but for words that a dictionary `rejects` or that are exempt.

    keep: the words that may not be joined or split; None for all.
    """
    school = to_school(
        words, resegment=keep is not None, keep=keep, fixed=fixed, headwords=headwords
    )
    if keep is not None:
        unwanted = np.zeros(len(words), bool)
        if rejects:
            whole = holding(school, words.start)
            unwanted = rejects(school)[whole] & (school.end[whole] >= words.end)
        if exemptions:
            spans = regions(words, school)
            recut = ~alike(spans, words) | ~alike(spans, school)
            unwanted |= exemptions.covers("cut", spans, recut).take(holding(spans, words.start))
        if unwanted.any():
            school = to_school(words, keep=keep | unwanted, fixed=fixed, headwords=headwords)
    return _relabelled(words, school, exemptions) if exemptions else school


def _relabelled(ud: Batch, school: Batch, exemptions: Exemptions) -> Batch:
    """`school`, with the model's own tags and roles where they are exempt."""
    assert ud.pos
    tags = plain_pos(ud.pos.renamed(["CLF" if n == MEASURE_WORD else n for n in ud.pos.names]))
    source = main_parts(ud, school)
    for kind, labels in (("pos", tags), ("role", ud.role)):
        if labels:
            own, ruled = labels.take(source), getattr(school, kind)
            exempt = exemptions.covers(kind, school, own.ids_in(ruled.names) != ruled.ids, own)
            names = tuple(dict.fromkeys(ruled.names + own.names))
            ids = np.where(exempt, own.ids_in(names), ruled.ids)
            school = school.changed(**{kind: Labels(names, ids, ruled.confidence)})
    return school
