import pytest

from maxent_tag import SettingError, Tagger, evaluate, train

CORRECTED = "蓝莓酥/PROPN 很/ADV 好吃/ADJ 。/PUNCT\n我/PRON 喜欢/VERB 蓝莓酥/PROPN 。/PUNCT\n"


def test_corrections_take_effect_and_the_rest_is_kept(tiny_model, treebank, written):
    adapted = train(written(CORRECTED), init=tiny_model, jobs=1)
    last = adapted.tag("他买了蓝莓酥").words[-1]
    assert (last.text, last.pos) == ("蓝莓酥", "PROPN")
    before, after = (evaluate(treebank, m, raw=True).scores for m in (tiny_model, adapted))
    assert all(after[name] > before[name] - 2 for name in before), (before, after)


def test_a_correction_against_the_treebanks_habit_stays_with_its_words(written):
    corpus = written("孩子们/NOUN 在/ADP 图书馆/NOUN 看书/VERB 。/PUNCT\n")
    old, new = Tagger.load(scheme="ud"), written("", "model")
    train(corpus, new, init=old, scheme="ud", jobs=1)
    adapted = Tagger.load(new, scheme="ud")
    assert evaluate(corpus, adapted, raw=True).scores == {"words": 100, "pos": 100}
    other = "科学家们在博物馆和火车站研究现代化的发动机。"
    assert [(w.text, w.pos) for w in adapted.tag(other).words] == [
        (w.text, w.pos) for w in old.tag(other).words
    ]


def test_layers_with_no_answers_stay_as_they_are(tiny_model, written):
    old, new = Tagger.load(tiny_model)._model, train(written(CORRECTED), init=tiny_model)._model
    assert ([*new.layers], new.scheme) == ([*old.layers], "school")
    for name in ("syntax", "role"):
        arrays = new.layers[name].dump().arrays
        assert all((arrays[key] == a).all() for key, a in old.layers[name].dump().arrays.items())


def test_a_strong_prior_gives_back_the_model(tiny_model, treebank):
    adapted, text = train(treebank, init=tiny_model, l2=1e7, jobs=1), "他改进了学习方法。"
    assert adapted.tag(text).words == Tagger.load(tiny_model).tag(text).words


def test_a_corrected_tree_takes_effect(cli, tiny_model, written):
    rows = ["我们 PRON 3 nmod", "学习 NOUN 3 nmod", "方法 NOUN 0 root"]
    line = "{}\t{}\t_\t{}\t_\t_\t{}\t{}\t_\tSpaceAfter=No\n"
    corpus = written("".join(line.format(n, *row.split()) for n, row in enumerate(rows, 1)))
    words = train(corpus, init=tiny_model, jobs=1).tag("我们学习方法").words
    assert [f"{w.text} {w.pos} {w.head} {w.relation}" for w in words] == rows


def test_a_new_tag_is_learnt(tiny_model, written):
    adapted = train(written("哎呀/INTJ ，/PUNCT 你/PRON 来/VERB\n" * 2), init=tiny_model, jobs=1)
    assert adapted.tag("哎呀，你来").words[0].pos == "INTJ"


def test_the_model_settles_its_own_features(tiny_model, written):
    with pytest.raises(SettingError, match="--lexicon comes from the model"):
        train(written(CORRECTED), init=tiny_model, lexicon=written("好 3 a\n", "list"))
