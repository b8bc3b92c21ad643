"""Text models saved in each format must go on giving these answers. Never retrain them.

text.model has every layer, a lexicon and folding. roles.model has the templates for alphabets, and
those for roles without a tree. Format 2 adds names, headwords, exemptions, the parser's bars and
sparse weights; its gated.model has gates, groups, pairs, leaves and weights of half a byte.
Format 3 adds the cutter and constituents.
"""

from pathlib import Path

import pytest

from maxent_tag import DataError, Tagger, train

FOLDER = Path(__file__).with_name("format1")
# Each word with its pos, role, head and relation, and the probabilities of the first two.
TEXT = """
    我們 PRON subject 2 nsubj 0.9858 0.8330
    喜歡 VERB predicate 0 root 0.9016 0.7336
    音樂 NOUN object 2 obj 0.6433 0.7544
    。 PUNCT none 2 punct 0.9970 0.9535
    科学 NOUN subject 4 nsubj 0.7995 0.5745
    家 NOUN subject 1 acl:relcl 0.2097 0.1904
    昨天 NOUN subject 4 nsubj 0.8816 0.4198
    参观 VERB predicate 0 root 0.8874 0.7573
    了 AUX none 4 aux 0.9367 0.7392
    北京 PROPN none 10 acl:relcl 0.2424 0.1867
    的 SCONJ none 6 mark:rel 0.5391 0.3869
    3 NUM attribute 10 nummod 1.0000 0.2536
    个 NOUN attribute 8 clf 0.6422 0.5669
    博物 NOUN object 4 obj 0.8874 0.4563
    馆 PART object 4 acl:relcl 0.5025 0.1894
    ， PUNCT none 4 punct 0.8147 0.6332
    他们 PRON subject 15 nsubj 0.8162 0.2402
    很 ADV none 15 acl:relcl 0.2754 0.1820
    高兴 NOUN object 4 obj 0.5746 0.5064
    。 PUNCT none 4 punct 0.9957 0.9394
"""
TEXT_2 = """
    我們 PRON subject 2 nsubj 0.9892 0.8675
    喜歡 VERB predicate 0 root 0.8992 0.7108
    音 NOUN object 2 obj 0.4874 0.5017
    樂 NOUN object 3 acl:relcl 0.4810 0.1906
    。 PUNCT none 2 punct 0.9973 0.9430
    王小 NOUN subject 4 nsubj 0.7798 0.4919
    明 ADP none 3 case 0.4315 0.3229
    昨天 NOUN subject 4 nsubj 0.9694 0.2486
    参观 VERB predicate 12 advcl 0.9244 0.2309
    了 AUX none 4 aux 0.9553 0.7480
    北京 PROPN attribute 8 acl:relcl 0.2622 0.1837
    的 SCONJ none 6 mark:rel 0.4211 0.4322
    博物 NOUN object 4 obj 0.8517 0.3183
    馆 NOUN attribute 10 acl:relcl 0.2516 0.2309
    ， PUNCT none 4 punct 0.8797 0.5430
    他 PRON subject 12 nsubj 0.9471 0.6017
    打 VERB predicate 0 root 0.6638 0.7025
    12306 PROPN object 12 acl:relcl 0.2408 0.2143
    。 PUNCT none 12 punct 0.9979 0.9168
"""
GATED = """
    我们 PRON subject 2 nsubj 0.9925 0.9711
    喜欢 VERB predicate 0 root 0.9216 0.8117
    音乐 NOUN object 2 obj 0.5351 0.8961
    。 PUNCT none 2 punct 0.9934 0.9808
    王明 NOUN subject 3 nsubj 0.2176 0.6750
    昨天 NOUN adverbial 3 nmod:tmod 0.2956 0.3500
    参观 VERB predicate 0 root 0.9515 0.8041
    了 AUX none 3 aux 0.9645 0.8274
    北京 PROPN none 7 acl:relcl 0.1295 0.1877
    的 SCONJ none 5 mark:rel 0.1240 0.3900
    博物 NOUN attribute 8 compound 0.3086 0.2470
    馆 PART object 3 obj 0.7156 0.3908
    ， PUNCT none 12 acl:relcl 0.9480 0.5872
    他 PRON attribute 12 acl:relcl 0.8269 0.2012
    很 ADV adverbial 12 advmod 0.2930 0.2182
    高兴 ADJ predicate 8 acl:relcl 0.1617 0.3616
    。 PUNCT none 3 punct 0.9934 0.9525
"""
ROLES = """
    The DET attribute None None 0.8481 0.2230
    farmer NOUN subject None None 0.5352 0.2095
    quickly ADV subject None None 0.4686 0.1429
    closed VERB predicate None None 0.5758 0.2555
    the DET attribute None None 0.8269 0.2230
    doors NOUN object None None 0.7947 0.3605
    . PUNCT none None None 0.9511 0.6037
"""
# Each phrase with its role and confidence, and after a clause its parts.
CLAUSES = {
    ("text", "我知道她说老师喜欢喝咖啡。"): """
        我/subject/0.977 知道/predicate/0.945 她/subject/0.416 说/predicate/0.449
        老师喜欢喝咖啡/object/0.359 老师/subject/0.629 喜欢/predicate/0.886
        喝咖啡/object/0.936 喝/predicate/0.927 咖啡/object/0.978 。/none/0.999
    """,
    ("adapted", "我们喜欢音乐。"): """
        我们/subject/0.985 喜欢/predicate/0.937 音乐/object/0.766 音/predicate/0.631
        乐/object/0.646 。/none/0.997
    """,
}


def check(path, answers, space):
    rows = [line.split() for line in answers.strip().splitlines()]
    words = Tagger.load(path, scheme="ud").tag(space.join(row[0] for row in rows)).words
    found = [[w.text, w.pos, w.role, str(w.head), str(w.relation)] for w in words]
    assert found == [row[:5] for row in rows]
    probabilities = [p for w in words for p in (w.pos_confidence, w.role_confidence)]
    assert probabilities == pytest.approx([float(p) for row in rows for p in row[5:]], abs=2e-4)


@pytest.mark.parametrize(
    ("name", "answers", "space"), [("text", TEXT, ""), ("roles", ROLES, " ")], ids=["text", "roles"]
)
def test_an_old_model_gives_its_old_answers(name, answers, space):
    check(FOLDER / f"{name}.model", answers, space)


def test_format_2_gives_its_old_answers_and_names():
    path = FOLDER.with_name("format2") / "text.model"
    check(path, TEXT_2, "")
    text = "".join(line.split()[0] for line in TEXT_2.strip().splitlines())
    (name,) = Tagger.load(path, scheme="ud").tag(text).names
    assert (name.text, name.type) == ("12306", "LOC")
    assert name.confidence == pytest.approx(0.6412, abs=2e-4)


def test_format_2_gives_its_old_answers_through_gates():
    check(FOLDER.with_name("format2") / "gated.model", GATED, "")


def test_an_old_model_can_be_adapted(tmp_path):
    corpus, adapted = tmp_path / "more.txt", tmp_path / "adapted.model"
    corpus.write_text("你/PRON 来/VERB", encoding="utf-8")
    train(corpus, adapted, init=FOLDER / "text.model", l2=1e7, jobs=1)
    check(adapted, TEXT, "")


@pytest.mark.parametrize(
    "name",
    [
        *("format1/text", "format2/text", "format2/gated", "format2/adapted"),
        *("format3/text", "format3/adapted"),
    ],
)
@pytest.mark.parametrize("saved_again", [False, True])
def test_an_old_model_gives_its_old_default_output(name, saved_again, tmp_path):
    """Each .default.txt has a line of words and one of phrases for each of sentences.txt."""
    here = Path(__file__).parent
    tagger = Tagger.load(here / f"{name}.model")
    if saved_again:
        tagger.save(tmp_path / "again")
        tagger = Tagger.load(tmp_path / "again")
    lines = iter((here / f"{name}.default.txt").read_text("utf-8").splitlines())
    for tagged in tagger.tag_many((here / "sentences.txt").read_text("utf-8").splitlines()):
        rows = [item.split("/") for item in next(lines).split()]
        found = [[w.text, w.pos, w.role, str(w.head), w.relation] for w in tagged.words]
        assert found == [row[:5] for row in rows]
        sure = [p for w in tagged.words for p in (w.pos_confidence, w.role_confidence)]
        assert sure == pytest.approx([float(p) for row in rows for p in row[5:]], abs=1e-3)
        assert " ".join(f"{c.text}/{c.role}" for c in tagged.constituents) == next(lines)


@pytest.mark.parametrize(("name", "text"), CLAUSES)
def test_format_3_gives_its_old_clauses(name, text):
    def opened(phrases):
        return [one for phrase in phrases for one in (phrase, *opened(phrase.parts))]

    found = opened(
        Tagger.load(FOLDER.with_name("format3") / f"{name}.model").tag(text).constituents
    )
    rows = [item.split("/") for item in CLAUSES[name, text].split()]
    assert [[one.text, one.role] for one in found] == [row[:2] for row in rows]
    assert [one.confidence for one in found] == pytest.approx([float(r[2]) for r in rows], abs=2e-3)


def test_an_old_model_says_how_to_teach_it_the_school_scheme(tmp_path):
    corpus = tmp_path / "more.conllu"
    corpus.write_text("# scheme = school\n1\t来\t_\tVERB\t_\t_\t_\t_\t_\t_\n", encoding="utf-8")
    with pytest.raises(DataError, match="--init bundled"):
        train(corpus, init=FOLDER / "text.model", jobs=1)
