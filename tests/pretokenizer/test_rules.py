from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.pretokenizer.rules import RULES, choose_rules


def corpus(*marked, tag="NUM"):
    """Sentences in which | is a word boundary with no space."""
    words = [line.split("|") for line in marked]
    return Batch.from_sentences([Sentence(w, [""] * len(w), [tag] * len(w)) for w in words])


def test_a_corpus_that_says_nothing_keeps_every_promise():
    assert set(RULES) - set(choose_rules(corpus("我们|走"))) == {"clitics"}


def test_a_corpus_that_splits_clitics_and_hyphens_still_keeps_letters_together():
    rules = choose_rules(corpus("do|n't", "it|'s", "well|-|known", "5|%"))
    assert set(RULES) - set(rules) == {"apostrophe", "code", "hyphen", "percent"}


def test_a_corpus_that_cuts_topics_or_glues_brackets_does_without_those_rules():
    rules = choose_rules(corpus("#|春运|#", "[笑]"))
    assert set(RULES) - set(rules) == {"clitics", "topic", "brackets"}


def test_a_rare_slip_does_not_undo_a_rule():
    assert "decimal" in choose_rules(corpus(*["3.5|米"] * 20, "3|.|5"))
    assert "fraction" in choose_rules(corpus("3|/|4", "米|" * 20_000 + "米"))


def test_tags_go_by_shape_only_where_the_corpus_agrees():
    assert "number-tag" in choose_rules(corpus("35"))
    assert "number-tag" not in choose_rules(corpus("35", tag="NOUN"))
    assert not [rule for rule in choose_rules(corpus("米", tag="q")) if rule.endswith("-tag")]
