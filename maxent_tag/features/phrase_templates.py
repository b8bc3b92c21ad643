"""The templates that a new constituents layer gets, and those that the role layer then adds."""

from maxent_tag.features.templates import lines

EDGES = lines("""
    word[0]
    word[-1]
    word[1]
    word[-1] & word[0]
    word[0] & word[1]
    word[0] & pos[1]
    word[0] & pos[-1]
    word[-1] & pos[0]
    pos[0] & word[1]
    common[-2] & pos[-1] & pos[0]
    pos[0] & pos[1] & common[2]
    pos[-2] & pos[-1] & pos[0]
    pos[-1] & pos[0] & pos[1]
    pos[0] & pos[1] & pos[2] & to_end[0]
    group[-1] & group[0]
    group[0] & group[1]
    pos[-1] & pos[0] & length[-1] & length[0] & length[1]
    pos[0] & other_pos[0] & pos[-1] & other_pos[-1]
    pos[0] & listed_tag[0] & listed_tag[-1]
    suffix1[0] & pos[0] & pos[1]
    suffix1[-1] & pos[-1] & pos[0]
    prefix1[0] & pos[0] & pos[-1]
    pos[0] & from_start[0] & verbs_before[0] & verbs_after[0] & clauses_after[0]
    pos[-1] & pos[0] & to_de[0] & pos[next_de+1]
    pos[0] & to_de[0] & verbs_before[0] & verbs_after[next_de] & verbs_after[0]
    pos[0] & word[preposition] & word[postposition]
    pos[0] & word[preposition] & verbs_before[0] & verbs_after[0] & to_de[0]
    pos[0] & word[postposition] & common[postposition+1] & verbs_before[0]
    pos[0] & common[clause_end-1] & common[clause_end] & verbs_after[0]
    pos[0] & common[clause_start] & verbs_before[0] & verbs_after[0]
    pos[0] & common[clause_end+1] & verbs_before[0] & verbs_after[0]
    pos[0] & word[previous_verb] & to_de[0]
    pos[0] & word[previous_verb] & verbs_after[0]
    pos[0] & word[next_verb] & verbs_before[0]
    pos[0] & common[next_adverb] & verbs_before[0] & verbs_after[0]
    pos[0] & pos[previous_de] & verbs_after[0] & verbs_before[0] & pos[-1]
    pos[0] & word[next_joiner] & word[previous_joiner] & pos[next_joiner+1] & pos[previous_joiner+1]
    pos[0] & word[bracket] & pos[-1]
    pos[0] & common[sentence_end] & clauses_after[0] & clauses_before[0] & verbs_before[0] & verbs_after[0]
    tree_edge[0] & tree_role[owner] & relation[owner] & parent_sure[owner]
    tree_edge[0] & tree_role[owner] & pos[0] & tree_role[-1.owner]
    tree_edge[0] & tree_role[owner] & word[0]
    tree_edge[0] & tree_role[owner] & word[-1]
    tree_edge[0] & relation[owner] & word[owner]
    tree_edge[0] & relation[owner] & word[owner.parent]
    tree_edge[0] & relation[owner] & common[owner.left_edge] & pos[owner]
    tree_edge[0] & relation[owner] & common[owner.right_edge] & pos[owner]
    tree_edge[0] & relation[owner] & relation[owner.parent] & pos[owner.parent] & parent_side[owner]
    tree_edge[0] & relation[owner] & other_relation[owner] & other_pos[owner.parent]
    tree_edge[0] & tree_edge[1] & relation[0] & pos[0] & parent_sure[0]
    tree_edge[0] & relation[opener] & relation[-1.closer] & parent_sure[opener]
    tree_edge[0] & relation[opener] & pos[opener.parent] & relation[opener.parent]
    tree_edge[0] & relation[-1.closer] & pos[-1.closer.parent] & parent_sure[-1.closer]
    relation[0] & other_relation[0] & pos[0] & tree_role[0]
    relation[0] & relation[parent] & relation[parent.parent] & parent_side[0]
    relation[0] & word[0] & pos[parent]
    relation[0] & word[parent]
    relation[-1] & relation[0] & relation[1]
    relation[0] & pos[0] & left_tags[0]
    relation[0] & pos[0] & right_tags[0]
""")
EDGES_GATE = lines("""
    word[0] & tree_edge[0]
    pos[-1] & pos[0] & pos[1] & tree_edge[0]
    common[-1] & pos[0] & tree_role[owner]
    tree_edge[0] & tree_role[owner] & relation[owner] & parent_sure[owner] & pos[0]
    tree_edge[0] & relation[opener] & relation[-1.closer] & parent_sure[opener]
    tree_edge[0] & relation[owner] & common[owner.parent]
    pos[0] & to_de[0] & verbs_before[0] & verbs_after[0] & common[preposition]
    pos[0] & common[clause_end-1] & pos[postposition]
""")
PHRASES = lines("""
    span_odds
    span_odds & span_guess
    span_guess & guess_sure & other_guess
    span_guess & guess_sure & size
    guess[0] & guess[last] & span_guess & size
    guess[-1] & span_guess & guess[last+1] & predicates_beside
    guess[-1] & span_guess & other_guess & pos[-1] & predicates_beside
    span_guess & other_guess & pos[last+1] & guess[last+1] & predicates_beside
    span_guess & pos[previous_subject] & pos[last.next_subject] & predicates_beside & pos[top]
    begins_sure[0] & begins_sure[last+1] & size
    word[0] & size
    word[last] & size
    word[top] & span_guess
    word[0] & word[last]
    common[0] & pos[last] & verbs & des & bare_verb
    pos[0] & common[last] & verbs & stops
    common[0] & common[last+1]
    common[0] & guess[last+1] & pos[last]
    common[-1] & common[last]
    common[-1] & pos[0] & pos[last] & pos[last+1]
    pos[-1] & pos[0] & pos[last] & common[last+1]
    word[-1] & pos[top] & size
    word[last+1] & pos[top]
    pos[0] & pos[1] & pos[last-1] & pos[last] & size
    pos[last-1] & pos[last] & pos[last+1] & pos[last+2] & span_guess
    pos[-2] & pos[-1] & pos[0] & pos[1] & span_guess
    common[last-1] & pos[last] & bare_verb & span_guess
    suffix1[last] & pos[last] & pos[0] & guess[last+1]
    group[top] & group[previous_predicate]
    group[top] & group[last.next_predicate]
    word[previous_predicate] & pos[top] & verbs & des & guess[last+1]
    word[last.next_predicate] & pos[top] & span_guess
    common[0] & common[last.next_predicate] & verbs
    span_guess & verbs & des & bare_verb & pos[last] & pos[0]
    span_guess & predicates & stops & des & size
    span_guess & unclosed & stops & items_listed
    span_guess & prepositions & pos[0] & verbs & des
    span_guess & predicates_beside & clauses_after[last] & clauses_before[0] & pos[-1] & common[last+1]
    span_guess & to_de[last] & pos[top] & predicates_beside & pos[last+1]
    span_guess & common[last.postposition] & common[preposition] & pos[top]
    tops & cover & relation[top] & pos[top]
    tops & cover & tree_role[top] & parent_sure[top] & span_guess
    tree_edges & tree_edge[0] & tree_edge[last+1] & tree_role[top]
    relation[top] & guess[top.parent] & parent_side[top] & tops & pos[top]
    relation[top] & word[top.parent] & tops
    relation[top] & other_relation[top] & other_pos[top] & pos[top] & size
""")
CLAUSES = lines("""
    word[predicate_before] & phrase_role[-1]
    word[predicate_before] & common[-1] & stops
    word[predicate_before] & phrase_role[0] & phrase_role[previous_core]
    word[predicate_before] & predicates_after & common[last+1] & pos[-1]
    word[predicate_before] & word[first_verb]
    word[predicate_before] & pos[first_verb] & subjects & phrase_role[-1]
    group[predicate_before] & phrase_role[0] & pos[-1]
    suffix1[predicate_before] & phrase_role[0] & pos[-1]
    group[predicate_before] & stops & predicates_after & pos[-1]
    common[predicate_before-1] & phrase_role[-1] & pos[-1] & phrase_role[0]
    common[predicate_before] & phrase_role[predicate_before.previous_core] & predicates_before & pos[-1] & predicates_after
    common[-2] & common[-1] & phrase_role[0]
    common[-1] & common[last+1] & predicates_after
    common[-1] & common[0] & phrase_role[previous_core]
    common[last+1] & common[last+2] & stops & pos[-1]
    common[last] & common[last+1] & phrase_role[last]
    word[last+2] & pos[last+1] & phrase_role[-1]
    phrase_role[last+1] & phrase_role[last+2] & phrase_role[last.next_core] & pos[last+1] & pos[-1] & subjects
    common[last.next_core] & phrase_role[last.next_core] & pos[last+1] & phrase_role[-1]
    word[last.predicate_after] & pos[last+1] & phrase_role[last.next_core] & phrase_role[-1]
    word[last.predicate_after] & phrase_role[last+1] & phrase_role[0] & stops
    pos[last.predicate_after] & common[last+1] & phrase_role[0] & phrase_role[last] & stops
    word[first_verb] & phrase_role[-1] & phrase_role[last+1]
    word[last_verb] & phrase_role[last] & pos[last+1] & phrase_role[-1]
    common[first_verb] & common[last.predicate_after] & pos[last+1]
    common[0] & common[last+2] & pos[last+1] & pos[-1]
    common[previous_core] & common[phrase_top] & phrase_role[previous_core] & phrase_role[0]
    pos[previous_core] & phrase_role[previous_core] & phrase_role[0] & pos[first_verb] & predicates & pos[-1]
    phrase_role[-1] & phrase_role[0] & phrase_role[last] & phrase_role[last+1] & predicates & stops
    predicates & subjects & objects & stops & pos[-1] & pos[last+1]
    depth & predicates_before & predicates_after & stops & common[-1]
    depth & word[predicate_before] & pos[-1]
    unclosed & common[-1] & common[last+1] & word[bracket]
    size & pos[-1] & pos[last+1] & phrase_role[-1] & clauses_after[last]
    governed & relation[top] & tops & cover & pos[-1]
    governed & relation[first_verb] & parent_sure[first_verb] & phrase_role[previous_core] & pos[-1]
    governed & relation[first_verb] & word[predicate_before]
    next_tie & relation[last.predicate_after] & pos[last+1] & pos[-1] & phrase_role[last.next_core]
    next_tie & governed & stops & parent_sure[last.predicate_after]
    relation[last_verb] & relation[top] & tops & phrase_role[last+1] & pos[last+1]
""")
ROLE_IN_PHRASE = lines("""
    phrase_role[0] & phrase_place[0] & word[0]
    phrase_role[0] & phrase_place[0] & pos[-1] & pos[0] & pos[1]
    phrase_role[0] & phrase_place[0] & pos[0] & common[1]
    phrase_role[0] & phrase_place[0] & pos[0] & common[-1]
    phrase_role[0] & phrase_place[0] & tree_role[0] & relation[0] & pos[0]
    phrase_role[0] & phrase_place[0] & tree_role[0] & tree_role[phrase_top] & parent_sure[0]
    phrase_role[0] & phrase_place[0] & pos[0] & pos[phrase_start] & pos[phrase_end] & phrase_size[0]
    phrase_role[0] & tree_role[0] & relation[0] & relation[parent] & phrase_place[parent]
    phrase_role[0] & pos[0] & pos[1] & to_de[0] & phrase_place[1]
    tree_role[0] & relation_sure[0] & other_relation[0] & phrase_place[0]
    tree_role[0] & relation[0] & common[parent]
    tree_role[0] & word[0]
    tree_role[-1] & tree_role[0] & tree_role[1] & pos[0]
""")
