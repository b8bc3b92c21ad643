"""Excel workbooks, as records and as word lists."""

import json
import sys
from datetime import datetime

import openpyxl
import pytest

from maxent_tag import DataError, MaxentTagError
from maxent_tag.corpus import csv_records
from maxent_tag.corpus.records import Fields
from maxent_tag.pretokenizer.word_lists import read_word_list

HEADER = ["id", "review"]


@pytest.fixture
def book(tmp_path):
    def book(**sheets):
        made = openpyxl.Workbook()
        for title, rows in sheets.items():
            sheet = made.create_sheet(title)
            sheet.sheet_state = "hidden" if title == "hidden" else "visible"
            for row in rows:
                sheet.append(row)
            sheet.cell(len(rows) + 5, 9).number_format = "0.00"
        made.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return book


def read(path, field="review"):
    records = csv_records.read(path, "utf-8", Fields(field, "id"))
    return [(record.id, record.text) for record in records if record]


def test_cells_are_read_as_they_are_shown(book):
    rows = [[7.0, '好吃, "便宜"_x000D_\n再来'], [], [datetime(2031, 6, 18)], [True, 0.1 + 0.2]]
    assert read(book(data=[["评论表"], [], HEADER, *rows])) == [
        ("7", '好吃, "便宜"\r\n再来'),
        ("", ""),
        ("2031-06-18", ""),
        ("TRUE", "0.3"),
    ]


def test_each_visible_sheet_with_the_field_is_read(book):
    path = book(
        notes=[["说明"]], a=[HEADER, [1, "好"]], hidden=[HEADER, [2, "差"]], b=[HEADER, [3, "来"]]
    )
    assert read(path) == [("1", "好"), ("3", "来")]
    with pytest.raises(DataError, match=r"book.xlsx\[a\]:1: .*'body'.*'id', 'review'"):
        read(path, "body")


def test_a_workbook_needs_no_option(cli, tiny_model, book):
    path = book(data=[["n", "text"], [1, "tea", None, "a note"]])
    found = json.loads(cli("tag", "-m", tiny_model, path, "-f", "jsonl").stdout)
    assert found["record"] == {"n": "1", "text": "tea", "column 4": "a note"}
    assert "tea\t1" in cli("count", "-m", tiny_model, path.parent).stdout


def test_a_workbook_is_a_word_list(book):
    table = [["备注", "词语", "词性", "词频"], ["甜\n点", "桂花冻", "n", 20], [None, "Model 3"]]
    path = book(a=table, b=[["word", "count"], ["雾松岭", 3], ["Phone 15"]], c=[["说明"]])
    words = ["桂花冻", "Model 3", "雾松岭", "Phone 15"]
    assert read_word_list(path) == (words, [20, 1, 3, 1], ["n", "", "", ""])
    assert read_word_list(book(a=[["雾松岭", 3], ["Phone 15"]])).words == words[2:]


def test_what_cannot_be_opened(book, monkeypatch):
    path = book(data=[HEADER])
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(DataError, match="not a whole Excel workbook"):
        read(path)
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(MaxentTagError, match=r"maxent-tag\[excel\]"):
        read(path)
