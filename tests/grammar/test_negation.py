"""Negation is never lost: a clause's negative adverbial or auxiliary is in its predicate."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from grammar.trees import analysis, with_roles
from hypothesis import given
from hypothesis import strategies as st

from maxent_tag.conversion.school import to_school
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.reading import read_corpus
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.grammar.lists import read_lists
from maxent_tag.grammar.tagset import refined_pos
from maxent_tag.phrases.triples import triples

SILVER = Path(__file__).parents[3] / "shared/data/silver/zh-genres-dev.conllu.gz"
NEGATIVE = re.compile("[不没未无非勿莫甭毋]|^难以?$|^别$")


def negations(batch):
    """For each negative adverb or auxiliary of a verb that has a triple: is it in the predicate?

    In a series of verbs, the tree hangs it on the last and it may belong to an earlier one.
    """
    found, words = triples(batch), batch.words()
    predicates = {}
    for sentence, (_, spans, _) in zip(found.sentence.tolist(), found.spans, strict=True):
        predicates.setdefault(sentence, []).append({at for span in spans for at in range(*span)})
    affirming = set(read_lists("clauses")["affirming"])
    modifies = batch.relation.among("advmod", "aux", "mark") & ~batch.pos.among("PROPN")
    for word in modifies.nonzero()[0]:
        verb = batch.head[word]
        if word < verb and NEGATIVE.search(words[word]) and words[word] not in affirming:
            each = predicates.get(batch.sentence[word], [])
            if words[word + 1] not in "，," and any(batch.start[verb] in one for one in each):
                kept = any(batch.start[word] in one for one in each)
                yield kept, "".join(words[max(word - 4, 0) : verb + 3])


@pytest.mark.skipif(not SILVER.exists(), reason="needs the silver dev set in ../shared/data")
def test_no_negation_of_the_silver_dev_set_is_lost():
    trees = Batch.from_sentences(read_corpus(SILVER))
    trees = with_roles(replace(trees, pos=refined_pos(trees.pos, trees.xpos)))
    found = list(negations(to_school(trees)))
    assert len(found) > 300
    assert [text for kept, text in found if not kept] == []


# Phrases that may stand before a verb. A word's head is 0 for the verb, or else is in its phrase.
BEFORE = [
    [("也", "SCONJ", 0, "mark")],
    [("一直", "ADV", 0, "advmod")],
    [("会", "AUX", 0, "aux")],
    [("被", "AUX:BB", 0, "aux:pass")],
    [("昨天", "NOUN", 0, "nmod:tmod")],
    [("把", "ADP", 2, "case"), ("书", "NOUN", 0, "obl:patient")],
    [("在", "VERB", 0, "advcl"), ("学校", "NOUN", 1, "obj")],
    [("对", "ADP", 2, "case"), ("此", "PRON", 0, "obl"), ("，", "PUNCT", 2, "punct")],
]
AFTER = [[], [("了", "AUX", 0, "aux")], [("钱", "NOUN", 0, "obj")], [("完", "VERB", 0, "mark")]]
# No list could hold these: any morpheme that denies, with any character on either side.
negative_words = st.builds(
    "{}{}{}".format,
    st.sampled_from(["", "", "概", "迄", "恕"]),
    st.sampled_from("不没未无勿"),
    st.sampled_from(["", "力", "曾", "克", "暇"]),
)


@st.composite
def negated_clauses(draw):
    tag, relation = draw(st.sampled_from([("ADV", "advmod"), ("AUX", "aux"), ("VERB", "mark")]))
    word = draw(negative_words)
    others = draw(st.lists(st.sampled_from(BEFORE), max_size=3))
    before = draw(st.permutations([*others, [(word, tag, 0, relation)]]))
    verb = draw(st.sampled_from([("偿还", "VERB"), ("去", "VERB"), ("高", "ADJ")]))
    subject = draw(st.sampled_from([[], [("他", "PRON", 0, "nsubj")]]))
    root, rows = len(subject) + sum(map(len, before)) + 1, []
    for phrase in (subject, *before, [(*verb, None, "root")], draw(st.sampled_from(AFTER))):
        heads = {0: root, None: 0, 1: len(rows) + 1, 2: len(rows) + 2}
        rows += [(text, pos, heads[head], relation) for text, pos, head, relation in phrase]
    words, pos, heads, relations = map(list, zip(*rows, strict=True))
    return word, Sentence(words, [""] * len(words), pos, None, heads, relations)


@given(st.lists(negated_clauses(), min_size=8, max_size=8))
def test_any_negative_word_is_in_the_predicate_wherever_it_stands(clauses):
    found = triples(to_school(with_roles(Batch.from_sentences([tree for _, tree in clauses]))))
    for number, (word, tree) in enumerate(clauses):
        rows = (found.sentence == number).nonzero()[0]
        assert len(rows), tree.text()
        for row in rows:
            assert word in found.predicate[row] and found.negated[row], tree.text()


@pytest.mark.parametrize(
    ("before", "predicate", "negated"),
    [
        ("不", "不离开", True),
        ("不得不", "不得不离开", False),
        ("不能 不", "不能不离开", False),
        ("不得 无故", "不得无故离开", True),
        ("别", "别离开", True),
        ("非法", "非法离开", False),
        ("很少", "很少离开", False),
        ("不断", "离开", False),
        ("分别", "离开", False),
    ],
)
def test_what_counts_as_negated(before, predicate, negated):
    root = len(before.split()) + 1
    adverbs = " ".join(f"{word}/ADV/{root}/advmod" for word in before.split())
    found = triples(to_school(analysis(f"{adverbs} 离开/VERB/0/root")))
    assert (found.predicate, found.negated) == ([predicate], [negated])
