"""Mend the kinds of tree that the treebank and its parsers give against school grammar.

A word moves only up to its grandparent, over its head, or into a sibling's phrase, and one rule
moves all its words the same way. So a tree stays a tree.
"""

from dataclasses import replace

import numpy as np

from maxent_tag.arrays import Bools, Ints
from maxent_tag.corpus.batch import ROOT, Batch, Labels
from maxent_tag.grammar.lists import WordLists
from maxent_tag.grammar.masks import Tree, some
from maxent_tag.grammar.roles import tree_roles
from maxent_tag.grammar.tagset import extended
from maxent_tag.grammar.trace import mended

_GIVEN = "advcl advmod conj csubj iobj mark nmod nmod:tmod nsubj obj obl xcomp"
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
        mended(mend, tree)
    if tree.relation is batch.relation:
        return tree
    tree.batch = replace(batch, head=np.where(tree.root, ROOT, tree.head), relation=tree.relation)
    if batch.role:
        old, new = tree_roles(batch), tree_roles(tree.batch)
        role = extended(batch.role, new.names)
        ids = np.where(old.ids == new.ids, role.ids, new.ids)
        tree.batch = replace(tree.batch, role=Labels(role.names, ids, role.confidence))
    return tree


def _adverbs(tree: _Draft) -> None:
    adverb = tree.tagged("ADV")
    tree.lift(adverb & tree.before & tree.under(adverb & tree.listed("negation")))  # 还 没 来
    stray = adverb & tree.after & ~tree.listed("negation") & tree.precedes(tree.tagged("ADJ"))
    if some(stray):  # 说 得 很 流利
        tree.move(stray & (tree.head == np.roll(tree.head, -1)), tree.index + 1, "advmod")


def _subjects(tree: _Draft) -> None:
    """Words that only stand beside the subject: 张 老师, 我 以前, 我 和他."""
    subject = tree.related("nsubj") & tree.before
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


def _subjects_before_times(tree: _Draft) -> None:
    """部长 in 部长昨天辞职 does not modify 昨天."""
    day = tree.listed("deictic") & tree.related("nmod:tmod") & tree.before
    if some(day):
        day &= tree.under(tree.tagged("VERB") & ~tree.has(tree.related("nsubj csubj")))
        noun = tree.tagged("NOUN PROPN PRON") & ~tree.listed("time") & tree.related("nmod")
        noun &= tree.precedes(day) & (tree.head == tree.index + 1)
        tree.move(tree.before & ~noun & tree.under(tree.follows(noun)), tree.head - 1)
        tree.lift(noun, "nsubj")


def _pivots(tree: _Draft) -> None:
    """我 in 叫我去买 is the subject of the whole clause, and not only of 去."""
    causative = tree.listed("causative")
    if some(causative):
        clause = tree.related("ccomp xcomp") & tree.under(causative)
        clause &= ~tree.has(tree.related("nsubj"))
        first_verb = tree.related("advcl mark") & tree.before & tree.under(clause)
        tree.lift(tree.related("nsubj") & tree.under(first_verb))
        bare = causative & tree.related("advcl") & tree.before & ~tree.has(tree.after)  # 帮 我 修
        pivot = tree.related("nsubj") & tree.follows(bare) & (tree.head == np.roll(tree.head, 1))
        tree.move(pivot, tree.index - 1, "obj")


def _agents(tree: _Draft) -> None:
    """由 needs an agent, so 政府 in 由政府投资 does not modify 投资."""
    by = tree.listed("by")
    if some(by):
        clause = tree.related("ccomp") & tree.under(by) & ~tree.has(tree.related("nsubj csubj"))
        agent = tree.related("nmod compound") & tree.precedes(clause) & tree.under(clause)
        tree.move(agent, tree.head, "nsubj")


def _indirect_objects(tree: _Draft) -> None:
    """The person in 问老师一个问题 and 教我们英语 does not modify the thing."""
    related, listed, tagged = tree.related, tree.listed, tree.tagged
    giving = listed("giving")
    if not some(giving):
        return
    objects = related("obj iobj") & tree.after
    thing = objects & tree.under(giving) & ~tree.follows_sibling(objects) & ~listed("person")
    first = related("nmod det compound") & tree.before & tree.under(thing)
    first &= ~tree.follows_sibling(tree.before) & ~tree.has(listed("attributive_de") & tree.after)
    person = listed("person personal_pronoun") | tree.ending("plural")
    counted = tagged("NOUN PROPN") & ~listed("time") & tree.precedes(tagged("NUM DET"))
    tree.lift(first & (person | counted), "iobj")


def _complements(tree: _Draft) -> None:
    related, listed, has = tree.related, tree.listed, tree.has
    # The object in 听不懂他的话 and 听清楚问题 is the first verb's.
    potential = tree.follows(listed("negation complement_de") & (tree.head == tree.index - 1))
    result = (potential & listed("result link")) | (
        listed("outcome") & (tree.head == tree.index - 1)
    )
    result &= tree.after
    if some(result):
        result &= tree.under(tree.tagged("VERB") & ~listed("linking wanting causative"))
        tree.lift(related("obj") & tree.after & tree.under(result))
    # 骑 in 骑走 is the verb, and 走 its result.
    means = tree.single & tree.related("advcl") & (tree.head == tree.index + 1)
    if some(means):
        means &= tree.tagged("VERB") & ~listed("linking wanting causative motion coverb")
        tree.promote(
            means & tree.under(listed("result") & ~listed("motion") & ~has(related("obj"))), "mark"
        )
    # The main word in 高兴得跳起来 is the one before 得.
    de = listed("complement_de") & tree.tagged("PART")
    if some(de):
        bare = tree.precedes(de & ~tree.precedes(listed("pause"))) & ~has(tree.after & ~de)
        tree.promote(bare & tree.before & related("advcl advmod"), "xcomp")


def _directions(tree: _Draft) -> None:
    """来 in 拿出一本书来 and 去 in 跑到屋里去 complete the verb before them."""
    related, listed, has = tree.related, tree.listed, tree.has
    closing = listed("motion") & tree.precedes(listed("pause aspect final_particle"))
    if not some(closing):
        return
    closing &= tree.follows(tree.tagged("NOUN PROPN PRON") & ~tree.under(closing))
    closing &= ~has(related("obj"))
    verb = related("advcl") & tree.before & tree.tagged("VERB") & tree.under(closing)
    verb &= ~tree.precedes_sibling(tree.before) & has(related("obj"))
    moves = tree.ending("moving") | has(listed("moving link") & related("mark") & tree.after)
    tree.promote(verb & moves, "mark")


def _verbal_objects(tree: _Draft) -> None:
    """热爱阅读 is a verb and its object, not two verbs in series."""
    wanting = tree.listed("wanting") & tree.before & tree.tagged("VERB")
    if some(wanting):
        wanting &= tree.related("aux") | (tree.related("advcl") & (tree.head == tree.index + 1))
        tree.promote(wanting & tree.under(tree.tagged("VERB")), "xcomp")


def _verbal_subjects(tree: _Draft) -> None:
    """考试不难, 保护环境是我们的责任."""
    tagged, listed, has = tree.tagged, tree.listed, tree.has
    verb = tagged("VERB") & ~tree.continues & ~listed("linking wanting causative")
    if not some(verb):
        return
    # A finished event needs a subject: 阅读 丰富 了 生活.
    finished = tree.follows(verb & ~tree.single) & tree.precedes(listed("aspect"))
    finished &= ~listed("result") & tagged("VERB ADJ")
    tree.promote(finished & tree.related("xcomp") & tree.under(verb & tree.root), "csubj")
    finished &= has(tree.related("obj")) & ~has(tree.related("nsubj csubj"))
    tree.move(
        verb & tree.related("advcl") & tree.precedes(finished) & tree.under(finished),
        tree.head,
        "csubj",
    )

    verb &= ~has(listed("complement_de when aspect"))
    judgement = (
        tagged("ADJ") & tree.related("xcomp ccomp") & tree.after & ~has(tree.related("nsubj csubj"))
    )
    judgement &= tree.follows(tagged("ADV") & ~tree.follows(verb & tree.single))  # not 洗 不 干净
    judgement |= (
        tree.related("obj")
        & has(tree.related("cop"))
        & has(tree.related("nsubj csubj") & tree.follows(verb))
    )
    tree.promote(judgement & tree.under(verb & tree.root), "csubj")

    opening = (
        verb & tree.before & tree.related("advcl acl nmod csubj") & ~has(listed("attributive_de"))
    )
    opening &= tree.next_of(listed("pause")) > tree.head
    opening &= tree.under(tagged("ADJ") | listed("be abstract") | has(tree.related("cop")))
    taken = (
        tree.related("nsubj")
        & tree.follows(opening & tree.related("nmod csubj"))
        & (tree.head == np.roll(tree.head, 1))
    )
    tree.move(taken, tree.index - 1, "obj")
    tree.move(opening & ~tree.under(has(tree.related("nsubj csubj"))), tree.head, "csubj")


def _clauses_before_copula(tree: _Draft) -> None:
    """The treebank makes the first clause of 他不是学生，是老师 a modifier of 老师."""
    copula = tree.related("cop")
    if some(copula):
        clause = tree.related("acl: amod") & (tree.tagged("VERB ADJ") | tree.has(copula))
        clause &= tree.before & tree.precedes_sibling(copula)
        tree.move(clause & ~tree.has(tree.related("mark:rel")), tree.head, "advcl")


_MENDERS = (
    _adverbs,
    _subjects,
    _subjects_before_times,
    _pivots,
    _agents,
    _indirect_objects,
    _complements,
    _directions,
    _verbal_objects,
    _verbal_subjects,
    _clauses_before_copula,
)
