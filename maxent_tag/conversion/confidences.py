"""The probability of each tag and role that the school scheme prints. docs/model.md defines it."""

import numpy as np

from maxent_tag.arrays import Bools
from maxent_tag.conversion.retagging import tags_by_form
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.cuttings import holding, main_parts


def with_confidences(school: Batch, own: Batch, certain: Bools) -> Batch:
    """own: the model's words and answers, with their chances. certain: those with a fixed tag."""
    if not len(school):
        return school
    pos = _tags(school, own, certain)
    return school.changed(pos=pos, role=school.role and _roles(school, own, pos))


def _tags(school: Batch, own: Batch, certain: Bools) -> Labels:
    """The sum over the labels that show as the tag. The last part decides for a joined word."""
    assert school.pos and own.pos and own.pos.chances is not None
    last = holding(own, school.end - 1)
    leads = tags_by_form(school, own.pos.names, school.pos)
    leads[np.arange(len(last)), own.pos.ids.take(last)] = True  # by a rule of context, if need be
    # A wide sum is all but exact, so a word's result does not depend on the size of its batch.
    sure = (own.pos.chances[last] * leads).sum(axis=1, dtype=np.float64).astype(np.float32)
    sure[certain.take(last) | (sure > 1)] = 1
    return Labels(school.pos.names, school.pos.ids, sure)


def _roles(school: Batch, own: Batch, pos: Labels) -> Labels:
    """Where a rule changes a role, the old one and the new one both lead to what is printed."""
    assert school.role and own.role and own.role.chances is not None and pos.confidence is not None
    main, printed = main_parts(own, school), school.role.ids_in(own.role.names)
    sure, chosen = own.role.chances[main, printed], own.role.ids.take(main)
    (changed,) = (printed != chosen).nonzero()
    if len(changed):
        main = main.take(changed)
        moved = own.role.chances[main, chosen.take(changed)]
        # 很 in 很好 has its role from its tag alone.
        split_off = (school.end - school.start).take(changed) < (own.end - own.start).take(main)
        total = np.minimum(sure.take(changed) + moved, 1)
        sure[changed] = np.where(split_off, pos.confidence.take(changed), total)
    return Labels(school.role.names, school.role.ids, sure)
