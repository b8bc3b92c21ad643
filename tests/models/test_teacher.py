"""The parts of the teacher that need no torch."""

import gzip
import random
from itertools import pairwise, product

import numpy as np
import pytest
from click import ClickException
from teacher.decoding import NAME_LABELS, best_heads, best_names, cut
from teacher.reading import read_names, read_sentences, read_treebank


def test_a_space_always_ends_a_word():
    begins = [False, False, False, True, False]
    assert cut("ab c北京", begins) == (["ab", "c", "北京"], [True, False, False])


@pytest.mark.parametrize("seed", range(10))
def test_names_match_enumeration(seed):
    words = ["北京", "大", "学生们"]
    scores = np.random.default_rng(seed).normal(-3, 2, (6, len(NAME_LABELS)))

    def total(path):
        spelt = []
        for word, label in zip(words, path, strict=True):
            spelt += [label] + [label.replace("B-", "I-")] * (len(word) - 1)
        return sum(scores[i, NAME_LABELS.index(label)] for i, label in enumerate(spelt))

    allowed = [
        path
        for path in product(NAME_LABELS, repeat=3)
        if all(b[0] != "I" or a[2:] == b[2:] for a, b in pairwise(["O", *path]))
    ]
    assert best_names(scores, words) == list(max(allowed, key=total))


def test_a_tree_has_one_root_and_ignores_padding():
    arcs = np.zeros((2, 4, 4), np.float32)
    arcs[0, [1, 2, 3, 3], [2, 0, 0, 2]] = 1, 0.9, 0.6, 0.4
    arcs[1, [1, 2, 3], [0, 1, 0]] = 0.5, 0.5, 1
    heads = best_heads(arcs, np.array([3, 2]))
    assert heads[0, 1:].tolist() == [2, 0, 2]
    assert heads[1, 1:3].tolist() == [0, 1]


def test_sentences_read_alike_however_they_are_saved(tmp_path):
    path = tmp_path / "sentences.tsv.gz"
    path.write_bytes(gzip.compress("\ufeffnews\ta\t你好\r\n\r\nlaw\tb\t再 见\r\n".encode()))
    assert read_sentences(path) == [("news", "a", "你好"), ("law", "b", "再 见")]


@pytest.mark.parametrize("line", ["你好", "news\ta\t", "news\ta\t" + "长" * 511], ids=len)
def test_a_bad_line_is_named(tmp_path, line):
    path = tmp_path / "sentences.tsv"
    path.write_text(f"news\ta\t你好\n{line}\n", "utf-8")
    with pytest.raises(ClickException, match=r"sentences\.tsv:2: "):
        read_sentences(path)


def test_only_the_first_character_of_a_name_begins_it(tmp_path):
    path = tmp_path / "train.conllu"
    rows = ["1 去 _ VERB VV _ 0 root _ _", "2 北京 _ PROPN NNP _ 1 obj _ SpaceAfter=No|NE=B-LOC"]
    path.write_text("\n".join(rows).replace(" ", "\t"), "utf-8")
    (example,) = read_treebank(path)
    assert (example.text, example.names) == ("去 北京", ["O", "B-LOC", "I-LOC"])


def test_clauses_are_paired_into_sentences(tmp_path):
    path = tmp_path / "names.txt"
    path.write_text("京 B-LOC\n\n沪\tB-LOC\n\n京 B-LOC\n", "utf-8")
    (example,) = read_names(path, random.Random(0))
    assert example.text in ("京，沪。", "沪，京。")
    assert example.names == ["B-LOC", "O", "B-LOC", "O"]
