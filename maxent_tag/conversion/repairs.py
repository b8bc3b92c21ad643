"""Mend the kinds of tree that the treebank and its parsers give against school grammar.

A word moves only up to its grandparent, over its head, or into a sibling's phrase, and one rule
moves all its words the same way. So a tree stays a tree.
"""

from dataclasses import replace

import numpy as np

from maxent_tag.arrays import Bools, Ints
from maxent_tag.corpus.batch import ROOT, Batch, Labels
from maxent_tag.grammar.lists import WordLists
from maxent_tag.grammar.masks import Tree, humans, some
from maxent_tag.grammar.numbering import numbering
from maxent_tag.grammar.roles import tree_roles
from maxent_tag.grammar.tagset import extended

_GIVEN = "advcl advmod aux:pass case conj iobj mark nmod nmod:tmod nsubj obl xcomp"
_RELATIONS = tuple(_GIVEN.split())


class _Draft(Tree):
    """A tree whose words can be moved."""

    def move(self, words: Bools, heads: Ints, relation: str | None = None) -> None:
        if some(words):
            words = words & ~self.root
            ids = self.relation.ids
            if relation:
                self.relation = extended(self.relation, _RELATIONS)
                ids = np.where(words, _RELATIONS.index(relation), self.relation.ids)
            self.attach(np.where(words, heads, self.head), replace(self.relation, ids=ids))

    def lift(self, words: Bools, relation: str | None = None) -> None:
        if some(words):
            self.move(words & ~self.under(self.root), self.head.take(self.head), relation)

    def free(self, nouns: Bools) -> None:
        """Make subjects of nouns that modify the next word. They take what stands before them."""
        if some(nouns):
            self.move(self.before & ~nouns & self.under(self.follows(nouns)), self.head - 1)
            self.lift(nouns, "nsubj")

    def promote(self, words: Bools, relation: str) -> None:
        """Put these words in their heads' places. Each head then depends on its word."""
        if not some(words):
            return
        words = words & ~self.root & ~self.under(words) & ~self.follows_sibling(words)
        new, old = words.nonzero()[0], self.head[words]
        successor = self.index.copy()
        successor[old] = new
        # The dependents beyond the new head go with it, and so do the words that end the clause.
        heir = successor.take(self.head)
        beyond = np.where(heir < self.head, self.index < heir, self.index > heir)
        ending = self.listed("pause final_particle") | self.related("parataxis")
        ending |= self.listed("aspect") & self.precedes(ending)
        head = np.where((beyond | (ending & self.after)) & ~self.root, heir, self.head)
        head[new] = np.where(self.root[old], new, head[old])
        head[old] = new
        relations = extended(self.relation, _RELATIONS)
        relations.ids[new] = relations.ids[old]
        relations.ids[old] = _RELATIONS.index(relation)
        self.attach(head, relations)


def repaired(batch: Batch, lists: WordLists, entries: Ints | None = None) -> Tree:
    """The batch's tree, mended. A word's role changes only where the mending changes it."""
    tree = _Draft(batch, lists, entries)
    for mend in _MENDERS:
        mend(tree)
    if tree.relation is batch.relation:
        return tree
    tree.batch = batch.changed(head=np.where(tree.root, ROOT, tree.head), relation=tree.relation)
    if batch.role:
        old, new = tree_roles(batch), tree_roles(tree.batch)
        role = extended(batch.role, new.names)
        ids = np.where(old.ids == new.ids, role.ids, new.ids)
        tree.batch = tree.batch.changed(role=Labels(role.names, ids, role.confidence))
    return tree


def _adverbs(tree: _Draft) -> None:
    """An adverb belongs to the verb or adjective, not to a neighbour: 还没来, 说得很流利."""
    adverb = tree.tagged("ADV")
    tree.lift(adverb & tree.before & tree.under(adverb & tree.listed("negation")))  # 还 没 来
    stray = adverb & tree.after & ~tree.listed("negation") & tree.precedes(tree.tagged("ADJ"))
    if some(stray):  # 说 得 很 流利
        tree.move(stray & (tree.head == np.roll(tree.head, -1)), tree.index + 1, "advmod")


def _subjects(tree: _Draft) -> None:
    """Words that only stand beside the subject: 张 老师, 我 以前, 我 和他."""
    subject = tree.related("nsubj") & tree.before
    beside = tree.tagged("NOUN PRON ADP") | tree.related("acl:relcl case")
    beside &= tree.follows(subject)
    name = tree.tagged("PRON PROPN") & subject
    tree.lift(tree.listed("time") & tree.follows(name) & tree.under(name), "nmod:tmod")
    joining = tree.listed("separator") & tree.related("case") & tree.follows(subject)
    if some(joining):  # 我 和 妹妹 都
        partner = tree.has(joining) & tree.precedes(tree.listed("both be"))
        first = np.maximum.accumulate(np.where(tree.precedes(joining), tree.index, 0))
        partner &= (first < tree.index) & subject.take(first) & (tree.head.take(first) == tree.head)
        tree.move(partner, first, "conj")
        subject = tree.related("nsubj") & tree.before
    second = subject & tree.follows_sibling(subject)
    if some(second):
        titled = name & tree.listed("surname") & tree.precedes(second & tree.tagged("NOUN"))
        titled |= name & tree.precedes(second & tree.listed("reflexive person"))  # 我们 大家
        relative = tree.related("acl:relcl") & tree.before & tree.under(second) & ~tree.has(subject)
        writer = name & tree.precedes(relative)  # 他 写的信
        tree.move(writer & (tree.head == np.roll(tree.head.take(tree.head), -1)), tree.index + 1)
        tree.move(titled & (tree.head == np.roll(tree.head, -1)), tree.index + 1, "nmod")
        preposition = tree.related("case") & tree.before & tree.tagged("ADP")
        tree.move(second & tree.has(preposition & ~tree.listed("even")), tree.head, "obl")


def _indirect_objects(tree: _Draft) -> None:
    """The person in 问老师一个问题 and 教我们英语 does not modify the thing."""
    related, listed, tagged = tree.related, tree.listed, tree.tagged
    giving = listed("giving")
    objects = related("obj iobj") & tree.after
    thing = objects & tree.under(giving) & ~tree.follows_sibling(objects) & ~listed("person")
    first = related("nmod det compound") & tree.before & tree.under(thing)
    first &= ~tree.follows_sibling(tree.before) & ~tree.has(listed("attributive_de") & tree.after)
    person = listed("person personal_pronoun") | tree.ending("plural")
    counted = tagged("NOUN PROPN") & ~listed("time") & tree.precedes(tagged("NUM DET"))
    tree.lift(first & (person | counted), "iobj")


def _directions(tree: _Draft) -> None:
    """来 in 拿出一本书来 and 去 in 跑到屋里去 complete the verb before them."""
    related, listed, has = tree.related, tree.listed, tree.has
    closing = listed("motion") & tree.precedes(listed("pause aspect final_particle"))
    closing &= tree.follows(tree.tagged("NOUN PROPN PRON") & ~tree.under(closing))
    closing &= ~has(related("obj"))
    verb = related("advcl") & tree.before & tree.tagged("VERB") & tree.under(closing)
    verb &= ~tree.precedes_sibling(tree.before) & has(related("obj"))
    moves = tree.ending("moving") | has(listed("moving link") & related("mark") & tree.after)
    tree.promote(verb & moves, "mark")


def _clauses_before_copula(tree: _Draft) -> None:
    """The treebank makes the first clause of 他不是学生，是老师 a modifier of 老师."""
    copula = tree.related("cop")
    if some(copula):
        clause = tree.related("acl: amod") & (tree.tagged("VERB ADJ") | tree.has(copula))
        clause &= tree.before & tree.precedes_sibling(copula)
        tree.move(clause & ~tree.has(tree.related("mark:rel")), tree.head, "advcl")


def _passives(tree: _Draft) -> None:
    """让, 叫 and 给 mean 被 where a thing is done away with or spoilt: 钱包让小偷偷走了."""
    related, listed, has, under = tree.related, tree.listed, tree.has, tree.under
    marker = listed("everyday_passive")
    marker = marker & ~related("aux:pass") & ~tree.precedes(listed("aspect"))
    spoilt = (tree.ending("ruin") & ~tree.single) | tree.precedes(listed("ruin"))
    verb = tree.tagged("VERB") & (spoilt | (listed("handling") & tree.precedes(listed("aspect"))))
    verb &= ~has(related("obj ccomp obl:patient")) & ~listed("unforced")
    thing = related("nsubj") & tree.before & ~humans(tree) & ~listed("cause")
    suffers = listed("suffering") | tree.follows(listed("everyday_passive"))

    clause = verb & related("ccomp xcomp") & under(marker)
    clause &= under(has(thing)) | suffers
    passive = has(clause)
    agent = related("obj") & under(passive)
    tree.promote(clause, "aux:pass")
    passive &= tree.related("aux:pass")
    # 给 is taken for a preposition: 花瓶给猫碰倒了.
    coverb = marker & tree.before & tree.related("advcl") & under(verb & has(thing))
    coverb &= tree.follows_sibling(thing)
    coverb &= has(tree.related("obj")) | tree.precedes_sibling(tree.related("nsubj"))
    tree.move(coverb, tree.head, "aux:pass")
    tree.lift(agent & under(passive) | (tree.related("obj") & under(coverb)), "nsubj")
    tree.lift(under(passive))


def _matters(tree: _Draft) -> None:
    """就 between a subject and another noun means "about": 部长就有关问题作了说明."""
    about, treating = tree.listed("about"), tree.listed("treating")
    noun = tree.tagged("NOUN PROPN PRON")
    matter = noun & tree.before & tree.under(treating) & ~tree.listed("time reflexive")
    following = np.minimum(tree.next_of(matter), len(matter) - 1)
    about = about & tree.follows(noun) & matter.take(following) & ~tree.has(~tree.root)
    about &= tree.next_of(tree.listed("pause") | ~tree.continues) > following
    tree.move(about, following, "case")
    tree.move(matter & tree.has(about), tree.head, "obl")


def _owners(tree: _Draft) -> None:
    """他 in 他身体很好 is a subject, with a clause for its predicate."""
    listed, related = tree.listed, tree.related
    owned = related("nsubj") & tree.before & tree.under(tree.tagged("ADJ") | listed("aching"))
    owner = related("nmod det compound") & tree.precedes(owned) & tree.under(owned)
    human, pointed = humans(tree), related("det clf") & tree.tagged("DET CLF") & tree.before
    definite = human | tree.has(pointed) | tree.follows_sibling(pointed)
    of_trait = tree.tagged("NOUN PROPN PRON") & definite & tree.precedes(listed("trait"))
    thing = tree.tagged("NOUN") & ~human & ~tree.single & ~listed("time localiser")
    tree.free(owner & (of_trait | (listed("singular") & tree.precedes(thing))))


def _numbering(tree: _Draft) -> None:
    """The number of an item does not head its clause: （一）违反规定."""
    number = numbering(tree)
    top = number & tree.root
    rest = ~number & tree.under(top) & ~tree.related("punct")
    clause = rest & tree.related("parataxis")
    tree.promote(clause | (rest & ~tree.under(tree.has(clause))), "nmod")
    tree.lift(~number & tree.under(top))


_MENDERS = (
    _numbering,
    _matters,
    _owners,
    _adverbs,
    _subjects,
    _indirect_objects,
    _passives,
    _directions,
    _clauses_before_copula,
)
