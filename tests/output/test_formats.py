import csv
import gc
import json
from dataclasses import replace

import numpy as np
import pytest

from maxent_tag.corpus import interleaving
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.output.formats import FORMATS
from maxent_tag.output.style import Style
from maxent_tag.output.terminal import aligned, display_width


def analysed(words=("我们", "学习", "Rust", "。")):
    sentence = Sentence(
        list(words),
        ["", " ", "", ""],
        pos=["PRON", "VERB", "PROPN", "PUNCT"],
        heads=[2, 0, 2, 2],
        relations=["nsubj", "root", "obj", "punct"],
        roles=["subject", "predicate", "object", "none"],
    )
    batch, sure = Batch.from_sentences([sentence] * 2), np.tile([1, 0.5, 0.25, 0.875], 2)
    return replace(
        batch, pos=replace(batch.pos, confidence=sure), role=replace(batch.role, confidence=sure)
    )


def written(format, batch=None, **style):
    return "".join(FORMATS[format].write(batch or analysed(), 7, Style(**style)))


@pytest.mark.parametrize(
    ("format", "line"),
    [
        ("slash", "我们/PRON/subject 学习/VERB/predicate Rust/PROPN/object 。/PUNCT/none"),
        ("words", "我们 学习 Rust 。"),
        ("tsv", "8\t5\t9\tRust\tPROPN\tobject"),
        ("constituents", "我们/subject 学习/predicate Rust/object 。/none"),
        ("triples", "8\t我们\t学习\tRust\tstated"),
        ("table", "  3  Rust          PROPN     object        2  obj"),
    ],
)
def test_line(format, line):
    assert line in written(format).splitlines()


@pytest.mark.parametrize("format", ["slash", "tsv", "jsonl", "table", "constituents"])
def test_chinese_labels(format):
    output = written(format, chinese=True)
    assert "主语" in output and "PRON" not in output


@pytest.mark.parametrize("format", ["tsv", "jsonl", "table", "html"])
def test_writing_in_pieces_changes_nothing(format, monkeypatch):
    whole = written(format)
    monkeypatch.setattr(interleaving, "_WORDS_AT_ONCE", 3)
    assert written(format) == whole


@pytest.mark.parametrize("format", ["slash", "conllu", "jsonl", "constituents", "triples", "html"])
def test_a_writer_leaves_no_cycles_to_hold_its_batch(format):
    written(format)  # imports make some
    gc.collect()
    written(format)
    assert gc.collect() == 0


def test_jsonl_has_the_keys_of_the_layers_asked_for():
    def first_word(batch):
        return json.loads(written("jsonl", batch).splitlines()[1])["sentences"][0][1]

    span = {"text": "学习", "start": 2, "end": 4}
    tags = {"pos": "VERB", "role": "predicate", "confidence": {"pos": 0.5, "role": 0.5}}
    assert first_word(analysed()) == span | tags | {"head": 0, "relation": "root"}
    assert first_word(analysed().bare()) == span


@pytest.mark.parametrize(
    ("text", "width"),
    [("汉a", 3), ("Ａ", 2), ("ｱ", 1), ("e\u0301", 1), ("👩‍👩‍👦", 2), ("🇨🇳", 2), ("1️⃣", 2)],
)
def test_display_width(text, width):
    assert display_width(text) == width


def test_a_table_lines_up_and_passes_no_control_characters():
    rows = written("table", analysed(["中华人民共和国万岁", "\x1b", "👋🏽", "."])).splitlines()
    tags = ["PRON", "VERB", "PROPN", "PUNCT"]
    starts = {display_width(row[: row.index(tag)]) for row, tag in zip(rows, tags, strict=False)}
    assert len(starts) == 1 and rows[1].split()[1] == r"\x1b"


def test_a_table_of_figures_passes_no_control_characters_either():
    assert aligned(["word", "n"], [["汉\x1b", 12]]) == "word     n\n汉\\x1b  12\n"


def test_each_role_has_a_colour_of_its_own():
    rows = written("table", colour=True).splitlines()[:4]
    assert len({row.split()[0] for row in rows}) == 4
    assert all(row.endswith("\x1b[0m") for row in rows)


@pytest.mark.parametrize(("format", "count"), [("tsv", 8), ("triples", 2)])
def test_quotes_and_formulas_stay_text(format, count):
    lines = written(format, analysed(['"', "学习", "=SUM(A1)", "。"])).splitlines()
    rows = list(csv.reader(lines, delimiter="\t"))
    assert len(rows) == count and {'"', "'=SUM(A1)"} <= {cell for row in rows for cell in row}


@pytest.mark.parametrize("format", ["tsv", "triples", "constituents", "jsonl", "table", "html"])
@pytest.mark.parametrize("control", "\x00\x1b\x7f\x9b\u202e")
def test_control_characters_are_spelt_out(format, control):
    batch = analysed(["我们", "学习", f"a{control}", "。"])
    assert control not in written(format, batch)
    assert control in json.loads(written("jsonl", batch).splitlines()[0])["text"]


@pytest.mark.parametrize(
    ("auxiliary", "space", "predicate"), [("do", " ", "do think"), ("不", "", "不think")]
)
def test_phrases_keep_their_spaces(auxiliary, space, predicate):
    sentence = Sentence(
        ["The", "cats", auxiliary, "think"],
        [" ", " ", space, ""],
        pos=["DET", "NOUN", "AUX", "VERB"],
        heads=[2, 4, 4, 0],
        relations=["det", "nsubj", "aux", "root"],
        roles=["attribute", "subject", "adverbial", "predicate"],
    )
    batch = Batch.from_sentences([sentence])
    assert written("triples", batch) == f"7\tThe cats\t{predicate}\t\tstated\n"
    assert written("constituents", batch).startswith("The_cats/subject ")
