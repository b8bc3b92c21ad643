"""The generators of training sentences: valid trees, whole names, and the same on every run."""

import importlib
from itertools import pairwise
from pathlib import Path

import pytest

from maxent_tag.corpus.sentence import Sentence
from maxent_tag.pretokenizer.word_lists import WordList


@pytest.fixture(scope="module")
def script():
    """Imports from models/, which is no package."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path(__file__).parents[2] / "models")
        yield importlib.import_module


def labelled(rows):
    words, pos, xpos, heads, relations, names = map(list, zip(*map(str.split, rows), strict=True))
    heads = [int(head) for head in heads]
    return Sentence(words, [""] * len(words), pos, xpos, heads, relations, names=names)


VISIT = labelled(
    [
        "年轻 ADJ JJ 3 amod O",
        "的 SCONJ DEC 1 mark:rel O",
        "仉 PROPN NNP 5 nsubj B-PER",
        "砚秋 PROPN NNP 3 flat:name I-PER",
        "拜会 VERB VV 0 root O",
        "冰岛 PROPN NNP 7 compound B-LOC",
        "人 PART SFN 5 obj O",
    ]
)


def assert_valid(sentence):
    assert sentence.heads.count(0) == sentence.relations.count("root") == 1
    for word in range(1, len(sentence.words) + 1):
        for _ in sentence.words:
            word = word and sentence.heads[word - 1]
        assert word == 0
    assert all(sentence.relations)
    assert not set(sentence.text()) & set("$|&=/()?_~^+-")
    for before, label in pairwise(["O", *sentence.names]):
        assert label in ("O", "B-PER", "B-LOC", "B-ORG") or label == "I-" + before[2:]


def test_notation_gives_the_tree_that_it_spells(script, tmp_path):
    path = tmp_path / "patterns.txt"
    tags = "n NOUN NN\nv VERB VV\np PROPN NNP\nsuffix PART SFN\n。 PUNCT . punct"
    text = f"[tags]\n{tags}\n[PER]\n李/p flat:name=明&华/p\n[s 1]\nnsubj=$PER 找/v obj=服务~员 。"
    path.write_text(text, encoding="utf-8")
    assert next(script("tree_notation").Patterns([path], 0).sentences("s")) == labelled(
        [
            "李 PROPN NNP 3 nsubj B-PER",
            "明华 PROPN NNP 1 flat:name I-PER",
            "找 VERB VV 0 root O",
            "服务 VERB VV 5 compound O",
            "员 PART SFN 3 obj O",
            "。 PUNCT . 3 punct O",
        ]
    )


def test_constructions_are_valid_and_all_different(script):
    sentences = script("constructions").constructions(3000)
    assert len({sentence.text() for sentence in sentences}) == len(sentences) > 2900
    for sentence in sentences:
        assert_valid(sentence)


def test_a_marker_is_seen_both_as_passive_and_as_verb(script):
    sentences = script("constructions").constructions(1000)
    tagged = {pair for one in sentences for pair in zip(one.words, one.xpos, strict=True)}
    assert {(word, tag) for word in "让叫给" for tag in ("BB", "VV")} <= tagged


def test_renamed_sentences_are_valid(script):
    sentences = script("renaming").renamed([VISIT] * 5, 1000)
    assert len(sentences) == 1000
    for sentence in sentences:
        assert_valid(sentence)
        assert set(sentence.names) != {"O"}


def test_a_new_name_takes_the_place_of_the_old_in_the_tree(script):
    copies = [one for one in script("renaming").renamed([VISIT] * 5, 20) if "拜会" in one.words]
    assert copies
    for copy in copies:
        assert "仉砚秋" not in copy.text()
        assert copy.text().endswith("拜会冰岛人")  # the stem of a longer word stays
        assert (copy.heads[0], copy.names[2], copy.relations[2]) == (3, "B-PER", "nsubj")
        assert copy.words[copy.heads[2] - 1] == "拜会"


def test_the_seed_decides_the_sentences(script):
    constructions, renamed = script("constructions").constructions, script("renaming").renamed
    assert constructions(100) == constructions(100) != constructions(100, seed=1)
    corpus = [VISIT] * 5
    assert renamed(corpus, 50) == renamed(corpus, 50) != renamed(corpus, 50, seed=1)


def school(text, tags, names):
    words = text.split()
    return Sentence(words, [""] * len(words), tags.split(), names=names.split())


def test_a_new_person_stands_among_the_familiar_words_of_the_old(script):
    met = school("记者 仉砚秋 说", "NOUN PROPN VERB", "O B-PER O")
    once = school("罕见 记者 王小明 说", "ADJ NOUN PROPN VERB", "O O B-PER O")
    made = script("renaming").with_new_people([*[met] * 5, once], 50)
    assert {(one.words[0], *one.words[2:], *one.names) for one in made} == {
        ("记者", "说", "O", "B-PER", "O")
    }
    assert len({one.words[1] for one in made}) > 40


def test_a_mixed_word_is_joined_and_put_in_place_of_nouns(script):
    rare = script("rare_words")
    whole = rare.joined(school("王明 买 T 恤", "PROPN VERB X NOUN", "B-PER O O O"), {"T恤"})
    assert whole == school("王明 买 T恤", "PROPN VERB NOUN", "B-PER O O")
    made = {tuple(one.words) for one in rare.with_rare_words([whole] * 5, {"U盘": None})}
    assert ("王明", "买", "U盘") in made
    assert any(words[-2].endswith("U") and words[-1] == "盘" for words in made)


def test_a_name_listed_with_verbs_after_it_replaces_its_longer_forms(script):
    words = ["宋江笑", "宋江便", "宋江令", "王建笑", "王建国"]
    listed = WordList(words, [1, 2, 4, 1, 1], ["nr"] * 5)
    found = script("cutter").without_run_on_names(listed, ())
    assert found[:2] == (["王建笑", "王建国", "宋江"], [1, 1, 7])
