"""Which words deny something. In Chinese their characters tell, and elsewhere the treebank."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from maxent_tag.arrays import Bools, Ints
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.grammar.masks import Tree

NO_NEGATORS = (
    "the model does not know its language's negations, so a triple could say the opposite of the "
    "text. Train one on a treebank whose FEATS mark them as words, with Polarity=Neg."
)
# Past both of these, so many negative words were seen only once that as many must be unseen.
_MANY_RARE, _SHARE_OF_RARE = 20, 0.1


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


def _plain(word: str) -> str:
    return word.casefold().replace("\u2019", "'")


def among_negators(batch: Batch, negators: Collection[str]) -> Bools:
    return np.fromiter(map(set(negators).__contains__, map(_plain, batch.words())), bool)


def negators_in(corpora: Sequence[Sequence[Sentence]]) -> set[str]:
    """The words that are mostly marked as negative: `never`, but not the `one` of `no one`.

    There are none where negation is an inflection, as in Czech, since no list could hold those.
    """
    sentences = [one for corpus in corpora for one in corpus]
    marked = Counter(_plain(one.words[at]) for one in sentences for at in one.negative)
    rare = sum(count == 1 for count in marked.values())
    if not marked or rare > max(_MANY_RARE, _SHARE_OF_RARE * marked.total()):
        return set()
    seen = Counter(word for one in sentences for word in map(_plain, one.words) if word in marked)
    return {word for word, count in marked.items() if 2 * count > seen[word]}
