"""A language's negators are learnt from its treebank, and there are no triples without them."""

import json
from itertools import product

import pytest

from maxent_tag import Tagger, train
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.errors import SettingError
from maxent_tag.grammar.negation import negators_in
from maxent_tag.model import store

TREES = [
    "Ann/PROPN/4/nsubj did/AUX/4/aux not/PART/4/advmod/Polarity=Neg buy/VERB/0/root it/PRON/4/obj",
    "Ann/PROPN/3/nsubj never/ADV/3/advmod/PronType=Neg sold/VERB/0/root one/NOUN/3/obj",
    "Ann/PROPN/2/nsubj sold/VERB/0/root one/NOUN/2/obj",
    "No/DET/2/det/PronType=Neg one/PRON/3/nsubj/Number=Sing|PronType=Neg left/VERB/0/root",
]


def treebank(features):
    lines = []
    for tree, name in product(TREES, ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")):
        for number, item in enumerate(tree.replace("Ann", name).split(), 1):
            word, tag, head, relation, own, *_ = *item.split("/"), "_"
            fields = number, word, "_", tag, "_", own if features else "_", head, relation, "_", "_"
            lines.append("\t".join(map(str, fields)))
        lines.append("")
    return "\n".join(lines) + "\n"


def test_they_are_learnt_stored_and_kept_in_adapting(written, tmp_path):
    train(written(treebank(True), "en.conllu"), tmp_path / "en", jobs=1)
    assert store.load(tmp_path / "en").negators == ("never", "no", "not")
    (triple,) = Tagger.load(tmp_path / "en").tag("Ann did not buy it").triples
    assert (triple, triple.negated) == (("Ann", "did not buy", "it"), True)
    train(written(treebank(False), "more.conllu"), tmp_path / "more", init=tmp_path / "en", jobs=1)
    assert store.load(tmp_path / "more").negators == ("never", "no", "not")


def test_a_model_that_would_lose_negation_gives_no_triples(written, tmp_path, cli):
    tagger = train(written(treebank(False), "en.conllu"), tmp_path / "en", jobs=1)
    with pytest.raises(SettingError, match="Polarity=Neg"):
        _ = tagger.tag("Ann did not buy it").triples
    options = "tag", "-m", tmp_path / "en", "-t", "Ann did not buy it", "-f"
    refused = cli(*options, "triples")
    assert refused.exit_code and "Polarity=Neg" in refused.stderr and not refused.stdout
    assert set(json.loads(cli(*options, "jsonl").stdout)) == {"text", "sentences", "constituents"}


def test_chinese_needs_none(tiny_model):
    assert store.load(tiny_model).negation == store.load().negation == ()


def test_negation_by_inflection_gives_no_list():
    verbs = [Sentence([f"ne{'a' * size}l"], [""], negative=(0,)) for size in range(30)]
    assert negators_in([verbs]) == set()
