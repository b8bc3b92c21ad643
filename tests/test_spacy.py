"""The tokenizer in the real spaCy, found by its entry point."""

import pickle
import shutil

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy import displacy
from spacy.matcher import DependencyMatcher, Matcher, PhraseMatcher
from spacy.tokens import DocBin, Token
from spacy.training import Example

from maxent_tag import SettingError, Tagger

TEXT = " 我们学习汉语。 他住在北京。\r\n\n  你好 "


def blank(**settings):
    tokenizer = {"@tokenizers": "maxent_tag", **settings}
    return spacy.blank("zh", config={"nlp": {"tokenizer": tokenizer}})


@pytest.fixture(scope="module")
def nlp():
    return blank()


def analysis(doc):
    return [(t.text_with_ws, t.tag_, t.head.i, t.dep_, t.ent_type_, t._.role) for t in doc]


def test_a_doc_has_the_whole_analysis(nlp):
    doc, tagged = nlp(TEXT), Tagger.load().tag(TEXT)
    words = [token for token in doc if not token.is_space]
    expected = [(word.start, word.pos, word.role) for word in tagged.words]
    assert [(token.idx, token.tag_, token._.role) for token in words] == expected
    assert [span.text.strip() for span in doc.sents] == ["我们学习汉语。", "他住在北京。", "你好"]
    assert [(t.dep_, t.head.text) for t in words[:2]] == [("nsubj", "学习"), ("ROOT", "学习")]
    assert [(span.text, span.label_) for span in doc.ents] == [("北京", "LOC")]


@pytest.mark.parametrize("layers", [None, "words"])
def test_any_text_comes_back_with_its_sentences(tiny_model, layers):
    nlp = blank(model=str(tiny_model), layers=layers, words=["a b"])

    @given(st.text("我学习。ab1 \t\r\n\u3000\xa0\u200b\ufeff\x00\x1c👋", max_size=15))
    def check(text):
        doc, text = nlp(text), text.removeprefix("\ufeff")
        tagged = nlp.tokenizer.tagger.tag(text)
        assert doc.text == text
        assert len(list(doc.sents)) == (len(tagged.sentences) or len(doc))

    check()


def test_displacy_and_the_matchers_work(nlp):
    doc = nlp("我们学习汉语。他住在北京。")
    assert "nsubj" in displacy.render(doc, "dep", jupyter=False)
    assert "LOC" in displacy.render(doc, "ent", jupyter=False)
    tokens, phrases, trees = (
        kind(nlp.vocab) for kind in (Matcher, PhraseMatcher, DependencyMatcher)
    )
    tokens.add("a", [[{"LEMMA": "学习", "POS": "VERB"}, {"_": {"role": "object"}}]])
    phrases.add("a", [nlp.make_doc("学习汉语")])
    verb = {"RIGHT_ID": "verb", "RIGHT_ATTRS": {"ORTH": "学习"}}
    under = {"LEFT_ID": "verb", "REL_OP": ">", "RIGHT_ID": "what", "RIGHT_ATTRS": {"DEP": "obj"}}
    trees.add("a", [[verb, under]])
    assert [match[1:] for match in tokens(doc) + phrases(doc)] == [(1, 3), (1, 3)]
    assert [places for _, places in trees(doc)] == [[1, 2]]


def test_docs_come_in_batches_and_can_be_stored(nlp):
    texts = [TEXT, "", "\n"]
    docs = list(nlp.pipe(nlp.tokenizer.pipe(texts)))
    stored = DocBin().from_bytes(DocBin(docs=docs, store_user_data=True).to_bytes())
    stored.store_user_data = True
    assert list(map(analysis, stored.get_docs(nlp.vocab))) == [analysis(nlp(t)) for t in texts]


def test_a_saved_pipeline_needs_none_of_its_files(tiny_model, tmp_path):
    model, words = tmp_path / "own.model", tmp_path / "own.txt"
    shutil.copy(tiny_model, model)
    words.write_text("学习汉语 COURSE\n", "utf-8")
    nlp = blank(model=str(model), dictionaries=str(words), words=["他住"])
    expected = analysis(nlp(TEXT))
    assert [(t.text, t.pos_) for t in nlp(TEXT) if t.tag_ == "COURSE"] == [("学习汉语", "X")]
    nlp.to_disk(tmp_path / "saved")
    data, pickled = nlp.to_bytes(), pickle.dumps(nlp)
    model.unlink()
    words.unlink()
    rebuilt = spacy.util.load_model_from_config(nlp.config).from_bytes(data)
    for copy in (spacy.load(tmp_path / "saved"), rebuilt, pickle.loads(pickled)):
        assert analysis(copy(TEXT)) == expected


def test_a_byte_order_mark_is_no_token(nlp):
    assert (
        nlp("\ufeff我们学习。")[0].text == next(nlp.tokenizer.pipe(["\ufeff我们"])).text == "我们"
    )


def test_a_ruler_wins_and_the_other_names_stay():
    nlp = blank()
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "CITY", "pattern": "北京"}])
    found = [(name.text, name.label_) for name in nlp("他住在北京，我住在上海。").ents]
    assert found == [("北京", "CITY"), ("上海", "LOC")]


def test_the_users_components_learn_and_are_heard(tiny_model):
    spacy.util.fix_random_seed(0)
    nlp = blank(model=str(tiny_model), words=["他们", "住在", "北京"])
    for name in ("tagger", "ner", "senter"):
        nlp.add_pipe(name)
    gold = {"tags": list("rvn"), "entities": ["O", "O", "U-CITY"], "sent_starts": [1, 0, 1]}
    examples = [Example.from_dict(nlp.make_doc("他们住在北京"), gold)]
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(25):
        nlp.update(examples, sgd=optimizer)
    scores = nlp.evaluate(examples)
    assert scores["tag_acc"] == scores["ents_f"] == scores["sents_f"] == 1


def test_roles_come_from_other_processes(tiny_model):
    Token.remove_extension("role")
    docs = list(blank(model=str(tiny_model)).pipe(["我们学习汉语。"] * 2, n_process=2))
    assert all(token._.role for doc in docs for token in doc)


def test_words_are_saved_as_they_are(tiny_model, tmp_path):
    nlp = blank(model=str(tiny_model), words=["A$AP", ["@小明", "HANDLE"], ["a=b", "SUM"]])
    nlp.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), blank().from_bytes(nlp.to_bytes())):
        doc = copy("A$AP和@小明说a=b")
        assert [token.text for token in doc][::2] == ["A$AP", "@小明", "a=b"]
        assert (doc[2].tag_, doc[4].tag_) == ("HANDLE", "SUM")
    with pytest.raises(SettingError, match="pairs"):
        blank(words={"a=b": "SUM"})
