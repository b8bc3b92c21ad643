"""The school scheme: a UD analysis in the words, tags and roles of a Chinese textbook."""

import numpy as np

from maxent_tag.arrays import Bools
from maxent_tag.conversion.compounds import join_words
from maxent_tag.conversion.headwords import Lookup
from maxent_tag.conversion.names import named
from maxent_tag.conversion.repairs import repaired
from maxent_tag.conversion.retagging import textbook_tags
from maxent_tag.conversion.role_rules import school_roles
from maxent_tag.conversion.splitting import split_words
from maxent_tag.corpus.batch import Batch
from maxent_tag.grammar.lists import school_lists, simplified
from maxent_tag.grammar.masks import Words
from maxent_tag.grammar.tagset import TAGS, extended, plain_pos


def to_school(
    batch: Batch,
    *,
    resegment: bool = True,
    keep: Bools | None = None,
    fixed: Bools | None = None,
    headwords: Lookup | None = None,
) -> Batch:
    """Convert a batch with refined tags. The names, the tree and the roles are optional.

    Words and tags never depend on the tree, so they are the same with or without it.
    keep: (words,) words that are never joined or split. With `resegment` off, none is.
    fixed: (words,) words whose tags stay as they are. They are kept whole too.
    headwords: the dictionary of a model that has one. It turns on the joining of expressions too.
    """
    assert batch.pos
    text = batch.text
    fixed = np.zeros(len(batch), bool) if fixed is None else fixed
    batch = simplified(batch).changed(pos=extended(batch.pos, TAGS))
    words = Words(batch, school_lists())
    if resegment:
        free = ~fixed if keep is None else ~(fixed | keep)
        in_name = named(words)
        words, split_from = split_words(words, free if in_name is None else free & ~in_name)
        words, joined_from = join_words(words, free.take(split_from), headwords)
        fixed = fixed.take(split_from.take(joined_from))
    batch = words.batch.changed(pos=plain_pos(textbook_tags(words, fixed)))
    if not batch.relation:
        return batch.changed(text=text)
    tree = repaired(batch, words.lists, words.entries)
    return tree.batch.changed(text=text, role=batch.role and school_roles(tree))
