"""CSV and JSON Lines as people save them."""

import csv
import io
import json

import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from maxent_tag import DataError
from maxent_tag.corpus import csv_records, json_records
from maxent_tag.corpus.files import GivenText
from maxent_tag.corpus.records import Fields

FIELDS = Fields("review", "id", whole=True)
CLEAN = [("7", "好吃, 便宜\n再来"), ("8", "")]
CELL = st.text('好a ,;\t|"\r\n\\\u2028\x00', max_size=8)


def read(reader, text, fields=FIELDS):
    return list(filter(None, reader.read(GivenText(text), "utf-8", fields)))


@given(
    st.lists(st.tuples(CELL, CELL), max_size=4),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_cells_come_back_exactly(cells, separator, quoting):
    rows = [{"review": a, "id": str(n), "note": b} for n, (a, b) in enumerate(cells)]
    # With tabs, a cell with both a line break and a tab can look like two rows with no quoting.
    assume(separator != "\t" or not any("\t" in c and {*c} & {*"\r\n"} for r in cells for c in r))
    table = io.StringIO()
    writer = csv.DictWriter(table, ["review", "id", "note"], delimiter=separator, quoting=quoting)
    writer.writeheader()
    writer.writerows(rows)
    lines = "\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    for found in (read(csv_records, table.getvalue()), read(json_records, lines)):
        expected = [(row["review"], row["id"], row) for row in rows]
        assert [(one.text, one.id, json.loads(one.json)) for one in found] == expected


@pytest.mark.parametrize(
    "text",
    [
        'id,review\r7,"好吃, 便宜\n再来"\r8,',
        'sep=;\nid;review\n7;"好吃, 便宜\n再来"\n8;\n',
        '评论表,,\n导出,2031-01-01\n\n ID ,Ｒeview,\n\n7,"好吃, 便宜\n再来",\n \n8,,\n',
        'Review\n\nid\treview\n7\t"好吃, 便宜\n再来"\n8\t\n',
        '评论表,张三\nid,review\n7,"好吃, 便宜\n再来"\n8,\n',
        '"评论\n表",导出,2031-01-01\nid,review,stars\n7,"好吃, 便宜\n再来",5\n8,,\n',
        '"1\n2\n3\n4\n5\n6\nreview,id\n",id,"re\nview"\n,7,"好吃, 便宜\n再来"\n,8,\n',
        'id, review\n7, "好吃, 便宜\n再来"\n8, \n',
        'id,review,"stars\n(1-5)"\n7,"好吃, 便宜\n再来",5\n8,\n',
        'id,review\n7,"好吃, 便宜\n再来"\n\ufeffid,review\n8,\n',
    ],
)
def test_tables_as_they_are_saved(text):
    assert [(record.id, record.text) for record in read(csv_records, text)] == CLEAN


def test_a_table_of_one_column_keeps_its_commas_and_empty_cells():
    found = read(csv_records, '标题\nText\n好吃,便宜\n""\n\n"a\nb"\nText\n', Fields())
    assert [record.text for record in found] == ["好吃,便宜", "", "a\nb", "Text"]


@pytest.mark.parametrize("index", [True, False])
@pytest.mark.parametrize("separator", ",\t")
def test_a_pandas_series(index, separator):
    texts = ["好吃", "0", "", "便宜\n再来"]
    saved = pd.Series(texts).to_csv(index=index, sep=separator)
    assert [record.text for record in read(csv_records, saved, Fields("0"))] == texts


def test_records_are_numbered_as_pandas_numbers_them():
    saved = "id,x,review\n1,,好\n,,\n\n \n,\n4,,差\n"
    expected = pd.read_csv(io.StringIO(saved), keep_default_na=False)["review"].fillna("")
    assert [record.text for record in read(csv_records, saved + ",,\n")] == list(expected)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "texts", [['"好吃', "便宜", '再来"'], ['"好"吃', '"便宜'], ['"好', '"差', "来"], ['5"', '6"']]
)
def test_quotes_are_text_in_a_tsv_with_no_quoting(texts, order):
    rows = [("id", "review"), *((str(n), text) for n, text in enumerate(texts))]
    saved = "".join("\t".join(row[::order]) + "\n" for row in rows)
    assert [record.text for record in read(csv_records, saved)] == texts


def test_columns_with_no_name_or_the_same_name_are_kept():
    (record,) = read(csv_records, ",id,review,x,x,\n0,1,好,a,b,\n")
    assert list(json.loads(record.json).values()) == ["0", "1", "好", "a", "b"]


def test_json_values_stay_as_they_are_written():
    text = (
        '{"ID": 12345678901234567890, "review": 1.10}\r\n\n{"id": null, "review": NaN, "x": "NaN"}'
    )
    first, second = read(json_records, text)
    assert first == ("1.10", "12345678901234567890", text.split("\r")[0])
    assert second == ("", "", '{"id": null, "review": null, "x": "NaN"}')
    (escaped,) = read(json_records, r'{"text": "\u597d", "x": "\ud83d"}', Fields(whole=True))
    assert escaped.json == r'{"text": "好", "x": "\ud83d"}'
    assert read(json_records, '{"a": {"b": "好"}}', Fields("a.b"))[0].text == "好"


@pytest.mark.parametrize(
    ("reader", "text", "message"),
    [
        (
            csv_records,
            "表, 一\nid;body;x\n1;a, b, c, d;2\n",
            r":2: .*'review'.*'id', 'body', 'x'\.",
        ),
        (csv_records, "id,kind,body\n1,review,好\n", ":1: .*'id', 'kind', 'body'"),
        (csv_records, "id,kind,body\na,review,好\nb,review,差\n", ":1: .*'id', 'kind', 'body'"),
        (csv_records, "no,review\n", ":1: .*'id' for --id.*'no', 'review'"),
        (csv_records, "id,review,review\n", ":1: several"),
        (csv_records, 'id,review\n1,"a\nb"\n2,"c\n3,d\n', ":4: .*never closed"),
        (csv_records, 'id,review\n1,"好"吃\n', ":2: .*after its closing quote"),
        (csv_records, "id,review\n1,好,吃\n", ":2: .*2 cells, and this row has 3"),
        (csv_records, "id,review\n1,好\n吃\n", ":3: .*this row has 1"),
        (csv_records, '{"id": 1}\n', ":1: .*-i jsonl"),
        (csv_records, "\n" * 60 + "id,review\n", "no header"),
        (json_records, '{"id": 1, "body": ""}', ":1: .*'id', 'body'"),
        (json_records, '{"id": 1, "review": ""}\n\n{"id": 2,', ":3: this is not JSON"),
        (json_records, '[{"id": 1}]', ":1: .*not a JSON object"),
        (json_records, '{"id": 1, "review": ["好"]}', ":1: .*a list"),
    ],
)
def test_a_fault_names_its_line(reader, text, message):
    with pytest.raises(DataError, match=message):
        read(reader, text)


def test_a_record_has_a_limit(monkeypatch):
    assert len(read(csv_records, "id,review\n1," + "好" * 200_000)[0].text) == 200_000
    monkeypatch.setattr(csv_records, "RECORD_LIMIT", 100)
    with pytest.raises(DataError, match=":2: the record is over 100 characters"):
        read(csv_records, 'id,review\n1,"' + "好\n" * 100)
