import csv
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from maxent_tag.corpus.batch import Labels
from maxent_tag.corpus.printable import printable
from maxent_tag.corpus.rows import CSV, TSV

cells = st.text("好a1 \"',;=+-@＝\t\n\r\x00\x1b\x85\u2028", max_size=5)


@given(st.lists(st.tuples(cells, cells), min_size=1), st.sampled_from([TSV, CSV]))
def test_a_row_is_a_line_and_reads_back(rows, dialect):
    words, tags = zip(*rows, strict=True)
    text = dialect.rows(np.arange(len(rows)), words, Labels.from_strings(tags))
    assert text.splitlines() == [dialect.row((str(n), *row)) for n, row in enumerate(rows)]
    read = csv.reader(io.StringIO(text, newline=""), delimiter=dialect.separator, strict=True)
    for (_, *found), row in zip(read, rows, strict=True):
        for cell, original in zip(found, map(printable, row), strict=True):
            assert cell.replace("'", "") == original.replace("'", "")
            assert cell in (original, "'" + original) or (dialect is CSV and ";" in original)
    if dialect is TSV:
        assert {line.count("\t") for line in text.splitlines()} == {2}


@pytest.mark.parametrize("text", ["=SUM(A1)", "+A1", "-1+2", "@张三", " =1", "＝1", "'=1"])
def test_a_formula_becomes_text(text):
    assert TSV.rows(["好", text]) == f"好\n'{text}\n"


@pytest.mark.parametrize("text", ["-", "=", "@", "-5", "+1", "-3.5%", "a=b", "'s", "1,200", "\\"])
def test_what_is_no_formula_stays(text):
    assert TSV.rows([text]) == f"{text}\n"


def test_no_rows():
    assert TSV.rows(np.arange(0), []) == ""


def test_csv_begins_with_the_mark_that_spreadsheets_need():
    assert CSV.header("word", "a,b") == '\ufeffword,"a,b"\n'
