"""CRF++ templates: their files, and their expansion against a token-by-token oracle."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from maxent_tag import DataError
from maxent_tag.classifiers.cells import Cells
from maxent_tag.classifiers.crf_templates import (
    SPELLINGS,
    default_templates,
    parse_template,
    read_templates,
)
from maxent_tag.corpus.text import hash_strings

cell = st.text("ab/_B-1键😀\0", min_size=1, max_size=4)
sentences = st.lists(
    st.lists(st.tuples(cell, cell), min_size=1, max_size=10), min_size=1, max_size=3
)
macro = st.builds("%x[{},{}]".format, st.integers(-8, 8), st.integers(0, 1))
template = st.lists(macro | st.text("0:/x[] 词", max_size=3), max_size=5).map(
    lambda parts: "U" + "".join(parts)
)


def expanded(text, sentence, token):
    def value(match):
        place = token + int(match[1])
        if place < 0:
            return f"_B{place}"
        if place >= len(sentence):
            return f"_B+{place - len(sentence) + 1}"
        return sentence[place][int(match[2])]

    return re.sub(r"%x\[(-?\d+),(\d+)\]", value, text)


def cells_of(sentences):
    rows = [row for sentence in sentences for row in sentence]
    return Cells(list(zip(*rows, strict=True)), np.array(list(map(len, sentences))))


def read(path, inputs=2, warn=pytest.fail):
    return [template.text for template in read_templates(path, inputs, "utf-8", warn)]


@given(sentences, template)
def test_keys_are_the_hashes_of_the_expanded_strings(sentences, text):
    expected = [expanded(text, rows, token) for rows in sentences for token in range(len(rows))]
    cells, template = cells_of(sentences), parse_template(text)
    assert cells.expand(template) == expected
    assert cells.keys(template).tolist() == hash_strings(expected).tolist()


def test_edges_are_counted_from_the_sentence():
    cells = cells_of([[("a",), ("b",)], [("c",)]])
    assert cells.expand(parse_template("U:%x[-2,0]/%x[1,0]")) == [
        "U:_B-2/b",
        "U:_B-1/_B+1",
        "U:_B-2/_B+1",
    ]


@given(
    st.lists(template.map(str.rstrip), min_size=1, max_size=4),
    st.sampled_from(["\n", "\r\n", " \t\n", "\n\n", "\n  # 100% a comment\n"]),
    st.sampled_from(["", "\ufeff"]),
)
def test_templates_survive_any_way_of_saving(tmp_path_factory, texts, end, start):
    path = tmp_path_factory.getbasetemp() / "saved.template"
    path.write_bytes((start + end.join([*texts, "B"])).encode())
    assert read(path) == [*texts, "B"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("U:%x[0, 0]", "'%x[0, 0]' is not a macro. Write %x[row,column]"),
        ("U:%x[+1,0]", "'%x[+1,0]' is not a macro"),
        ("U:%x[0,-1]", "'%x[0,-1]' is not a macro"),
        ("U:%x[0,0", "'%x[0,0' is not a macro"),
        ("U:%lower[0,0]", "'%lower[0,0]' is not a macro"),
        ("B:100%", "'%' is not a macro"),
        ("U:%x[-9,0]", "%x[-9,0] looks too far. Use rows from -8 to 8."),
        ("U:%x[0,2]", "column 2 holds the label. Use columns 0 to 1."),
        ("B:%x[0,3]", "column 3 is not in the corpus. Use columns 0 to 1."),
    ],
)
def test_a_bad_line_gets_its_number_and_cause(write, line, cause):
    with pytest.raises(DataError, match=re.escape(f"t.txt:4: {cause}")):
        read(write("t.txt", f"# words\n\nU:%x[0,0]\n{line}\n"))


def test_other_lines_are_skipped_with_a_warning(write):
    warnings = []
    assert read(write("t.txt", "U:%x[0,0]\nu:%x[1,0]\n B\n"), warn=warnings.append) == ["U:%x[0,0]"]
    assert [line.split(" does not start with U or B")[0] for line in warnings] == [
        "skipping t.txt:2: 'u:%x[1,0]'",
        "skipping t.txt:3: ' B'",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [("# none\n", "t.txt: there are no templates"), ("\n*:%x[0,0]\n", "t.txt:2: .* U or B")],
)
def test_a_file_without_templates_is_refused(write, text, message):
    with pytest.raises(DataError, match=message):
        read(write("t.txt", text))


@pytest.mark.parametrize("inputs", [1, 2, 5])
def test_default_templates_read_every_column_and_make_a_chain(inputs):
    templates = default_templates(inputs)
    assert {macro.column for t in templates for macro in t.macros} == set(range(inputs))
    assert [t.text for t in templates if t.is_step] == ["B"]


@pytest.mark.parametrize(
    ("spelling", "cell", "expected"),
    [
        ("shape", "McDonald's", "XxXxxxx'x"),
        ("shape", "E\u0301te\u0301-123456", "Xxx-dddd"),
        ("kind", "McDonald's", "XxXx'x"),
        ("kind", "Москва三十号", "Xxnc"),
        ("lower", "ÉTÉ", "été"),
        ("prefix2", "Madrid", "ma"),
        ("suffix3", "MADRID", "rid"),
        ("suffix4", "de", "de"),
    ],
)
def test_spellings(spelling, cell, expected):
    assert SPELLINGS[spelling](cell) == expected
