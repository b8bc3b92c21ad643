"""Whatever a model says, sensible or not, the conversions give something well formed."""

from dataclasses import replace

import numpy as np
from grammar.trees import TREES, analysis, sentence, with_roles
from hypothesis import given, settings
from hypothesis import strategies as st

from maxent_tag.conversion.school import to_school
from maxent_tag.corpus.batch import ROOT, Batch, Labels
from maxent_tag.corpus.sentence import ROLES, Sentence
from maxent_tag.grammar.masks import chain_ends
from maxent_tag.grammar.tagset import TAGS
from maxent_tag.phrases.constituents import constituents
from maxent_tag.phrases.triples import triples

FORMS = (
    "很好 不是 们 馆 副 这 个 成 为 王 明 2008 年 月 在 被 把 由 没有 请 是 的 得 了 和 ， 😀 吗 "
    "买票 给 我 来 拿出 不 懂 喜欢 以前 好 都 帮 走 让 就 作 身体 高度 评价 禁止 无法 一 、"
)
RELATIONS = (
    "nsubj obj ccomp xcomp advcl cop conj cc case mark aux:pass discourse nmod "
    "advmod aux parataxis clf odd acl obl acl:relcl"
)


def random_heads(rng, size):
    order, heads = rng.permutation(size), [0] * size
    for placed, word in enumerate(order[1:], 1):
        heads[word] = int(order[rng.integers(placed)]) + 1
    return heads


def random_sentence(rng):
    size = rng.integers(1, 14)
    words, spaces, pos, relations = (
        rng.choice(values, size).tolist()
        for values in (FORMS.split(), [""] * 9 + [" "], TAGS, RELATIONS.split())
    )
    return Sentence(words, spaces, pos, None, random_heads(rng, size), relations)


@st.composite
def batches(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    batch = with_roles(Batch.from_sentences([random_sentence(rng) for _ in range(40)]))
    size = len(batch)
    roles = np.where(rng.random(size) < 0.2, rng.integers(len(ROLES), size=size), batch.role.ids)
    return replace(
        batch,
        pos=replace(batch.pos, confidence=rng.random(size)),
        role=Labels(ROLES, roles, rng.random(size)),
    )


@settings(max_examples=25)
@given(batches())
def test_school_keeps_the_text_and_a_tree(batch):
    school = to_school(batch)
    assert school.text is batch.text
    for number in range(len(batch.lengths)):
        old, new = batch.select(slice(number, number + 1)), school.select(slice(number, number + 1))
        assert "".join(new.words()) == "".join(old.words())
        heads = [0, *new.local_heads().tolist()]
        assert heads.count(0) == 2
        reached = {0}
        for _ in heads:
            reached |= {word for word, head in enumerate(heads) if head in reached}
        assert len(reached) == len(heads)
    assert (school.start < school.end).all()
    for sure in (school.pos.confidence, school.role.confidence):
        assert sure.shape == school.start.shape
        assert ((sure >= 0) & (sure <= 1)).all()


@given(batches())
def test_words_and_tags_do_not_depend_on_the_tree(batch):
    whole = to_school(batch)
    flat = to_school(replace(batch.bare(), pos=batch.pos))
    assert (flat.words(), flat.pos.strings()) == (whole.words(), whole.pos.strings())


@given(batches())
def test_constituents_cover_each_sentence(batch):
    for scheme in (batch, to_school(batch)):
        first, last, *_ = constituents(scheme)
        assert [*first, len(scheme)] == [0, *(last + 1)]
        assert (scheme.sentence[first] == scheme.sentence[last]).all()


@settings(max_examples=5)
@given(batches())
def test_a_sentence_has_the_same_triples_alone(batch):
    together = list(zip(*triples(to_school(batch)), strict=True))
    for number in range(len(batch.lengths)):
        alone = triples(to_school(batch.select(slice(number, number + 1))))
        expected = [row[1:4] for row in together if row[0] == number]
        assert list(zip(*alone[1:4], strict=True)) == expected


@settings(max_examples=10)
@given(batches())
def test_a_triple_s_spans_spell_it_within_its_sentence(batch):
    school = to_school(batch)
    last = school.first + school.lengths - 1
    for number, *texts, spans, _, confidence, _ in zip(*triples(school), strict=True):
        low, high = school.start[school.first[number]], school.end[last[number]]
        assert texts[1] and 0 <= confidence <= 1
        for text, part in zip(texts, spans, strict=True):
            assert all(low <= start < end <= high for start, end in part)
            spelt = "".join(school.text.string[start:end] for start, end in part)
            assert spelt.replace(" ", "") == text.replace(" ", "")


def test_a_long_batch_reads_as_a_short_one():
    short, long = (to_school(analysis(*list(TREES.values()) * times)) for times in (1, 8))
    for field in ("pos", "relation", "role"):
        assert getattr(long, field).strings() == getattr(short, field).strings() * 8


def test_repairs_keep_a_tree_when_known_patterns_have_wrong_heads():
    rng = np.random.default_rng(0)
    known = [sentence(written) for written in TREES.values()]
    shuffled = [replace(each, heads=random_heads(rng, len(each.words))) for each in known * 200]
    school = to_school(with_roles(Batch.from_sentences(shuffled)))
    root = school.head == ROOT
    top = chain_ends(np.where(root, np.arange(len(school)), school.head))
    assert top.tolist() == np.flatnonzero(root).repeat(school.lengths).tolist()


def test_no_sentences():
    school = to_school(with_roles(Batch.from_sentences([])))
    assert len(school) == len(constituents(school).first) == len(triples(school).sentence) == 0


def test_a_joined_word_takes_its_suffix_s_place():
    batch = analysis("孩子/NOUN/2/compound 们/PART:SFN/3/nsubj 很好/ADJ/0/root")
    sure = np.array([0.5, 0.7, 0.9])
    batch = replace(
        batch, pos=replace(batch.pos, confidence=sure), role=replace(batch.role, confidence=sure)
    )
    school = to_school(batch)
    assert (school.start.tolist(), school.end.tolist()) == ([0, 3, 4], [3, 4, 5])
    assert school.local_heads().tolist() == [3, 3, 0]
    assert school.relation.strings() == ["nsubj", "advmod", "root"]
    assert school.pos.confidence.tolist() == [0.5, 0.9, 0.9]
    assert school.role.confidence.tolist() == [0.7, 0.9, 0.9]


def test_roles_survive_a_cycle():
    batch = analysis("a/X/2/conj b/X/1/conj c/X/0/dep")
    assert batch.role.strings() == ["none", "none", "predicate"]
