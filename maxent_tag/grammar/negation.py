"""Which words deny something. Their characters tell, so that no list of them can fall short."""

from maxent_tag.arrays import Ints
from maxent_tag.grammar.masks import Tree


def denials(tree: Tree) -> Ints:
    """How many negative morphemes each word holds: one in 概不 and 无力, two in 不得不."""
    batch, listed = tree.batch, tree.listed
    negative = tree.lists.initials("negative_morpheme").take(batch.text.codes, mode="clip")
    places = negative.nonzero()[0]
    count = places.searchsorted(batch.end) - places.searchsorted(batch.start)
    # 难 denies in 很难理解, and not in 考试很难.
    count += listed("hardly") & (tree.before | tree.precedes(tree.tagged("VERB ADP SCONJ")))
    count[listed("affirming") | tree.tagged("PROPN")] = 0
    return count
