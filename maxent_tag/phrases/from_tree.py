"""The phrases of each clause as rules read them off a tree, for a model that has not learnt any."""

import numpy as np

from maxent_tag.arrays import Bools, Ints
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.phrases import PHRASE_ROLES, Spans
from maxent_tag.corpus.sentence import ROLES
from maxent_tag.grammar.lists import school_lists, simplified
from maxent_tag.grammar.masks import (
    ADVERBIAL,
    ATTRIBUTE,
    COMPLEMENT,
    NONE,
    OBJECT,
    PREDICATE,
    SUBJECT,
    Rules,
    Tree,
    apply,
    chain_ends,
    some,
)
from maxent_tag.grammar.numbering import numbering
from maxent_tag.phrases.runs import Phrases


def tree_phrases(batch: Batch) -> Spans:
    """Needs tags, a tree and roles. A phrase has the confidence of its head word's role."""
    assert batch.role
    phrases = _with_clause_predicates(top_phrases(Tree(simplified(batch), school_lists())))
    ids = Labels(ROLES, phrases.role).ids_in(PHRASE_ROLES)
    role = Labels(PHRASE_ROLES, ids, batch.role.take(phrases.head).confidence)
    return Spans(phrases.first, phrases.last, role)


def top_phrases(tree: Tree) -> Phrases:
    assert tree.batch.role
    role = tree.batch.role.ids_in(ROLES)
    clause = _clause_heads(tree, role)
    owner = _owners(tree, clause)
    number = numbering(tree)
    key = np.where(number, -1, owner)
    begins = ~tree.follows(np.append(key[:-1] == key[1:], False))
    head = np.where(number, tree.index, owner)[begins]
    of_phrase = np.where(number[begins], NONE, _phrase_roles(tree, role, clause).take(head))
    return _glued(Phrases(tree, begins.nonzero()[0], head, of_phrase))


def _with_clause_predicates(phrases: Phrases) -> Phrases:
    """身体很好 is the predicate of 他身体很好: a second subject, and what is said of it."""
    tree, role, headed = phrases.tree, phrases.role, phrases.headed
    subject, timely = role == SUBJECT, role == ADVERBIAL
    after_subject = phrases.follows(subject) | phrases.follows(timely & phrases.follows(subject))
    inner = subject & after_subject & ~headed(tree.tagged("PRON PROPN"))
    inner &= ~phrases.opens(tree.listed("anything"))
    if not some(inner):
        return phrases
    index = np.arange(len(role))
    # `left` and `right` are the nearest phrases that are no adverbials.
    left = np.maximum.accumulate(np.where(timely, 0, index))
    ends = (
        (role == PREDICATE) & phrases.follows(inner.take(left)) & ~phrases.precedes(role == OBJECT)
    )
    ends &= ~headed(tree.tagged("VERB AUX")) | headed(tree.listed("aching"))
    ends &= tree.batch.sentence.take(phrases.first.take(np.roll(left, 1))) == (
        tree.batch.sentence.take(phrases.first)
    )
    right = np.minimum.accumulate(np.where(timely, len(role) - 1, index)[::-1])[::-1]
    return phrases.merged(ends.take(right), keep_last=True)


def _clause_heads(tree: Tree, role: Ints) -> Bools:
    """The root and the predicates joined to it: their dependents are the top-level phrases."""
    related, has = tree.related, tree.has
    predicate = role == PREDICATE
    # 是 hangs from its object, and the real verb from 由 or 没有.
    opens = predicate | has(predicate & related("cop"))
    opens |= has(predicate & related("xcomp ccomp")) & ((role == NONE) | (role == ADVERBIAL))
    opens &= ~(tree.before & has(tree.listed("when") & tree.after))  # 吃完饭以后 is an adverbial
    opens &= ~related("acl amod csubj")
    # A whole clause is never part of the noun that it hangs from.
    above = np.where(
        related("parataxis") & tree.under(related("obj")), tree.head.take(tree.head), tree.head
    )
    return tree.root.take(chain_ends(np.where(opens, above, tree.index)))


def _owners(tree: Tree, clause: Bools) -> Ints:
    """The head of the top-level phrase that each word is in."""
    related, listed, has, under = tree.related, tree.listed, tree.has, tree.under
    copula = related("cop") & tree.before
    in_object = tree.before & tree.follows_sibling(copula) & ~copula & ~listed("aspect")
    nominal = related("conj appos flat case acl clf nmod mark:rel punct") & ~listed("pause")
    in_object |= tree.after & nominal & under(has(copula))
    top = clause | (under(clause) & ~in_object)
    # What stands before a preposition is not part of its phrase: 他 也 在 家 看书.
    top |= tree.before & under(top & listed("coverb") & related("advcl"))
    modal = (tree.tagged("AUX") | listed("negation")) & tree.precedes(tree.tagged("ADP"))
    top |= modal & tree.before & under(top) & ~tree.follows_sibling(tree.before)  # 不得 以任何理由
    # A lone subject belongs to the main clause: 他 吃完饭以后 走了.
    subject = related("nsubj")
    lends = top & has(listed("when") & tree.after) & ~has(tree.tagged("ADP") & tree.before)
    top |= subject & under(lends & ~under(has(subject)))
    owner = chain_ends(np.where(top, tree.index, tree.head))

    # Pauses and final particles belong to the clause, unless they are deep inside a phrase.
    loose = related("discourse") & listed("aspect") & ~under(tree.tagged("VERB") & has(subject))
    loose |= listed("pause final_particle")
    padded = np.append(owner, -1)
    following = padded.take(tree.next_of(~loose))
    preceding = padded.take(np.maximum.accumulate(np.where(loose, -1, tree.index)))
    return np.where(loose & ((following != owner) | (preceding != owner)), tree.index, owner)


def _phrase_roles(tree: Tree, role: Ints, clause: Bools) -> Ints:
    """The role of the phrase that each word would head."""
    related, listed = tree.related, tree.listed
    light = related("xcomp ccomp") & tree.under(listed("by not_have") & (role >= ADVERBIAL))
    bearer = (related("cop") | light) & ~tree.under(clause)
    role = role.copy()
    role[tree.head[bearer]] = role[bearer]
    coverb = (role == NONE) & tree.has(related("obj") & tree.after) & ~clause
    embedded = (role == PREDICATE) & ~clause & tree.has(~tree.root)
    rules: Rules = [
        (coverb, np.where(tree.before, ADVERBIAL, COMPLEMENT)),  # 在 北京
        (embedded, np.where(tree.before, ADVERBIAL, OBJECT)),
        ((listed("bei") | related("aux:pass")) & (role == NONE), ADVERBIAL),
        (listed("pause final_particle") | (role < 0), NONE),
    ]
    return apply(rules, role)


def _glued(phrases: Phrases) -> Phrases:
    """Join neighbours that the tree keeps apart: 被 and its agent, 在 and its place, 不 and 懂."""
    tree, role = phrases.tree, phrases.role
    listed, word, follows = tree.listed, phrases.word, phrases.follows
    verb = (role == PREDICATE) & phrases.headed(tree.tagged("VERB AUX ADJ"))
    content = (role != NONE) & (role != PREDICATE)
    link = word(listed("link") & tree.after) & (role == NONE)
    introduces = tree.tagged("ADP") | listed("by bei") | tree.related("aux:pass")
    preposition = link | (word(introduces) & (role != PREDICATE))
    compared = (role == ADVERBIAL) & phrases.headed(tree.related("nsubj") & ~listed("time"))
    preposition |= word(listed("not_have")) & phrases.precedes(compared)  # 没有 我 高
    de = word(listed("attributive_de"))
    closing = listed("localiser when viewpoint adverbial_de") & ~(
        listed("time") & tree.related("nmod:tmod")
    )
    to_previous = (
        (word(listed("aspect")) & follows(link))  # 放 在 了 桌上
        | (word(listed("naming_tail")) & follows(verb) & (role == NONE))  # 改名 为
        | (word(listed("hardly_tail")) & follows(phrases.headed(listed("hardly"))))  # 难 以
        | (word(closing) & follows(content) & (role != PREDICATE))
        | (de & follows((role == ATTRIBUTE) | ((role == OBJECT) & follows(word(listed("be"))))))
    )
    phrases = phrases.merged(to_previous, keep_last=False)
    link, preposition, verb = link[~to_previous], preposition[~to_previous], verb[~to_previous]

    role, follows = phrases.role, phrases.follows
    content = (role != NONE) & (role != PREDICATE)
    introduced = follows(preposition) & content & ~phrases.opens(tree.tagged("ADP"))
    introduced &= ~phrases.headed(tree.tagged("ADV AUX"))
    modified = follows(role == ATTRIBUTE) & (role != NONE) & ~verb
    potential = follows(phrases.word(listed("negation") & tree.after))
    potential |= follows(phrases.word(listed("complement_de"))) & phrases.word(
        listed("result link") & ~tree.tagged("ADJ")
    )
    potential &= role == COMPLEMENT
    rules: Rules = [
        (role == ATTRIBUTE, ADVERBIAL),  # one that is left over has no noun to modify
        (introduced, np.where(follows(link), COMPLEMENT, ADVERBIAL)),
    ]
    phrases = Phrases(tree, phrases.first, phrases.head, apply(rules, role))
    return phrases.merged(introduced | modified | potential, keep_last=True)
