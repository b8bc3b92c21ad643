"""What training counts before it fits: keys, pairs of words, and groups of words."""

from collections import Counter
from pathlib import Path

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from maxent_tag.corpus.reading import read_corpus
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.features.folding import Folding
from maxent_tag.features.pairs import COUNTS
from maxent_tag.features.words import WordFrame
from maxent_tag.layers.candidates import Candidates, PossibleHeads
from maxent_tag.learning import pairs
from maxent_tag.learning.gold import gather
from maxent_tag.learning.lexicon import build_lexicon
from maxent_tag.learning.tallies import tallied
from maxent_tag.pretokenizer.word_lists import WordList

SAMPLE = Path(__file__).parents[2] / "corpora/sample-train.conllu"


def frame_of(sentences):
    folding, empty = Folding({}), WordList([], [], [])
    gold = gather([sentences], folding, xpos=False, refine=False)
    return gold, WordFrame(gold.batch, gold.folded, build_lexicon(gold, empty, empty, folding))


@given(st.lists(st.integers(0, 9) | st.integers(0, 2**32 - 1) | st.sampled_from([2**31, 2**30])))
def test_a_tally_has_each_key_once_with_its_first_row_and_its_count(keys):
    found = tallied(np.array(keys, np.uint32), np.arange(len(keys)), np.ones(len(keys)))
    expected = [(key, keys.index(key), count) for key, count in Counter(keys).items()]
    assert sorted(zip(*found, strict=True)) == sorted(expected)


def test_a_sentence_sees_the_pairs_of_the_other_folds(monkeypatch):
    monkeypatch.setattr(pairs, "_SHORTEST", 1)
    monkeypatch.setattr(pairs, "table_bits", lambda _: 20)
    gold, frame = frame_of(read_corpus(SAMPLE))
    batch, words = gold.batch, np.arange(len(gold.batch))
    _, heads, sizes = PossibleHeads(batch, words >= 0).of(words)
    counted = pairs.count_pairs(gold, frame, Candidates(sizes, heads, np.ones(len(heads))))
    texts, fold = [*batch.words(), "root"], gold.fold[batch.sentence]
    arcs = [(texts[head], texts[word], head > word) for word, head in enumerate(batch.head)]
    for table, left_out in ((counted, fold), (counted.whole(), fold * 0 - 1)):
        column = table.column(frame, words, batch.head)
        for word, arc in enumerate(arcs):
            count = sum(arc == x and f != left_out[word] for x, f in zip(arcs, fold, strict=True))
            band = max((least for least in COUNTS if least <= count), default=0)
            assert column.show(word).startswith(f"{band}+ times" if band else "unseen")


def test_words_that_are_used_alike_share_a_group():
    random = np.random.default_rng(0)
    kinds = [[chr(0x4E00 + 60 * kind + n) for n in range(60)] for kind in range(3)]
    tree = {"heads": [2, 0, 2], "relations": ["nsubj", "root", "obj"]}
    sentences = [
        Sentence([*map(random.choice, kinds)], [""] * 3, ["NOUN", "VERB", "NOUN"], **tree)
        for _ in range(1500)
    ]
    rare = Sentence(["猫", *sentences[0].words[1:]], [""] * 3, sentences[0].pos, **tree)
    _, frame = frame_of([*sentences, *[rare] * 9])
    subjects, verbs, objects = map(set, frame.group.values[:4500].reshape(-1, 3).T)
    assert not (subjects & verbs or subjects & objects or verbs & objects)
    assert len(subjects | verbs | objects) <= 180 // 25
    # Copies of one sentence do not make a word familiar.
    assert frame.group.show(4500) == "none"
