"""A layer that the package has never heard of works everywhere, once it is in the registry."""

import json

import pytest
from toy_layer import SIZES, SizeLayer

from maxent_tag.layers.registry import LAYERS
from maxent_tag.model import store

LINE = "我们在图书馆学习汉语，他也是学生，"


@pytest.fixture
def toy_model(tiny_model, tmp_path, monkeypatch):
    monkeypatch.setitem(LAYERS, SizeLayer.name, SizeLayer)
    store.save(store.load(tiny_model).with_layer(SizeLayer(least=2)), tmp_path / "toy.model")
    return tmp_path / "toy.model"


def words_of(output):
    lines = map(json.loads, output.splitlines())
    return [word for line in lines for sentence in line["sentences"] for word in sentence]


def all_sizes_are_right(words):
    return words and all(word["size"] == SIZES[len(word["text"]) >= 2] for word in words)


def test_it_is_stored_listed_and_explained(cli, toy_model):
    assert store.load(toy_model).layers["size"] == SizeLayer(2)
    listing = cli("info", toy_model).stdout
    assert "role, size" in listing and "labels (2): short long" in listing
    assert "size" in cli("explain", "-m", toy_model, LINE).stdout


def test_its_answers_survive_a_line_that_is_cut_in_pieces(cli, toy_model, monkeypatch):
    monkeypatch.setattr("maxent_tag.model.pieces._WORDS_AT_ONCE", 200)
    arguments = "tag", "-m", toy_model, "-f", "jsonl", "--jobs", 1
    words = words_of(cli(*arguments, input=LINE * 60).stdout)
    assert len(words) > 400 and all_sizes_are_right(words)


def test_its_answers_come_back_from_a_worker_process(toy_model):
    from maxent_tag.output.style import Style
    from maxent_tag.parallel.processes import Processes
    from maxent_tag.tagging.pipeline import Pipeline
    from maxent_tag.tagging.sources import Source, Task
    from maxent_tag.tagging.streaming import TextJob

    job = TextJob(Pipeline(store.load(toy_model)), Source(), "jsonl", Style())
    with Processes(job, 2) as workers:
        output = b"".join(workers.submit(Task([LINE], 1, 1, len(LINE)))())
    assert all_sizes_are_right(words_of(output))


def test_jobs_change_nothing(cli, toy_model):
    arguments, text = ("tag", "-m", toy_model, "-f", "jsonl", "--jobs"), f"{LINE}\n" * 50
    assert cli(*arguments, 2, input=text).stdout == cli(*arguments, 1, input=text).stdout
