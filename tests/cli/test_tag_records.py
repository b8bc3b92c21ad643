"""`tag` on CSV and JSON Lines, and the formats for spreadsheets and search."""

import csv
import io
import json
import re

import pytest

from maxent_tag.output.formats import FORMATS

REVIEWS = {"a 1": "我们学习汉语。\r\n\n 他住在北京。", '"<b>': "", "=3+4": "他喜欢音乐。"}
ROWS = [{"id": id, "review": review} for id, review in REVIEWS.items()]
LINES = "".join(json.dumps(row) + "\n" for row in ROWS)
OPTIONS = "--field", "review", "--id", "id"


def table(rows=ROWS):
    text = io.StringIO()
    csv.writer(text).writerows([("id", "review"), *(row.values() for row in rows)])
    return text.getvalue()


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_takes_records(cli, format):
    options = "tag", *OPTIONS, "-f", format
    result = cli(*options, "-i", "csv", input=table())
    assert (result.exit_code, result.stderr) == (0, "") and "北京" in result.stdout
    assert cli(*options, "-i", "jsonl", input=LINES).stdout == result.stdout
    if format in ("slash", "words", "search", "constituents", "jsonl"):
        assert result.stdout.count("\n") == len(ROWS)
    if format in ("tsv", "names", "triples"):
        assert {row.split("\t")[0] for row in result.stdout.splitlines()} <= {"a 1", "'=3+4"}


def test_jsonl_has_the_record_and_offsets_into_its_field(cli):
    output = cli("tag", *OPTIONS, "-i", "csv", "-f", "jsonl", input=table()).stdout
    objects = list(map(json.loads, output.splitlines()))
    assert [(one["record"], one["text"]) for one in objects] == [(r, r["review"]) for r in ROWS]
    first, text = objects[0], ROWS[0]["review"]
    assert len(first["sentences"]) == 2 and first["names"]
    for span in [*first["sentences"][0], *first["sentences"][1], *first["names"]]:
        assert text[span["start"] : span["end"]] == span["text"]
    subjects = [triple["subject"]["spans"] for triple in first["triples"]]
    assert [text[start:end] for ((start, end),) in subjects] == ["我们", "他"]


def test_ids_name_sentences_and_stay_text(tag):
    assert "# sent_id = a_1-2\n" in tag(table(), *OPTIONS, "-f", "conllu")
    page = tag('id,review\n"""><script>x",好\n', *OPTIONS, "-f", "html")
    assert "<script>x" not in page and "&lt;script&gt;x" in page


def test_sentence_ids_are_distinct(tag, tmp_path):
    def ids(*arguments):
        return re.findall("# sent_id = (.*)", tag(*arguments, "-f", "conllu"))

    saved = "id,review\na b,好\na/b,好\n,好\n3,好\na b,好\n"
    assert ids(saved, *OPTIONS) == ["a_b-1", "a_b#2-1", "3-1", "3#4-1", "a_b#5-1"]
    (path := tmp_path / "a.txt").write_text("好\n", "utf-8")
    assert len(set(ids("", path, path))) == 2


def test_the_lines_of_a_cell_can_be_unwrapped(tag):
    saved = 'text\n"我们学\r\n习汉语。"\n他住在\n北京。\n'
    found = map(json.loads, tag(saved, "-i", "csv", "--unwrap", "-f", "jsonl").splitlines())
    assert [one["text"] for one in found] == ["我们学习汉语。", "他住在", "北京。"]


@pytest.mark.parametrize("format", ["csv", "tsv"])
def test_no_separator_sets_a_formula_free(tag, format):
    output = tag("https://example.com/a;=1+1;b\n", "-f", format)
    assert '"https://example.com/a;' in output
    if format == "csv":
        cells = [cell for row in csv.reader(io.StringIO(output), delimiter=";") for cell in row]
        assert not any(cell.startswith("=") for cell in cells)


def test_records_are_numbered_in_each_file_whose_name_tells_its_kind(tag, tmp_path):
    (path := tmp_path / "a.CSV").write_text('n;Text\n1;"好\n好"\n\n2;来\n', "gbk")
    rows = tag("", path, path, "--encoding", "gbk", "-f", "tsv").splitlines()
    assert [row.split("\t")[0] for row in rows] == [f"{path}:{n}" for n in "112112"]


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["a.csv"], 1, "'id', 'review'. Name one with --field"),
        (["a.csv", "b.txt"], 2, "b.txt looks like text"),
        (["b.txt", "-i", "text", "--id", "id"], 2, "--id is for -i csv"),
    ],
)
def test_what_is_unclear_is_refused(cli, tmp_path, monkeypatch, arguments, code, message):
    monkeypatch.chdir(tmp_path)
    for name in ("a.csv", "b.txt"):
        (tmp_path / name).write_text(table(), "utf-8")
    result = cli("tag", *arguments)
    assert (result.exit_code, result.stdout) == (code, "") and message in result.stderr


def test_csv_is_a_row_a_word_under_a_header(tag):
    output = tag('他说,"好"\n', "-f", "csv", "--layers", "pos")
    assert output.startswith("\ufeffline,start,end,word,pos\n")
    rows = list(csv.DictReader(io.StringIO(output[1:])))
    assert "".join(row["word"] for row in rows) == '他说,"好"'


@pytest.mark.parametrize("kind", ["csv", "jsonl"])
def test_a_record_is_answered_as_soon_as_it_is_whole(start, kind):
    process = start("-i", kind, "-f", "words")
    process.say('id,text\n1,"a\nb"\n' if kind == "csv" else '{"text": "a\\nb"}\n')
    assert process.hear() == "a b\n"


def test_jobs_and_a_cluster_give_the_same_output(tag, cluster):
    many = table([{"id": f"n{n}", "review": f"订单A{n}\n已经发出。"} for n in range(6000)])
    options = *OPTIONS, "-f", "jsonl", "--layers", "words"
    alone = tag(many, *options, "--jobs", 1)
    assert alone.count("\n") == 6000
    assert tag(many, *options, "--jobs", 2) == alone
    assert tag(many, *options, "--scheduler", cluster.address) == alone
