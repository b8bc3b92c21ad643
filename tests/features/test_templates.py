from pathlib import Path

import numpy as np
import pytest

from maxent_tag.corpus.batch import ROOT, Batch
from maxent_tag.corpus.reading import read_corpus
from maxent_tag.features import defaults
from maxent_tag.features.arcs import TreeArcs
from maxent_tag.features.frame import NOTHING, Rows
from maxent_tag.features.templates import Templates
from maxent_tag.features.trees import TreeFrame
from maxent_tag.features.words import WordFrame
from maxent_tag.layers.candidates import PossibleHeads
from maxent_tag.model import store

SAMPLE = Path(__file__).parents[2] / "corpora/sample-test.conllu"


@pytest.fixture(scope="module")
def tree(tiny_model):
    model, batch = store.load(tiny_model), Batch.from_sentences(read_corpus(SAMPLE))
    tags = model.layers["pos"].tag(WordFrame(batch, model.folding(batch.text), model.lexicon))
    return TreeFrame(tags, batch.head, np.ones(len(batch)))


@pytest.fixture(scope="module")
def arcs(tree):
    words = np.arange(len(tree.batch))
    return TreeArcs(tree, *PossibleHeads(tree.batch, words >= 0).of(words)[:2])


def test_keys_are_equal_where_the_names_are(tree, arcs):
    """So `explain` names the very features that have the weights."""
    for texts, rows in ((defaults.POS, tree.rows()), (defaults.FIRST_HEADS, arcs)):
        templates = Templates(texts)
        names = [name for row in range(len(rows)) for name in templates.describe(rows, row)]
        keys = templates.keys(rows).T.ravel().tolist()
        assert len(set(names)) == len(set(keys)) == len(set(zip(names, keys, strict=True)))


@pytest.mark.parametrize("size", [1, 5])
def test_keys_do_not_depend_on_the_other_templates(arcs, size):
    groups = Templates(defaults.RELATIONS).key_groups(arcs, size)
    alone = [Templates([text]).keys(arcs) for text in defaults.RELATIONS]
    assert (np.vstack([keys for _, keys in groups]) == np.vstack(alone)).all()


def test_keys_do_not_depend_on_the_number_of_rows(arcs):
    templates, many = Templates([*defaults.RELATIONS, "bias"]), np.arange(2000) % 50
    few = templates.keys(arcs.part(slice(50)))
    assert (templates.keys(arcs.part(many)) == few[:, many]).all()


def test_offsets_stop_at_the_sentence(tree):
    templates = Templates(["word[-2] & word[1]"])
    last = int(tree.batch.lengths[0]) - 1
    assert templates.describe(tree.rows(), last)[0].endswith("word[1]=<end>")
    assert templates.describe(tree.rows(), last + 2)[0].startswith("word[-2]=<start>")


@pytest.mark.parametrize("text", ["colour[0]", "word[uncle]", "word", "__class__[0]", "batch[0]"])
def test_only_declared_names_are_features(text):
    with pytest.raises(ValueError, match="no feature"):
        Templates([text]).check(Rows, [WordFrame])


def test_tree_links_match_plain_loops(tree):
    heads = tree.heads.tolist()

    def descendants(word):
        children = [child for child, head in enumerate(heads) if head == word]
        return [word, *(below for child in children for below in descendants(child))]

    for word in range(len(heads)):
        before = [child for child in range(word) if heads[child] == word] or [NOTHING]
        after = [child for child in range(word, len(heads)) if heads[child] == word] or [NOTHING]
        assert (tree.left[word], tree.right[word]) == (before[0], after[-1])
        phrase = descendants(word)
        assert (tree.left_edge[word], tree.right_edge[word]) == (min(phrase), max(phrase))


def test_arc_attributes_match_plain_loops(tree, arcs):
    tags = tree.tags
    for row, (word, head) in enumerate(zip(arcs.items, arcs.heads, strict=True)):
        if head != ROOT:
            between = range(word + 1, head) if word < head else range(word - 1, head, -1)
            assert arcs.verbs_between.values[row] == min(tags.is_verb[between].sum(), 3)
            assert arcs.stops_between.values[row] == min(tags.words.ends_clause[between].sum(), 3)
            assert arcs.de_between.values[row] == min(tags.words.is_de[between].sum(), 2)
            siblings = [other for other in between if tree.heads[other] == head]
            assert arcs.inner_sibling[row] == (*siblings, NOTHING)[0]
