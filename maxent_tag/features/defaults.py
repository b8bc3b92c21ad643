"""The templates that new models get. A model stores its own, so these may change."""

import numpy as np

from maxent_tag.features.folding import LOWER, UPPER
from maxent_tag.features.templates import lines
from maxent_tag.features.words import WordFrame

GAPS = lines("""
    word2[-2] & word2[-1] & word2[0] & alone[-1] & alone[0]
    word3[-3] & word3[-2] & word3[-1] & word3[0] & word2[-1]
    word4[-3] & word4[-2] & word4[-1] & word2[-1] & bond2[-1]
    word2[-3] & word2[-2] & word2[-1] & word2[0] & word2[1]
    tag2[-2] & char[0] & bond2[0]
    tag2[0] & char[-1] & bond2[-2]
    tag2[-2] & tag2[-1] & tag2[0]
    tag3[-2] & bond2[0] & word3[-2] & alone[0]
    surname[-1] & name[0] & name[1] & bond2[-2] & bond2[-1] & bond2[1]
    surname[-2] & name[-1] & name[0] & bond2[-3] & bond2[-2] & bond2[0]
    surname[-3] & name[-2] & name[-1] & bond2[-3] & bond2[-1]
    name[-2] & name[-1] & name[0] & name[1] & bond2[-1]
    char[-1] & char[0] & bond2[0]
    alone[-2] & alone[-1] & alone[0] & alone[1] & bond2[-1]
""")
WORDS = lines("""
    char[-2]
    char[-1]
    char[0]
    char[1]
    char[2]
    char[-2] & char[-1]
    char[-1] & char[0]
    char[0] & char[1]
    char[1] & char[2]
    char[-1] & char[1]
    char[-1] & char[0] & char[1]
    kind[-2] & last_kind[-1] & kind[0] & kind[1] & kind[2] & space[0] & space[1]
    last_kind[-1] & char[0] & kind[1] & space[0] & space[1]
    repeats[0] & repeats[1] & repeats[2]
    seen2[-1] & seen2[0] & seen1[0]
    seen3[-2] & seen3[-1] & seen3[0]
    seen_from[0] & seen_to[0] & seen_around[0]
    seen_sizes[-1] & seen_sizes[0] & seen_sizes[1]
    seen_sizes[0] & char[0]
    usual2[-2] & char[0] & seen2[0]
    usual2[1] & char[0] & seen2[-1]
    seen1[-1] & seen1[0] & seen1[1] & seen_sizes[0]
    style[-1] & style[0] & style[1] & seen_sizes[0]
    names[-2] & names[-1] & names[0] & names[1] & names[2] & seen2[-1] & seen2[0]
    names[-1] & char[0] & names[1]
""")
WORDS_WITH_LIST = lines("""
    listed_from[0] & listed_to[0]
    listed_around[0] & seen_sizes[0]
    listed2[-1] & listed2[0] & listed2[1]
    listed_sizes[0] & char[0]
    listed_sizes[-1] & listed_sizes[0] & listed_sizes[1]
    listed2[0] & seen2[0] & listed_tag2[0]
    listed2[-1] & seen2[-1] & listed_tag2[-1]
    listed_tag3[0] & listed_tag2[0] & seen3[0]
    listed_tag3[-2] & char[0]
    listed_tag4[-1] & listed2[-1] & listed2[1]
    listed_tag2[-1] & listed_tag1[0] & listed_tag2[0]
""")
WORDS_WITH_HEADWORDS = lines("""
    headword2[-1] & headword2[0] & seen2[-1] & seen2[0]
    headword3[-2] & headword3[-1] & headword3[0] & headword2[-1]
""")
WORDS_GATE = lines("""
    char[-1] & char[0]
    char[0] & char[1]
    char[0] & seen2[-1] & seen2[0]
    char[-1] & seen2[-2] & seen2[-1]
    char[1] & seen2[0] & seen2[1]
    seen_sizes[-1] & seen_sizes[0] & seen_sizes[1] & seen2[-1] & seen2[0]
    last_kind[-1] & kind[0] & kind[1] & space[0] & space[1] & seen1[0]
""")
WORDS_GATE_WITH_LIST = lines("""
    listed_sizes[-1] & listed_sizes[0] & listed_sizes[1]
""")

POS = lines("""
    word[-2]
    word[-1]
    word[0]
    word[1]
    word[2]
    word[-1] & word[0]
    word[0] & word[1]
    word[-1] & word[1]
    prefix1[0]
    suffix1[0]
    prefix2[0]
    suffix2[0]
    shape[0] & kind[0] & length[0] & seen[0]
    tags[0] & seen[0]
    tags[-1] & tags[0]
    tags[0] & tags[1]
    usual[-1] & usual[0] & usual[1]
    usual[-2] & usual[-1] & usual[0]
    usual[0] & usual[1] & usual[2]
    word[0] & usual[-1]
    word[0] & usual[1]
    word[-1] & tags[0]
    tags[0] & word[1]
    word[0] & usual[1] & usual[2]
    suffix1[-1]
    suffix1[1]
    prefix1[1]
    tags[0] & from_start[0] & to_end[0]
    tags[0] & word[previous_usual_verb]
    tags[0] & usual[previous_usual_verb] & usual[next_usual_verb] & usual[next_de]
    word[0] & usual[next_usual_verb] & usual[next_de]
""")
POS_FOR_CHARACTERS = lines("""
    prefix1[0] & length[0]
    suffix1[0] & length[0]
    second[0] & length[0]
    suffix1[0] & usual[1]
    prefix1[0] & usual[-1]
    usual[0] & length[-1] & length[0] & length[1]
""")
POS_FOR_ALPHABETS = lines("""
    prefix3[0]
    prefix4[0]
    suffix3[0]
    suffix4[0]
    suffix3[-1]
    suffix3[1]
    word[0] & shape[0]
    tags[0] & shape[0] & kind[-1] & kind[1]
    shape[-1] & shape[0] & shape[1] & space[0] & space[1]
    suffix2[0] & usual[-1]
    suffix2[0] & usual[1]
""")
POS_WITH_LIST = lines("""
    listed_tag[0] & length[0] & listed[0]
    listed_tag[0] & tags[0]
    listed_tag[-1] & listed_tag[0]
    listed_tag[0] & listed_tag[1]
    listed_tag[0] & word[1]
    listed_tag[0] & word[-1]
    joined_tag[0] & tags[0] & length[0]
    joined_tag[1] & tags[0] & length[0]
""")
POS_WITH_HEADWORDS = lines("""
    headword[0] & listed_tag[0] & seen[0]
""")
# In a small corpus, too few words have a group for these to help.
POS_WITH_GROUPS = lines("""
    group[-1] & tags[0]
    tags[0] & group[1]
    group[-1] & group[0]
    group[0] & group[1]
    group[-2] & usual[-1]
    usual[1] & group[2]
    common[-1] & common[1] & tags[0]
    common[1] & common[2]
    common[-2] & common[-1]
    tags[0] & group[previous_usual_verb] & usual[next_de]
""")
POS_GATE = lines("""
    word[0]
    suffix1[0] & length[0] & listed_tag[0]
    tags[0] & seen[0] & shape[0] & listed_tag[0]
    common[-1] & tags[0]
    tags[0] & common[1]
    word[0] & usual[1]
""")

NAMES = lines("""
    word[-2]
    word[-1]
    word[0]
    word[1]
    word[-1] & word[0]
    word[0] & word[1]
    pos[-2] & pos[-1] & pos[0] & shape[0]
    pos[-1] & pos[0] & pos[1] & length[0] & length[1]
    pos[0] & pos[1] & pos[2] & since_proper[0]
    pos[0] & other_pos[0] & pos_sure[0] & length[0] & seen[0]
    pos[0] & word[-1]
    pos[0] & word[1]
    word[0] & since_proper[0] & pos[1]
    since_proper[0] & word[1]
    since_proper[0] & word[2]
    since_proper[0] & word[3]
    since_proper[0] & word[stretch_end] & to_stretch_end[0]
    prefix1[0] & pos[0] & length[0]
    suffix1[0] & pos[0] & length[0]
    second[0] & pos[0]
    prefix2[0]
    suffix2[0]
    pos[0] & suffix1[1] & pos[1]
    group[0] & pos[-1] & since_proper[0]
    group[-1] & pos[0]
    pos[0] & group[1]
    pos[0] & pos[1] & group[2]
    group[-2] & pos[-1] & pos[0]
    since_proper[0] & group[stretch_end] & to_stretch_end[0]
    suffix1[-1] & pos[-1] & pos[0]
    suffix1[0] & suffix1[1] & pos[0]
    pos[0] & word[next_verb]
""")
NAMES_WITH_LIST = lines("""
    listed_tag[0] & headword[0] & pos[0]
    listed_tag[-1] & listed_tag[0] & listed_tag[1]
    phrase[0] & pos[0]
    phrase[-1] & phrase[0] & since_proper[0]
    proper_tag[0] & word[0]
""")
NAMES_GATE = lines("""
    word[0]
    pos[-1] & pos[0] & pos[1] & since_proper[0]
    pos[0] & other_pos[0] & listed_tag[0] & seen[0]
    pos[0] & since_proper[0] & common[1]
    common[0] & since_proper[0] & pos[1]
""")

FIRST_HEADS = lines("""
    pos[head] & pos[0] & distance
    word[head] & pos[0] & side
    pos[head] & word[0] & distance
    common[head] & common[0] & side
    pos[head] & pos[0] & side & pos[head+1] & pos[-1]
    pos[head] & pos[0] & side & pos[head-1] & pos[-1]
    pos[head] & pos[0] & side & pos[head+1] & pos[1]
    pos[head] & pos[0] & side & pos[head-1] & pos[1]
    pos[head] & pos[0] & side & verbs_between & stops_between & de_between
    pos[head] & common[0] & side & verbs_between & stops_between
    pos[head] & pos[0] & distance & common[1]
    pos[head] & pos[0] & side & common[head+1]
    pos[head] & pos[0] & side & common[head-1]
    pos[head] & pos[0] & side & common[-1]
    word[head] & distance
    pos[head] & pos[0] & side & stops_between & verbs_before[head] & verbs_after[head] & clauses_after[head]
""")
LATER_HEADS = lines("""
    odds
    likely & kinship & pos[0] & pos[head] & side
    pos[head] & pos[0] & side & kinship & pos[parent] & parent_side[0]
    pos[head] & pos[0] & side & kinship & stops_between & verbs_between
    pos[head] & pos[0] & side & pos[head.parent] & parent_side[head] & parent_clause[head]
    pos[head] & common[0] & side & pos[head.parent] & parent_side[head]
    pos[head] & pos[0] & side & common[left]
    pos[head] & pos[0] & side & common[right]
    pos[head] & pos[0] & side & left_tags[0] & stops_between
    pos[head] & pos[0] & side & left_tags[head] & kinship
    pos[head] & pos[0] & side & right_tags[head] & kinship
    pos[head] & pos[0] & side & pos[left] & pos[right] & stops_between
    pos[head] & pos[0] & side & pos[head.left] & pos[left] & stops_between
    pos[head] & pos[0] & side & common[inside] & gap
    pos[head] & pos[0] & side & pos[inside] & pos[outside] & gap
    pos[head] & pos[0] & side & common[outside]
    pos[head] & pos[0] & side & common[head.left_edge] & stops_between
    pos[head] & pos[0] & side & common[head.right_edge] & stops_between
    pos[head] & pos[0] & side & fit & kinship
    pos[head] & pos[0] & side & pos[inner_sibling] & pos[outer_sibling]
    pos[head] & pos[0] & side & common[inner_sibling]
    pos[head] & common[0] & side & common[inner_sibling]
    pos[head] & pos[0] & other_pos[head] & other_pos[0] & side
    pos[head] & pos[0] & distance & pos[1] & pos[2]
    pos[head] & pos[0] & distance & pos[head+1] & pos[head+2]
    pos[head] & pos[0] & side & stops_between & parent_clause[0] & parent_clause[head] & clauses_after[head]
    pos[head] & pos[0] & side & width[0] & width[head] & fit
    group[head] & group[0] & side
    group[head] & side & group[left]
""")
# These say nothing new in the third pass, which has them in `odds`.
SECOND_HEADS = lines("""
    common[head] & pos[0] & side & lefts[0] & rights[0]
    common[head] & pos[0] & side & pos[inner_sibling]
    pos[head] & pos[0] & side & stops_between & common[clause_start]
    pos[head] & pos[0] & side & stops_between & common[clause_end-1]
    pos[head] & pos[0] & side & stops_between & common[head.clause_start]
    pos[head] & pos[0] & side & common[head.left]
    common[head] & pos[0] & distance
    common[previous_verb] & pos[0] & pos[1] & pos[head] & side
    listed_tag[head] & listed_tag[0] & pos[head] & pos[0] & side
    pos[head] & pos[0] & length[head] & length[0] & distance
    suffix1[head] & suffix1[0] & side
    group[head] & pos[head] & pos[0] & distance
    group[0] & pos[head] & pos[0] & distance
    group[0] & pos[head] & side & group[1]
    pair & distance
    pair & pos[head] & pos[0] & side
    pos[head] & pos[0] & side & stops_between & pos[clause_start] & pos[head.clause_start]
""")
HEADS = FIRST_HEADS, LATER_HEADS + SECOND_HEADS, LATER_HEADS
RELATIONS = lines("""
    pos[head] & pos[0] & distance
    word[0] & side
    word[0] & pos[head] & side
    word[head] & pos[0] & side
    word[head] & word[0] & side
    pos[head] & pos[0] & side & suffix1[0]
    pos[head] & pos[0] & side & suffix1[head]
    pos[head] & pos[0] & side & prefix1[0]
    pos[head] & pos[0] & side & listed_tag[0] & length[0]
    pos[head] & pos[0] & side & other_pos[0] & other_pos[head]
    pos[head] & pos[0] & side & pos[-1] & pos[1]
    pos[head] & pos[0] & side & common[1]
    pos[head] & pos[0] & side & common[-1]
    pos[head] & pos[0] & side & common[left]
    pos[head] & pos[0] & side & common[right]
    pos[head] & pos[0] & side & left_tags[0]
    pos[head] & pos[0] & side & right_tags[0] & stops_between
    pos[head] & pos[0] & side & pos[inner_sibling] & pos[outer_sibling]
    pos[head] & pos[0] & side & left_tags[head]
    pos[head] & pos[0] & side & right_tags[head]
    pos[head] & pos[0] & side & pos[head.parent] & parent_side[head]
    pos[head] & pos[0] & side & common[head-1]
    pos[head] & pos[0] & side & common[head+1]
    pos[head] & pos[0] & side & common[inside]
    pos[head] & pos[0] & side & verbs_between & stops_between & lefts[0] & rights[0]
    pos[head] & pos[0] & side & stops_between & common[head.left]
    group[head] & group[0] & side
    group[head] & pos[0] & side & common[left]
    pos[head] & group[0] & distance
    group[head] & pos[0] & distance
""")
RELATIONS_GATE = lines("""
    pos[head] & pos[0] & distance & other_pos[0]
    pos[head] & common[0] & side
    common[head] & pos[0] & side
    pos[head] & pos[0] & side & common[left]
    pos[head] & pos[0] & side & common[1]
""")

ROLE = lines("""
    word[0]
    pos[-1] & pos[0] & pos[1]
    pos[0] & word[-1]
    pos[0] & word[1]
    pos[0] & verbs_before[0] & verbs_after[0] & pos[next_de]
""")
ROLE_WITHOUT_TREE = lines("""
    pos[0] & suffix1[0]
    word[0] & pos[-1]
    word[0] & pos[1]
    pos[-2] & pos[-1] & pos[0]
    pos[0] & pos[1] & pos[2]
    pos[0] & pos[1] & word[2]
    pos[0] & pos[-1] & word[-2]
    pos[0] & word[previous_verb]
    pos[0] & word[next_verb]
    pos[0] & pos[1] & word[clause_start]
    pos[0] & from_start[0] & to_end[0] & verbs_before[0]
    pos[0] & pos[1] & verbs_before[0] & verbs_after[0] & clauses_after[0]
    word[0] & verbs_before[0] & verbs_after[0]
""")
ROLE_WITH_TREE = lines("""
    tree_role[0] & parent_sure[0]
    tree_role[0] & relation_sure[0] & other_relation[0]
    tree_role[0] & relation[0] & pos[0] & pos_sure[0]
    tree_role[0] & pos[0] & other_pos[0]
    tree_role[0] & word[0]
    tree_role[0] & relation[0] & word[parent]
    tree_role[0] & relation[0] & tree_role[parent] & parent_sure[parent]
    tree_role[0] & relation[0] & relation[parent] & other_relation[parent]
    tree_role[0] & relation[0] & pos[parent] & other_pos[parent]
    tree_role[-1] & tree_role[0] & tree_role[1]
    tree_role[0] & parent_sure[-1] & parent_sure[1]
""")


def pos_templates(words: WordFrame) -> tuple[str, ...]:
    is_alphabetic = np.isin(words.kind.values, (UPPER, LOWER)).mean() > 0.3
    by_script = POS_FOR_ALPHABETS if is_alphabetic else POS_FOR_CHARACTERS
    listed = POS_WITH_LIST * bool(words.lexicon.rank.any())
    return POS + by_script + listed + POS_WITH_HEADWORDS * bool(words.lexicon.headword.any())
