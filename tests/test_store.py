import io
import json
import pickle
import subprocess
import sys
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from maxent_tag import ModelError, Tagger, train
from maxent_tag.features.index import KeyIndex
from maxent_tag.model import store

SAMPLE = Path(__file__).parents[1] / "corpora/sample-train.conllu"
TEXT = "门口有一棵树。他改进了学习方法。"


def rewritten(source, target, change):
    """change(name, bytes) gives a member's new bytes, or None to drop it."""
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            if (data := change(name, old.read(name))) is not None:
                new.writestr(name, data)
    return target


def with_header(source, target, edit):
    def change(name, data):
        if name == "header.json":
            edit(header := json.loads(data))
            return json.dumps(header)
        return data

    return rewritten(source, target, change)


def refusal(cli, path):
    result = cli("tag", "-m", path, input=TEXT)
    assert result.exit_code == 1 and not result.stdout
    (line,) = result.stderr.splitlines()
    assert str(path) in line
    return line


def test_a_saved_model_tags_identically(tmp_path):
    trained = train(SAMPLE, tmp_path / "no-suffix", iterations=5, jobs=1)
    loaded = Tagger.load(tmp_path / "no-suffix")
    assert loaded.tag(TEXT).words == trained.tag(TEXT).words
    loaded.save(tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == (tmp_path / "no-suffix").read_bytes()


@pytest.mark.parametrize("share", [0, 0.01, 0.5, 0.999])
def test_a_truncated_model(cli, tiny_model, tmp_path, share):
    data = tiny_model.read_bytes()
    (tmp_path / "cut").write_bytes(data[: int(share * len(data))])
    assert "not a whole maxent-tag model" in refusal(cli, tmp_path / "cut")


@pytest.mark.parametrize("share", [0, 0.1, 0.9])
def test_weights_come_back_however_many_are_zero(tiny_model, tmp_path, share):
    model, random = store.load(tiny_model), np.random.default_rng(0)
    pos, keys = model.layers["pos"], np.arange(20_001, dtype=np.uint32)
    shape = len(keys) + 1, pos.table.weights.shape[1]
    weights = random.integers(-127, 128, shape, np.int8) * (random.random(shape) < share)
    table = replace(pos.table, index=KeyIndex(keys), weights=weights)
    store.save(model.with_layer(replace(pos, table=table)), tmp_path / "model")
    assert (store.load(tmp_path / "model").layers["pos"].table.weights == weights).all()


def test_missing_and_foreign_files(cli, tmp_path):
    assert "cannot read" in refusal(cli, tmp_path / "missing")
    assert "cannot read" in refusal(cli, tmp_path)
    np.savez(tmp_path / "arrays.npz", x=np.ones(3))
    (tmp_path / "pickle").write_bytes(pickle.dumps({"a": 1}))
    for path in (tmp_path / "arrays.npz", tmp_path / "pickle", SAMPLE):
        assert "not a whole maxent-tag model" in refusal(cli, path)


def test_a_newer_model(cli, tiny_model, tmp_path):
    path = with_header(tiny_model, tmp_path / "new", lambda header: header.update(version=99))
    assert "Upgrade" in refusal(cli, path)


@pytest.mark.parametrize("kind", ["missing", "pickled", "short", "huge"])
def test_arrays_are_checked_before_they_are_read(cli, tiny_model, tmp_path, kind):
    stream = io.BytesIO()
    if kind == "huge":
        declared = {"descr": "|i1", "fortran_order": False, "shape": (10**12, 32)}
        np.lib.format.write_array_header_1_0(stream, declared)
    else:
        np.save(stream, np.zeros((3, 32), object if kind == "pickled" else np.int8))
    new = None if kind == "missing" else stream.getvalue()

    def change(name, data):
        return new if name in ("parts/pos/weights.npy", "parts/pos/steps.npy") else data

    assert "parts/pos/" in refusal(cli, rewritten(tiny_model, tmp_path / "bad", change))


def places(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node[:2]):
        yield node, key
        if isinstance(value, dict | list) and key != "training":
            yield from places(value)


@given(st.integers(0, 10_000), st.sampled_from([None, -1, 10**30, "x", "x[9]", [], {}, 1e308]))
def test_any_wrong_header_value_is_refused_or_harmless(tiny_model, tmp_path_factory, place, value):
    def edit(header):
        found = list(places(header))
        node, key = found[place % len(found)]
        node[key] = value

    path = with_header(tiny_model, tmp_path_factory.mktemp("header") / "model", edit)
    try:
        assert "".join(word.text for word in Tagger.load(path).tag(TEXT).words) == TEXT
    except ModelError as error:
        assert str(path) in str(error)


def test_only_the_layers_in_use_are_read(tiny_model, tmp_path):
    path = rewritten(tiny_model, tmp_path / "m", lambda n, data: None if "syntax" in n else data)
    assert Tagger.load(path, layers="words,pos").tag(TEXT).words[0].pos


def test_info_describes_every_table(cli, tiny_model):
    text = cli("info", tiny_model).stdout
    for wanted in (
        "layers: words, pos, names, syntax, role",
        "heads, pass 3",
        "word[-1] & word[0]",
    ):
        assert wanted in text
    assert text.count("algorithm lbfgs") == 8


@pytest.mark.parametrize("byte", b"(' \0b")
def test_one_damaged_byte_in_an_arrays_header(tiny_model, tmp_path, byte):
    def change(name, data):
        place = data.find(b"}")
        return data[:place] + bytes([byte]) + data[place + 1 :] if name.endswith(".npy") else data

    with pytest.raises(ModelError, match="not a whole"):
        Tagger.load(rewritten(tiny_model, tmp_path / "bad", change)).tag(TEXT)


def test_one_damaged_byte_anywhere_is_refused_or_harmless(tiny_model, tmp_path):
    data, expected = tiny_model.read_bytes(), Tagger.load(tiny_model).tag(TEXT).words
    for place in [*range(0, len(data), len(data) // 10), *range(len(data) - 200, len(data), 9)]:
        (tmp_path / "bad").write_bytes(data[:place] + bytes([data[place] ^ 85]) + data[place + 1 :])
        with suppress(ModelError):
            assert Tagger.load(tmp_path / "bad").tag(TEXT).words == expected


def test_a_loaded_model_needs_its_file_no_more(tiny_model, tmp_path):
    (tmp_path / "model").write_bytes(tiny_model.read_bytes())
    tagger = Tagger.load(tmp_path / "model")
    (tmp_path / "model").write_bytes(b"")
    assert tagger.tag(TEXT).words == Tagger.load(tiny_model).tag(TEXT).words


_SHARED = """
import multiprocessing, sys
from multiprocessing.pool import ThreadPool
from maxent_tag import Tagger

def tag(text):
    return repr(tagger.tag(text).words)

sys.setswitchinterval(1e-5)
tagger = Tagger.load(sys.argv[1])
texts = [sys.argv[3][start:] for start in range(8)]
Pool = ThreadPool if sys.argv[2] == "threads" else multiprocessing.get_context("fork").Pool
with Pool(4) as pool:
    found = pool.map(tag, texts, 1)
print(found == list(map(tag, texts)))
"""


@pytest.mark.parametrize("users", ["threads", "forks"])
def test_a_tagger_can_be_shared_before_its_first_use(tiny_model, users):
    command = [sys.executable, "-c", _SHARED, tiny_model, users, TEXT]
    assert subprocess.check_output(command, text=True, timeout=120) == "True\n"


def test_a_model_read_lazily_gives_the_same_answers_and_pickles_whole(tiny_model):
    expected = Tagger.load(tiny_model).tag("我们学习汉语。").words
    lazy = Tagger(store.load(tiny_model, lazily=True))
    assert lazy.cut("我们学习汉语。") == [word.text for word in expected]
    for tagger in (pickle.loads(pickle.dumps(lazy)), lazy):
        assert tagger.tag("我们学习汉语。").words == expected
