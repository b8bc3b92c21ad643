import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from maxent_tag import Tagger
from maxent_tag.arrays import run_starts
from maxent_tag.core.eisner import are_trees, best_trees
from maxent_tag.corpus.batch import ROOT, Batch
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.layers.candidates import Candidates, PossibleHeads
from maxent_tag.model import pieces


def test_plausible_keeps_each_words_likeliest():
    random = np.random.default_rng(0)
    sizes = random.integers(1, 129, 60)
    p = np.concatenate([random.dirichlet(np.full(size, random.random() * 9)) for size in sizes])
    kept = Candidates(sizes, np.arange(len(p)), p).plausible()
    for word, (start, size) in enumerate(zip(run_starts(sizes), sizes, strict=True)):
        ranked = sorted(range(start, start + size), key=lambda row: -p[row])
        expected = sorted(row for row in ranked[:6] if p[row] >= 0.007)
        assert expected and kept.take(np.array([word])).heads.tolist() == expected


@pytest.mark.parametrize("slight", [0, 0.001, 0.3])
def test_the_tree_is_as_good_as_a_full_search(slight):
    random = np.random.default_rng(0)
    batch = Batch.from_sentences([Sentence(["好"] * n, [""] * n) for n in [*range(1, 13)] * 8])
    words, heads, sizes = PossibleHeads(batch, np.ones(len(batch), bool)).of(np.arange(len(batch)))
    nearness = np.where(heads < 0, 0.05, 0.3 / np.abs(heads - words).clip(1) ** 3)
    p = np.concatenate([random.dirichlet(x) for x in np.split(nearness, sizes.cumsum()[:-1])])
    kept = Candidates(sizes, heads, p).plausible()
    found, _ = kept.best_tree(batch, slight)
    assert are_trees(found, batch.lengths).all()

    def place(words, heads):
        return batch.position[np.where(heads < 0, words, heads)]

    scores = np.full((12, 12, len(batch.lengths)), -50.0)
    cells = batch.position[kept.words], place(kept.words, kept.heads), batch.sentence[kept.words]
    scores[cells] = np.rint(kept.probabilities * 250)
    searched = best_trees(scores, batch.lengths)[batch.position, batch.sentence]
    ours = place(np.arange(len(batch)), found)
    best, own = (scores[batch.position, at, batch.sentence].sum() for at in (searched, ours))
    assert slight or (ours == searched).all()
    assert own == best if slight < 0.007 else own > 0.97 * best


def test_a_word_keeps_its_best_head_under_any_bar():
    p = np.array([0.3, 0.4, 0.3, 0.5, 0.5])
    assert Candidates(np.array([3, 2]), np.arange(5), p).plausible(0.45).heads.tolist() == [1, 3, 4]


@pytest.mark.parametrize("unit", ["河水流过山谷", "我们学习汉语，"])
def test_an_overlong_sentence_is_one_tree(tiny_model, unit):
    (words,) = Tagger.load(tiny_model).tag(unit * 150).sentences
    assert len(words) > 256
    assert [word.relation for word in words if word.head == 0] == ["root"]
    for word in words:
        steps = 0
        while word.head:
            word, steps = words[word.head - 1], steps + 1
            assert steps < len(words)


def test_answers_do_not_depend_on_the_batch(tiny_models, monkeypatch):
    lines = ["我们学习汉语。", "他改进了学习方法，所以进步很快。", "好啊。", "河水流过山谷" * 60]
    tagger = Tagger.load(tiny_models["ud"])
    together = [tagged.words for tagged in tagger.tag_many(lines)]
    assert [tagger.tag(line).words for line in lines] == together
    monkeypatch.setattr(pieces, "_WORDS_AT_ONCE", max(map(len, together)))
    monkeypatch.setattr(pieces, "_ATOMS_AT_ONCE", 120)
    assert [tagged.words for tagged in tagger.tag_many(lines)] == together


@given(st.lists(st.lists(st.booleans(), min_size=1, max_size=6), min_size=1, max_size=4))
def test_a_word_is_offered_the_root_and_the_words_that_may_head(sentences):
    batch = Batch.from_sentences([Sentence(["好"] * len(s), [""] * len(s)) for s in sentences])
    may_head = np.concatenate(sentences)
    possible = PossibleHeads(batch, may_head)
    for word in range(len(batch)):
        fellows = np.flatnonzero(batch.sentence == batch.sentence[word]).tolist()
        offered = possible.of(np.array([word]))[1].tolist()
        assert sorted(offered) == [ROOT, *(x for x in fellows if may_head[x] and x != word)]
        for head in {ROOT, *fellows} - {word}:
            place = possible.places(np.full(len(batch), head))[word]
            assert place == (offered.index(head) if head in offered else -1)
