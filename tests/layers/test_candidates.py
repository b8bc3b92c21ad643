import numpy as np
import pytest

from maxent_tag import Tagger
from maxent_tag.arrays import run_starts
from maxent_tag.layers.candidates import Candidates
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


@pytest.mark.parametrize("unit", ["河水流过山谷", "我们学习汉语，"])
def test_an_overlong_sentence_is_one_tree(tiny_model, unit):
    (words,) = Tagger.load(tiny_model, scheme="ud").tag(unit * 150).sentences
    assert len(words) > 256
    assert [word.relation for word in words if word.head == 0] == ["root"]
    for word in words:
        steps = 0
        while word.head:
            word, steps = words[word.head - 1], steps + 1
            assert steps < len(words)


def test_answers_do_not_depend_on_the_batch(tiny_model, monkeypatch):
    lines = ["我们学习汉语。", "他改进了学习方法，所以进步很快。", "好啊。", "河水流过山谷" * 60]
    tagger = Tagger.load(tiny_model)
    together = [tagged.words for tagged in tagger.tag_many(lines)]
    assert [tagger.tag(line).words for line in lines] == together
    monkeypatch.setattr(pieces, "_WORDS_AT_ONCE", 5)
    monkeypatch.setattr(pieces, "_ATOMS_AT_ONCE", 120)
    assert [tagged.words for tagged in tagger.tag_many(lines)] == together
