"""A batch cut into phrases, and questions asked of all of them at once."""

import numpy as np

from maxent_tag.arrays import Bools, Ints, lazy, run_numbers
from maxent_tag.grammar.masks import OBJECT, Tree, chain_ends


def _lasts(first: Ints, size: int) -> Ints:
    return np.append(first, size)[1:] - 1


class Phrases:
    """Runs of words that cover the batch: the first, last and head word of each, and its role."""

    def __init__(self, tree: Tree, first: Ints, head: Ints, role: Ints) -> None:
        self.tree, self.first, self.head, self.role = tree, first, head, role
        self.last = _lasts(first, len(tree.index))
        self.alone = self.first == self.last
        self._continues = tree.continues.take(first)

    @lazy
    def of_word(self) -> Ints:
        """(words,) the phrase that each is in."""
        return run_numbers(self.last - self.first + 1)

    def part_at(self, words: list[int]) -> None:
        """The phrases that begin at these words are no longer neighbours of those before."""
        self._continues &= ~np.isin(self.first, words)

    def opens(self, words: Bools) -> Bools:
        """Which phrases begin with one of these words."""
        return words.take(self.first)

    def headed(self, words: Bools) -> Bools:
        return words.take(self.head)

    def word(self, words: Bools) -> Bools:
        """Which phrases are one of these words and no more."""
        return self.alone & self.opens(words)

    def follows(self, phrases: Bools) -> Bools:
        """Which phrases come straight after one of these, in the same sentence."""
        return np.roll(phrases, 1) & self._continues

    def precedes(self, phrases: Bools) -> Bools:
        return np.roll(phrases & self._continues, -1)

    def merged(self, joins: Bools, *, keep_last: bool) -> "Phrases":
        """Join these phrases to the one before. The last or the first gives its head and role."""
        opening = (~joins).nonzero()[0]
        main = _lasts(opening, len(joins)) if keep_last else opening
        return Phrases(self.tree, self.first[opening], self.head[main], self.role[main])


def conjuncts(phrases: Phrases, wanted: Bools, introduced: Bools) -> tuple[Ints, Ints, Ints]:
    """The phrase, first word and last word of each conjunct of the wanted phrases: 音乐和绘画.

    introduced: phrases that open with a preposition, which is left out.
    """
    tree, listed = phrases.tree, phrases.tree.listed
    phrase = phrases.of_word
    head = phrases.head.take(phrase)
    conj = tree.related("conj") & tree.after & (tree.index != head)
    conj &= ~tree.has(tree.related("nsubj"))  # a clause is an object as a whole
    conjunct = conj & (chain_ends(np.where(conj, tree.head, tree.index)) == head)
    within = chain_ends(np.where(conjunct | (tree.index == head), tree.index, tree.head))

    # Cut at the separator before each conjunct, not at those inside one: 草、红色和蓝色的花.
    separator = listed("separator") | tree.related("cc")
    cut = separator & tree.precedes(conjunct.take(within))
    cut &= np.roll(within, 1) != np.roll(within, -1)
    cut |= separator & tree.follows(cut)
    cut |= listed("etcetera") & tree.follows(conjunct) & (tree.index == phrases.last.take(phrase))
    opening = tree.index == phrases.first.take(phrase)
    cut |= opening & separator  # what is left of a list that the tree has broken up
    # The 的 that closes a condition in law: 未履行合同义务的，
    closing = (
        listed("attributive_de")
        & tree.follows(tree.tagged("NOUN"))
        & tree.precedes(listed("pause"))
    )
    long = phrases.last - phrases.first > 1
    copular = phrases.follows(phrases.headed(listed("be")))
    cut |= closing & ((phrases.role == OBJECT) & long & ~copular).take(phrase)
    preposition = opening & introduced.take(phrase)
    cut |= preposition | (tree.follows(preposition) & listed("aspect"))

    kept = wanted.take(phrase) & ~cut
    begins = kept & (opening | ~tree.follows(kept))
    ends = kept & ~tree.precedes(kept & ~begins)
    return phrase[begins], tree.index[begins], tree.index[ends]
