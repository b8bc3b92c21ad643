"""Converting a treebank once, to train on."""

import pytest

from maxent_tag import SettingError, Tagger
from maxent_tag.conversion.corpora import converted, headword_lookup
from maxent_tag.corpus.sentence import Sentence


def school(text, lookup=None):
    """text: items of word/UPOS/head/relation, and perhaps /XPOS."""
    rows = [[*item.split("/"), "_"][:5] for item in text.split()]
    words, pos, heads, relations, xpos = map(list, zip(*rows, strict=True))
    given = Sentence(words, [""] * len(words), pos, xpos, list(map(int, heads)), relations)
    (found,) = converted([given], lookup)
    assert found.scheme == "school" and found.names is None and found.heads.count(0) == 1
    return " ".join(map("/".join, zip(found.words, found.pos, found.roles, strict=True)))


@pytest.mark.parametrize(
    ("treebank", "expected"),
    [
        (
            "有些/VERB/0/root 人/NOUN/3/nsubj 喝/VERB/1/ccomp 茶/NOUN/3/obj",
            "有些/DET/attribute 人/NOUN/subject 喝/VERB/predicate 茶/NOUN/object",
        ),
        (
            "他/PRON/2/nsubj 有些/VERB/0/root 慌张/ADJ/2/xcomp",
            "他/PRON/subject 有些/ADV/adverbial 慌张/ADJ/predicate",
        ),
        (
            "有的/VERB/0/root 喝/VERB/1/xcomp 茶/NOUN/2/obj",
            "有的/PRON/subject 喝/VERB/predicate 茶/NOUN/object",
        ),
        (
            "他/PRON/2/nsubj 有些/VERB/0/root 名气/NOUN/2/obj",
            "他/PRON/subject 有些/VERB/predicate 名气/NOUN/object",
        ),
        (
            "图书/NOUN/2/compound 馆/PART/3/nsubj/SFN 很大/ADJ/0/root",
            "图书馆/NOUN/subject 很/ADV/adverbial 大/ADJ/predicate",
        ),
    ],
)
def test_words_tags_and_roles(treebank, expected):
    assert school(treebank) == expected


def test_headwords_join_words():
    lookup = headword_lookup(lambda text: text, {"半途而废": "IDIOM", "半途": "PHRASE"})
    assert (
        school("半途/NOUN/3/obl 而/ADV/3/mark 废/VERB/0/root", lookup) == "半途而废/VERB/predicate"
    )


def test_a_trained_model_has_one_scheme(tiny_models):
    for scheme, other in (("school", "ud"), ("ud", "school")):
        assert Tagger.load(tiny_models[scheme], scheme=scheme).cut("我们")
        with pytest.raises(SettingError, match=f"no {other} scheme"):
            Tagger.load(tiny_models[scheme], scheme=other)


def test_the_bundled_models_go_by_the_scheme():
    tagger = Tagger.load()
    assert tagger.cut("孩子们在图书馆") == ["孩子们", "在", "图书馆"]
    assert Tagger.load(scheme="ud").cut("孩子们在图书馆") == ["孩子", "们", "在", "图书", "馆"]
    assert [word.pos for word in tagger.tag_words(["三", "本", "书"]).words][1] == "NOUN"
    assert tagger.tag("三本书").words[1].pos == "CLF"
