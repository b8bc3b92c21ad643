"""Models of a large corpus, whose gates settle the plain cases. Here the sample counts as large."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from maxent_tag import ModelError, Tagger, train
from maxent_tag.core.softmax import softmax
from maxent_tag.features.words import WordFrame
from maxent_tag.layers.table import Gate
from maxent_tag.model import store
from maxent_tag.tagging.explanation import explain
from maxent_tag.tagging.pipeline import Pipeline

SAMPLE = Path(__file__).parents[2] / "corpora/sample-train.conllu"
LINES = [line[9:] for line in SAMPLE.read_text("utf-8").splitlines() if line.startswith("# text")]


@pytest.fixture(scope="module")
def gated(tmp_path_factory):
    path = tmp_path_factory.mktemp("gated") / "model"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("maxent_tag.learning.settings._LARGE", 1)
        train([SAMPLE] * 12, path, algorithm="adagrad", jobs=2)
    return path


def word_rows(model):
    batch = Pipeline(model, ["words"], "ud").text(LINES)
    return WordFrame(batch, model.folding(batch.text), model.lexicon).rows()


def test_a_row_has_the_gates_sums_if_one_label_leads_and_else_the_tables(gated):
    model = store.load(gated)
    table, rows = model.layers["pos"].table, word_rows(model)
    quick, full, (scores, settled) = (
        table.gate.table.sums(rows),
        table.sums(rows),
        table.screened(rows),
    )
    assert 0.1 < settled.mean() < 0.95
    for row in range(len(rows)):
        second, best = sorted(quick[row])[-2:]
        assert settled[row] == (best - second >= table.gate.lead)
        assert (scores[row] == (quick if settled[row] else full)[row]).all()


def test_a_sentence_alone_gets_the_answers_that_it_gets_in_a_batch(gated):
    tagger = Tagger.load(gated)
    for line, together in zip(LINES, tagger.tag_many(LINES * 3), strict=False):
        alone = tagger.tag(line)
        assert (alone.words, [name.text for name in alone.names]) == (
            together.words,
            [name.text for name in together.names],
        )


def test_explain_shows_the_sums_that_were_used(gated):
    model, line = store.load(gated), "".join(LINES[:6])
    scores = model.layers["pos"].table.scores(word_rows(model))
    for row, word in enumerate(explain(Pipeline(model, scheme="ud"), line)):
        assert word.decisions["pos"].weights.sum(axis=0) == pytest.approx(scores[row], abs=1e-4)
        for _, place in word.atoms:
            assert softmax(place.weights.sum(axis=0)[None])[0][0, place.chosen] > 0.2


def test_a_gate_does_not_overrule_a_space_or_the_dictionary(gated):
    assert Tagger.load(gated, scheme="ud").cut("我们") == ["我们"]
    assert Tagger.load(gated, scheme="ud").cut("我 们") == ["我", "们"]
    assert "们学" in Tagger.load(gated, scheme="ud", words=["们学"]).cut("我们学习汉语。")


def test_a_correction_gets_past_the_gate(gated, tmp_path):
    model = store.load(gated)
    before = Tagger.load(gated, scheme="ud").tag(LINES[0]).words
    place = int(model.layers["pos"].table.screened(word_rows(model))[1].argmax())
    tags = ["ADJ" if n == place else word.pos for n, word in enumerate(before)]
    assert tags[place] != before[place].pos
    items = [f"{word.text}/{tag}" for word, tag in zip(before, tags, strict=True)]
    (tmp_path / "fix.txt").write_text(" ".join(items), "utf-8")
    train(tmp_path / "fix.txt", tmp_path / "model", init=gated, scheme="ud", jobs=1)
    after = Tagger.load(tmp_path / "model", scheme="ud").tag(LINES[0]).words
    assert [word.pos for word in after] == tags
    assert store.load(tmp_path / "model").layers["pos"].table.gate


def test_info_lists_the_gates(cli, gated):
    listing = cli("info", gated).stdout
    assert all(f"{name}, gate" in listing for name in ("words", "pos", "names", "relations"))


@pytest.mark.parametrize("lead", [0.0, np.inf, np.nan])
def test_a_gate_with_no_sound_lead_is_refused(gated, tmp_path, lead):
    model = store.load(gated)
    pos = model.layers["pos"]
    table = replace(pos.table, gate=Gate(pos.table.gate.table, lead))
    store.save(model.with_layer(replace(pos, table=table)), tmp_path / "model")
    with pytest.raises(ModelError, match="gate is wrong"):
        store.load(tmp_path / "model").layers["pos"]
