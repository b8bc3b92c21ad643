"""Correct the roles that models learn from trees, where they break school grammar."""

import numpy as np

from maxent_tag.arrays import Ints
from maxent_tag.corpus.batch import Labels
from maxent_tag.corpus.sentence import ROLES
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
    some,
)
from maxent_tag.grammar.negation import denials
from maxent_tag.grammar.numbering import numbering
from maxent_tag.grammar.tagset import extended


def school_roles(tree: Tree) -> Labels:
    """The batch's roles, corrected. Each keeps the confidence of the role that it replaces."""
    assert tree.batch.role
    old = extended(tree.batch.role, ROLES)
    role = apply([rule for group in _GROUPS for rule in group(tree, old.ids)], old.ids)
    # Conjuncts and words of place share their head's role, so they follow it.
    shares = tree.related("conj flat clf case acl") & tree.after & ~tree.has(tree.related("cop"))
    shares &= old.ids == old.ids.take(tree.head)
    return Labels(old.names, np.where(shares, role.take(tree.head), role), old.confidence)


def _adverbials(tree: Tree, role: Ints) -> Rules:
    """Adverbs, times and prepositions' objects are adverbials. Conjunctions and 的 have no role."""
    related, tagged, time = tree.related, tree.tagged, tree.listed("time")
    subject = role == SUBJECT
    coverb = tagged("ADP") & related("advcl") & tree.before
    adverb = tagged("ADV") & tree.before & ~tree.has(related("obj xcomp ccomp"))
    de = tagged("PART") & tree.listed("attributive_de")
    event = tagged("VERB") & ~tree.listed("be have arriving")
    return [
        (adverb & ((role == NONE) | (role == PREDICATE)), ADVERBIAL),  # 他 则 认为
        (coverb, NONE),  # 随着 经济 发展
        (related("obj") & tree.under(coverb), ADVERBIAL),
        (tagged("SCONJ CCONJ INTJ") & related("advmod mark cc case discourse"), NONE),  # 因此
        (subject & time & tree.under(event | tree.has(subject & tree.before & ~time)), ADVERBIAL),
        (de & (role == ATTRIBUTE), NONE),  # 对它 的 要求
        (tree.listed("viewpoint hardly") & tree.before, ADVERBIAL),
        (tree.listed("when") & related("mark") & tree.after & (role == NONE), ADVERBIAL),
    ]


def _subjects(tree: Tree, role: Ints) -> Rules:
    """The place in 墙上挂着画 and the time in 明天是星期五 are subjects."""
    related, listed, has = tree.related, tree.listed, tree.has
    bare = related("obl nmod") & tree.before & ~has(related("case") & tree.before)
    before_copula = related("nmod") & tree.precedes_sibling(related("cop"))
    bare &= ((role == ADVERBIAL) | before_copula) & ~tree.under(has(related("nsubj csubj")))
    localiser = listed("localiser")
    place = localiser | has(localiser & tree.after) | tree.ending("localiser")
    place &= ~listed("time when") & ~has(listed("when"))
    copular = listed("be") | has(related("cop"))
    exists = copular | listed("have") | (has(listed("aspect")) & has(related("obj")))
    # 今天星期五 and 他今年二十岁 have a noun for their predicate.
    dates = related("nmod") & listed("time") & tree.under(tree.root & ~copular) & tree.before
    dates &= (role == ATTRIBUTE) & ~has(tree.after)
    has_subject = tree.under(has(related("nsubj")))
    return [
        (dates & has_subject, ADVERBIAL),
        (
            dates
            & ~has_subject
            & tree.under(tree.ending("day day_after_month weekday feast") | listed("feast")),
            SUBJECT,
        ),
        (before_copula, ADVERBIAL),  # 他 以前 是 老师
        (bare & place & tree.under(exists), SUBJECT),
        (bare & listed("time") & tree.under(copular), SUBJECT),
        (bare & listed("deictic") & tree.under(tree.root & tree.tagged("ADJ")), SUBJECT),  # 今天 冷
    ]


def _objects(tree: Tree, role: Ints) -> Rules:
    """A verb that has taken in its link has an object. A length of time is a complement."""
    listed, has, under = tree.listed, tree.has, tree.under
    obj, link = tree.related("obj") & tree.after, listed("link")
    infix = tree.after & listed("negation complement_de")
    potential = listed("link result") & tree.follows(infix) & tree.after  # 找 不 到, 买 得 起
    linking = (link & ~potential & tree.after) | (
        listed("complement_de") & ~tree.precedes(potential)
    )
    unlinked = (
        tree.related("obj ccomp xcomp") & tree.after & ~tree.follows_sibling(linking) & ~has(link)
    )
    absorbed = tree.ending("linked_tail") & has(unlinked & (role == COMPLEMENT))
    counted = (has(tree.related("nummod")) & listed("duration")) | listed("duration_alone")
    return [
        (unlinked & under(absorbed | has(potential)), OBJECT),  # 位于 北京
        (obj & counted & (role == OBJECT) & ~under(listed("spending")), COMPLEMENT),  # 等 两 天
    ]


def _results(tree: Tree, role: Ints) -> Rules:
    """Complements of result and direction: 洗 干净, 听 不 懂, 跑 到 学校 去."""
    related, tagged, listed, under = tree.related, tree.tagged, tree.listed, tree.under
    next_to_head = tree.head == tree.index - 1
    potential = tree.after & tree.follows(next_to_head & listed("negation complement_de"))
    result = (next_to_head | potential) & related("xcomp mark aux advmod compound")
    result &= under(tagged("VERB") & ~listed("linking causative motion"))
    bare_verb = listed("result") & ~tree.has(related("obj"))
    result &= tagged("ADJ") | bare_verb | (potential & (tagged("VERB") | listed("aspect")))
    closing = listed("motion") & tree.after & tree.precedes(listed("pause aspect final_particle"))
    closing &= ~tree.has(related("nsubj obj"))
    closing &= tree.follows(role == COMPLEMENT) | tree.follows(listed("localiser"))
    return [(result | closing, COMPLEMENT)]


def _main_verbs(tree: Tree, role: Ints) -> Rules:
    """Verbs that the tree hangs from an adverb (有点 累), from 是…的, or as a condition."""
    related, tagged, listed, has = tree.related, tree.tagged, tree.listed, tree.has
    clause = related("xcomp ccomp")
    verb = tagged("VERB ADJ") & ~has(related("cop"))
    embedded = clause & tree.after & (verb | listed("by")) & ~has(related("nsubj"))
    de = listed("attributive_de") & related("discourse")
    cleft = listed("be") & (has(de) | has(embedded & has(de))) & has(embedded & ~tagged("ADJ"))
    adverb = tagged("ADV") | listed("modal_verb")
    adverb |= (denials(tree) > 0) & (tree.size <= 2) & ~listed("have negative_verb")
    yields = (role == PREDICATE) & (cleft | (adverb & has(embedded)))
    raised = embedded & tree.under(yields)
    raised |= clause & tree.under(raised & listed("by"))
    condition = related("xcomp ccomp advcl") & tree.before & has(tagged("SCONJ") & tree.before)
    return [
        (yields, ADVERBIAL),
        (verb & (raised | (condition & (role == ADVERBIAL))), PREDICATE),
    ]


def _verb_chains(tree: Tree, role: Ints) -> Rules:
    """Pivots (劝他休息, 有人敲门) and serial verbs (上街买菜): each verb is a predicate."""
    related, tagged, listed, under = tree.related, tree.tagged, tree.listed, tree.under
    clause = related("ccomp xcomp") & tree.after
    clause &= ~tree.follows_sibling(tree.after & listed("complement_de pause"))
    subject = related("nsubj") & tree.before
    first_subject = subject & ~tree.follows_sibling(subject | related("aux:pass"))
    existential = listed("have") & tagged("VERB") & tree.has(clause & tree.has(subject))
    compared = clause & tagged("ADJ") & (role == PREDICATE)
    compared &= under(listed("not_have") & tree.has(subject))
    existential &= ~tree.has(compared)
    governed = under(listed("causative") | existential)
    # 没有 gave its own role to the verb after it, and here takes it back.
    main = (role == PREDICATE) | (existential & tree.has(clause & (role == PREDICATE)))
    serial = tree.follows_sibling(related("obj") & tree.after) & related("xcomp") & tagged("VERB")
    serial &= ~under(listed("linking") & ~listed("have"))
    chained = clause & tagged("VERB ADJ") & ~tree.has(related("cop")) & (governed | serial)
    goes = listed("motion") & related("mark") & tree.before & under(role == PREDICATE)
    goes &= ~tree.follows_sibling(listed("instrument")) & ~under(under(listed("by")))
    return [
        ((existential & main) | (chained & under(main)) | goes, PREDICATE),
        (first_subject & under(clause & governed), OBJECT),
        (first_subject & under(compared), ADVERBIAL),  # 他 没有 我 高
    ]


def _separate_clauses(tree: Tree, role: Ints) -> Rules:
    """A clause beyond a comma has a predicate of its own, unless a verb reports it."""
    related, listed, has = tree.related, tree.listed, tree.has
    pause = listed("pause")
    stretch = np.cumsum(pause)
    apart = related("advcl xcomp ccomp parataxis") & (stretch != stretch.take(tree.head))
    apart &= ~has(listed("when viewpoint adverbial_de localiser") & tree.after)
    apart &= ~(tree.after & tree.under(listed("reporting causative wanting")))
    apart &= ~has(related("cop")) & ~listed("viewpoint by coverb")
    light = apart & tree.tagged("ADV") & listed("negation")  # 却没有动
    verb = tree.tagged("VERB ADJ")
    whole = apart & has(related("nsubj advmod aux obj"))
    return [(verb & (whole | (related("xcomp") & tree.under(light))), PREDICATE)]


def _numbering(tree: Tree, role: Ints) -> Rules:
    """The number of an article or an item is no part of the clause: 第四条, （一）."""
    number = numbering(tree)
    return [(number & ~tree.has(~number), NONE)] if some(number) else []


def _emoji(tree: Tree, role: Ints) -> Rules:
    """A picture is no part of the clause. % and ￥ are."""
    symbol = tree.tagged("SYM") & ~tree.root
    code = tree.batch.text.codes.take(tree.batch.start)
    return [(symbol & ((code >= 0xFFFF) | ((code >= 0x2600) & (code < 0x2C00))), NONE)]


_GROUPS = (
    _adverbials,
    _subjects,
    _objects,
    _results,
    _separate_clauses,
    _main_verbs,
    _verb_chains,
    _numbering,
    _emoji,
)
