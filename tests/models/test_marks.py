"""The teacher of constituents, without torch, and its packed marks."""

import marking
import numpy as np
import pytest
from phrase_edges import usual_cuts, with_cuts
from phrasing import part_objects
from teacher.marks import LABELS, LEVELS, best_labels, labels_of, marked_line

from maxent_tag.corpus.marked import read
from maxent_tag.corpus.sentence import WITHIN, Sentence

LINE = "他/主 表示/谓 ， { 公司/主 想/谓 { 扩大/谓 产能/宾 }宾 }宾 。"
TEXT = "他表示， 公司想扩大产能。"


def test_sure_scores_give_their_marks_back():
    scores = np.where(labels_of(LINE)[..., None] == np.arange(LABELS), 0.0, -9.0)
    assert marked_line(TEXT, best_labels(scores)) == LINE


@pytest.mark.parametrize("seed", range(20))
def test_any_scores_give_a_line_that_can_be_read(seed):
    scores = np.random.default_rng(seed).normal(size=(12, LEVELS, LABELS))
    labels = best_labels(scores)
    line = marked_line(TEXT, labels)
    assert "".join(read(line)[0]) == TEXT.replace(" ", "")
    assert np.array_equal(labels_of(line), labels)


def test_marks_are_packed_without_their_text(tmp_path):
    (tmp_path / "0.tsv").write_text(f"news\t0.75\t{TEXT}\t{LINE}\n", "utf-8")
    assert marking.pack(tmp_path, tmp_path / "packed") == 1
    assert marking.teachers_marks(["别的", TEXT, TEXT], tmp_path / "packed") == {1: (LINE, 0.75)}
    with np.load(tmp_path / "packed") as arrays:
        assert {array.dtype.kind for array in arrays.values()} == {"u"}


def test_a_word_across_an_edge_goes_to_the_predicate():
    assert marking.snapped("他/主 还/状 是/谓 老师/宾", ["他", "还是", "老", "师"])[0] == [
        *("subject", "predicate", "object", "within")
    ]
    assert marking.snapped("想/谓 { 他/主 来/谓 }宾", ["想他", "来"]) is None


def test_a_word_is_cut_only_where_the_marks_nearly_always_cut_it():
    sentence = Sentence(["只见", "还是", "他"], ["", " ", ""], pos=["VERB", "VERB", "PRON"])
    marks = ["只/状 见/谓 还/状 是/谓 他/宾"] * 2 + ["只/状 见/谓 还是/谓 他/宾"]
    cut = with_cuts(sentence, usual_cuts([sentence] * 3, dict(enumerate(marks))))
    assert (cut.words, cut.pos) == (["只", "见", "还是", "他"], ["ADV", "VERB", "VERB", "PRON"])
    assert cut.text() == sentence.text()


def test_a_verb_and_its_object_are_two_phrases_where_they_are_two_words():
    labels = ["predicate", WITHIN, "predicate", WITHIN, "predicate", WITHIN]
    words, tags = (
        ["看", "书", "看", "见", "查", "字典"],
        ["VERB", "NOUN", "VERB", "VERB", "VERB", "NOUN"],
    )
    part_objects(labels, words, tags)
    assert labels == ["predicate", "object", "predicate", WITHIN, "predicate", WITHIN]
