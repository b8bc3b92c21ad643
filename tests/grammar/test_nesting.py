"""Phrases within phrases, on trees given by hand and on random ones."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.marked import over_words
from maxent_tag.corpus.sentence import ROLES, Sentence
from maxent_tag.phrases.constituents import constituents
from maxent_tag.phrases.nesting import nested_constituents


def sentence(items):
    """From word/POS/head/relation/role items."""
    words, pos, heads, relations, roles = map(list, zip(*items, strict=True))
    heads, spaces = list(map(int, heads)), [""] * len(words)
    return Sentence(words, spaces, pos, heads=heads, relations=relations, roles=roles)


def bracketed(text, names=None):
    given = sentence(item.split("/") for item in text.split())
    given.names = names

    def shown(phrase):
        whole = "".join(given.words[phrase.start : phrase.stop])
        inside = f"({' '.join(map(shown, phrase.parts))})" if phrase.parts else whole
        return inside if phrase.role == "none" else f"{inside}/{phrase.role}"

    (phrases,) = nested_constituents(Batch.from_sentences([given]))
    return " ".join(map(shown, phrases))


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        (
            "穿/VERB/5/acl/attribute 红/ADJ/3/amod/attribute 衣服/NOUN/1/obj/object "
            "的/PART/1/mark:rel/none 女孩/NOUN/6/nsubj/subject 笑/VERB/0/root/predicate",
            "((穿/predicate (红/attribute 衣服/head)/object 的)/attribute 女孩/head)/subject "
            "笑/predicate",
        ),
        (
            "我/PRON/2/nsubj/subject 知道/VERB/0/root/predicate 他/PRON/7/nsubj/subject "
            "是/VERB/7/cop/object 一/NUM/7/nummod/attribute 位/CLF/5/clf/attribute "
            "医生/NOUN/2/ccomp/object",
            "我/subject 知道/predicate "
            "(他/subject 是/predicate (一位/attribute 医生/head)/object)/object",
        ),
        (
            "爱/VERB/0/root/predicate 中国/PROPN/4/nmod/attribute 的/PART/2/case/none "
            "山/NOUN/1/obj/object 和/CCONJ/6/cc/none 水/NOUN/4/conj/object",
            "爱/predicate (中国的/attribute (山/conjunct 和 水/conjunct)/head)/object",
        ),
        (
            "在/ADP/4/advcl/none 新/ADJ/3/amod/attribute 学校/NOUN/1/obj/adverbial "
            "工作/VERB/0/root/predicate",
            "(在 新/attribute 学校/head)/adverbial 工作/predicate",
        ),
        (
            "把/ADP/2/case/none 门/NOUN/3/obl:patient/adverbial 打开/VERB/0/root/predicate",
            "把门/adverbial 打开/predicate",
        ),
        (
            "我/PRON/2/nsubj/subject 请/VERB/0/root/predicate 他/PRON/2/obj/object "
            "快/ADV/5/advmod/adverbial 走/VERB/2/xcomp/predicate",
            "我/subject 请/predicate 他/pivot 快/adverbial 走/predicate",
        ),
        (
            "他/PRON/2/nsubj/subject 去/VERB/0/root/predicate 商店/NOUN/2/obj/object "
            "买/VERB/2/xcomp/predicate 菜/NOUN/4/obj/object",
            "他/subject 去/predicate 商店/object 买/predicate 菜/object",
        ),
        (
            "听说/VERB/0/root/predicate 他/PRON/3/nsubj/subject 读/VERB/1/ccomp/object "
            "书/NOUN/3/obj/object 并/CCONJ/6/cc/none 写/VERB/3/conj/object 诗/NOUN/6/obj/object",
            "听说/predicate (他/subject 读/predicate 书/object 并 写/predicate 诗/object)/object",
        ),
    ],
)
def test_parts(tree, expected):
    assert bracketed(tree) == expected


def test_a_name_is_not_taken_apart():
    tree = "北京/PROPN/2/nmod/attribute 大学/NOUN/3/nsubj/subject 大/ADJ/0/root/predicate"
    assert bracketed(tree) == "(北京/attribute 大学/head)/subject 大/predicate"
    assert bracketed(tree, ["B-ORG", "I-ORG", "O"]) == "北京大学/subject 大/predicate"


def test_a_chain_of_any_depth_is_nested_to_a_limit():
    chain = [("书", "NOUN", n + 2, "nmod", "attribute") for n in range(2000)]
    clause = [("书", "NOUN", 2002, "nsubj", "subject"), ("好", "ADJ", 0, "root", "predicate")]
    ((phrase, _),) = nested_constituents(Batch.from_sentences([sentence(chain + clause)]))
    depth = 0
    while phrase.parts:
        phrase, depth = phrase.parts[0], depth + 1
    assert depth == 8


WORD = st.tuples(
    st.sampled_from("的地在是请和，里书"),
    st.sampled_from(["NOUN", "VERB", "ADP", "PART", "CLF", "NUM"]),
    st.sampled_from(["nsubj", "obj", "cop", "conj", "cc", "acl", "case", "flat", "ccomp", "advcl"]),
    st.sampled_from(ROLES),
)


@st.composite
def sentences(draw):
    """Arcs may cross."""
    words = draw(st.lists(WORD, min_size=1, max_size=14))
    order = draw(st.permutations(range(len(words))))
    heads = {w: draw(st.sampled_from(order[:n])) + 1 if n else 0 for n, w in enumerate(order)}
    return sentence((w[0], w[1], heads[n], w[2], w[3]) for n, w in enumerate(words))


@given(st.lists(sentences(), min_size=1, max_size=5))
def test_the_top_is_the_constituents_and_parts_cover_their_phrase(some):
    def check(phrase):
        assert phrase.start <= phrase.main < phrase.stop
        if phrase.parts:
            edges = [phrase.start, *(part.stop for part in phrase.parts)]
            assert [*(part.start for part in phrase.parts), phrase.stop] == edges
        for part in phrase.parts:
            check(part)

    batch = Batch.from_sentences(some)
    top = [phrase for phrases in nested_constituents(batch) for phrase in phrases]
    first, last, role, *_ = constituents(batch)
    found = [(p.start, p.stop - 1, p.role.replace("pivot", "object")) for p in top]
    assert found == list(zip(first, last, role.strings(), strict=True))
    for phrase in top:
        check(phrase)


def test_a_layers_clauses_and_pivots_overrule_the_tree():
    tree = (
        "说/VERB/0/root/predicate 新/ADJ/3/amod/attribute 同学/NOUN/1/obj/object "
        "爱/VERB/1/conj/predicate 喝/VERB/4/ccomp/object 茶/NOUN/5/obj/object"
    )
    given = sentence(item.split("/") for item in tree.split())
    given.phrases = over_words("说/谓 { 新同学/兼 爱/谓 喝茶/宾 }宾", given.words)
    ((_, clause),) = nested_constituents(Batch.from_sentences([given]))
    parts = [(part.role, part.is_clause, len(part.parts)) for part in clause.parts]
    assert clause.is_clause
    assert parts == [("pivot", False, 2), ("predicate", False, 0), ("object", False, 0)]
