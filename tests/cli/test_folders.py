"""A folder stands for its files, and rows say which file they are from."""

import gzip
import json
from pathlib import Path

import pytest

import maxent_tag
from maxent_tag.corpus.files import GROUP_CHARACTERS
from maxent_tag.tagging.sources import Source, input_files

A, B, C = (str(Path("docs", name)) for name in ("a.txt", "b/一.TXT.gz", "c.md"))


@pytest.fixture(autouse=True)
def docs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("docs/b", "docs/.git", "tables"):
        Path(folder).mkdir(parents=True)
    Path(A).write_text("tea\n\nmilk tea", "utf-8")
    Path(B).write_bytes(gzip.compress(b"tea\n"))
    Path(C).write_text("milk\n", "utf-8-sig")
    Path("docs/empty.txt").touch()
    for name in ("docs/.git/x.txt", "docs/~$a.txt", "docs/cover.png"):
        Path(name).write_bytes(b"\xff")
    for name in "xy":
        Path(f"tables/{name}.csv").write_text(f"id,review\n{name}1,tea\n", "utf-8")


def first_cells(output):
    return [row.split("\t")[0] for row in output.splitlines()]


def objects(output):
    return [json.loads(line) for line in output.splitlines()]


def test_tag_reads_the_text_files_in_order(tag):
    assert tag("", "docs", "-f", "words") == "tea\n\nmilk tea\ntea\nmilk\n"
    labels = [f"{A}:1", f"{A}:3", f"{A}:3", f"{B}:1", f"{C}:1"]
    assert first_cells(tag("", "docs", "-f", "tsv")) == labels
    assert first_cells(tag("", A, B, C, "-f", "tsv", "--jobs", 2)) == labels
    assert [one["file"] for one in objects(tag("", "docs", "-f", "jsonl"))] == [A, A, A, B, C]


def test_one_file_is_named_only_if_it_came_from_a_folder(tag):
    assert first_cells(tag("", B, "-f", "tsv")) == ["1"]
    assert first_cells(tag("", "docs/b", "-f", "tsv")) == [f"{B}:1"]


def test_an_id_stands_alone(tag):
    options = "tables", "--field", "review", "--id", "id", "-f"
    assert first_cells(tag("", *options, "tsv")) == ["x1", "y1"]
    assert objects(tag("", *options, "jsonl"))[1]["file"] == str(Path("tables/y.csv"))


def test_the_commands_that_study_a_corpus(cli):
    found = objects(cli("find", "milk", "docs", "--json").stdout)
    assert [(row["file"], row["line"]) for row in found] == [(A, 3), (C, 1)]
    assert maxent_tag.find("milk", Path("docs")) == found
    assert first_cells(cli("find", "milk", "docs").stdout) == ["line", f"{A}:3", f"{C}:1"]
    assert [row["line"] for row in maxent_tag.keywords(Path("docs"))] == [1, 2, 3, 1, 1]
    assert maxent_tag.count(Path("docs"))[0]["count"] == 3
    result = cli("count", "tables", "--field", "review", "--against", "docs", "--json")
    assert objects(result.stdout)[0]["item"] == "tea"


def test_documents_that_are_left_out_are_told_of(cli, tiny_model):
    Path("docs/report.docx").touch()
    result = cli("tag", "-m", tiny_model, "docs")
    assert result.exit_code == 0 and "report.docx" in result.stderr


def test_a_folder_with_nothing_to_read_or_that_holds_the_output(cli, tiny_model):
    assert "no file named .conll" in cli("tag", "-m", tiny_model, "docs", "-i", "conllu").stderr
    assert "same file" in cli("tag", "-m", tiny_model, "docs", "-o", C).stderr


def test_the_files_before_a_bad_one_get_their_output(cli, tiny_model):
    Path(C).write_bytes(b"\xff")
    result = cli("tag", "-m", tiny_model, "docs", "-f", "words")
    assert result.stdout.count("\n") == 4 and f"{C}:1:" in result.stderr


def test_small_files_share_tasks_of_bounded_size():
    for number in range(30):
        Path(f"docs/b/{number}.txt").write_text("好" * (GROUP_CHARACTERS // 11), "utf-8")
    tasks = list(Source().tasks(input_files(["docs"])))
    assert len(tasks) == 3 and all(len(task.files()) == len(task.content) for task in tasks)
