"""A model for Chinese makes no guesses about a sentence that has none."""

import pytest

from maxent_tag import Tagger, train

ENGLISH = "The cat sat on 3 mats."
UNKNOWN = "The/X/none cat/X/none sat/X/none on/X/none 3/NUM/none mats/X/none ./PUNCT/none"


@pytest.mark.parametrize("scheme", ["school", "ud"])
def test_it_gets_x_and_none(cli, scheme):
    assert cli("tag", "--scheme", scheme, input=ENGLISH).stdout.strip() == UNKNOWN


@pytest.mark.parametrize("text", ["Obama met Putin.", "Я люблю тебя", "ありがとう", "I love NY 😀"])
def test_it_has_no_triples_in_any_script(cli, text):
    words = Tagger.load().tag(text).words
    assert {word.role for word in words} == {"none"}
    assert {word.pos for word in words if word.text.isalpha()} == {"X"}
    assert cli("tag", "-f", "triples", input=text).stdout == cli("tag", "-f", "triples").stdout


def test_chinese_sentences_on_its_line_are_untouched(cli):
    chinese = "我喜欢Python。"
    alone = cli("tag", input=chinese).stdout.strip()
    assert "Python/X/none" not in alone
    assert cli("tag", input=chinese + ENGLISH).stdout.strip() == f"{alone} {UNKNOWN}"


def test_given_words_get_the_same_and_a_dictionary_keeps_its_tags(tmp_path, cli):
    (tmp_path / "words").write_text("cat NOUN\n", encoding="utf-8")
    result = cli("tag", "-i", "words", "--dict", tmp_path / "words", input="The cat sat")
    assert result.stdout == "The/X/none cat/NOUN/none sat/X/none\n"


def test_an_adapted_model_does_the_same(tmp_path):
    (tmp_path / "corpus").write_text("我/PRON 喜欢/VERB 蓝莓酥/PROPN\n", encoding="utf-8")
    words = train(tmp_path / "corpus", init="bundled", jobs=1).tag(ENGLISH).words
    assert " ".join(f"{word.text}/{word.pos}/{word.role}" for word in words) == UNKNOWN


@pytest.mark.parametrize("scheme", ["school", "ud"])
def test_a_model_trained_on_english_tags_it(tmp_path, scheme):
    (tmp_path / "corpus").write_text("cats/NOUN/subject sit/VERB/predicate\n" * 3, encoding="utf-8")
    words = train(tmp_path / "corpus", scheme=scheme, jobs=1).tag("cats sit").words
    assert [(word.pos, word.role) for word in words] == [("NOUN", "subject"), ("VERB", "predicate")]
