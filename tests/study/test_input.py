import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maxent_tag import count
from maxent_tag.corpus import conllu_reader
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.rows import TSV
from maxent_tag.study.kinds import kind_of
from maxent_tag.study.reader import peeked
from maxent_tag.study.saved import conllu, tsv
from maxent_tag.study.saved.cells import Cells

NEWS = Path(__file__).parents[2] / "corpora/sample-news.txt"
ROWS = "A7\t2\t3\t猫\tNOUN\tsubject\nA7\t9\t10\t跑\tVERB\tpredicate\n007\t0\t1\t猫\tX\tnone\n"


@pytest.mark.parametrize("format", ["slash", "tsv", "conllu", "jsonl"])
def test_the_output_of_tag_counts_as_its_input_does(cli, rows, format):
    tagged = cli("tag", NEWS, "-f", format, "--scheme", "school").stdout
    for options in ([], ["--pos", "VERB"]):
        assert rows("count", *options, input=tagged) == rows("count", *options, NEWS)
    found = rows("find", "*/*/object", *["-i", format] * (format != "jsonl"), input=tagged)
    assert found == rows("find", "*/*/object", NEWS)


def test_other_marks_and_blank_lines(rows):
    found = rows("keywords", input="\n我们_PN 爱_VV 珊瑚_NN\n\n")
    assert [(row["line"], len(row["keywords"])) for row in found] == [(1, 0), (2, 1), (3, 0)]


def test_what_the_input_lacks_comes_from_the_model(rows):
    found = rows("count", "--near", "喝/v", input="我/r 喝/v 咖啡/n 。/w\n")
    assert [(row["relation"], row["item"]) for row in found] == [
        ("object", "咖啡"),
        ("subject", "我"),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "男/女 不限",
        "时速 80km/h",
        "and/or",
        "1\t好\t5\t很好",
        "# text = 你好",
        "3/4 5/6",
        "a_b c_d",
    ],
)
def test_running_text_is_not_taken_for_tags(line):
    assert kind_of([line]) in ("text", "words")


@pytest.mark.parametrize(
    "saved",
    [
        ROWS,
        "\ufeff" + ROWS.replace("\n", "\t\r\n\t\t\r\n"),
        "My words\n\nLine\tStart\tEnd\tWord\tPOS\tRole\n" + ROWS,
    ],
)
def test_tsv_keeps_its_ids_and_offsets(rows, saved):
    found = rows("find", "猫", input=saved)
    assert [(row["line"], row["start"], row["right"]) for row in found] == [
        ("A7", 2, " 跑"),
        ("007", 0, ""),
    ]


@given(st.lists(st.text("a猫'\"=+1\\x\x1b", min_size=1, max_size=4), min_size=1), st.integers(1, 4))
def test_tsv_gives_back_the_words_in_whole_texts(words, at_once):
    words = [word for word in words if not ("\\" in word and "\x1b" in word)]
    lines = [
        TSV.row([str(n // 3), str(9 * n), str(9 * n + len(w)), w]) for n, w in enumerate(words)
    ]
    groups = (lines[n : n + at_once] for n in range(0, len(lines), at_once))
    groups = [tsv.as_batch(stretch)[0].words() for stretch, _ in tsv.read(groups, "-")]
    assert [word for group in groups for word in group] == words
    assert all(len(group) % 3 == 0 for group in groups[:-1])


@pytest.mark.parametrize(
    ("row", "message"),
    [("1\tx\t2\t猫", "not the row"), ("1\t0\t1\t猫", "4 cells"), ("1\t0\t1\t猫\tX\tboss", "role")],
)
def test_a_broken_row_names_its_line(cli, row, message):
    error = cli("count", input=ROWS + row).stderr
    assert "<stdin>:4:" in error and message in error


TABLE = 'id,stars,text\n1,5,我喜欢音乐。\n2,4,"音乐很好，茶也好。"\n'
RECORDS = [{"id": 1, "text": "我喜欢音乐。"}, {"id": 2, "text": "音乐很好，茶也好。"}]
STRUCTURED = {
    "a.tsv": TABLE.replace(",", "\t"),
    "a.txt": TABLE,
    "b.txt": "Reviews\n" + TABLE.replace(",", ";"),
    "a.json": "".join(json.dumps(record) + "\n" for record in RECORDS),
    "c.txt": "".join(json.dumps(record) + "\n" for record in RECORDS),
}


@pytest.mark.parametrize("name", STRUCTURED)
def test_records_are_read_as_records_or_refused_in_a_pipe(cli, rows, tmp_path, name):
    (path := tmp_path / name).write_text(STRUCTURED[name], "utf-8")
    assert rows("count", path) == rows("count", input="我喜欢音乐。\n音乐很好，茶也好。\n")
    compared = rows("count", "-t", "音乐", "--against", path)
    assert {row["item"] for row in compared} == {row["item"] for row in rows("count", path)}
    piped = cli("count", input=STRUCTURED[name])
    assert (piped.exit_code, piped.stdout) == (1, "") and "-i text" in piped.stderr
    assert rows("count", "-i", "text", input=STRUCTURED[name])


@pytest.mark.parametrize(
    "text", [json.dumps(RECORDS), json.dumps(RECORDS, indent=1), "1\t很好。\n2\t不好。\n3\t还行。"]
)
def test_other_structures_are_never_counted_as_prose(cli, tmp_path, text):
    (path := tmp_path / "a.txt").write_text(text, "utf-8")
    result = cli("count", path)
    assert result.exit_code == 1 and result.stderr.startswith(f"Error: {path}")


def test_a_header_that_comes_alone_is_judged_with_its_rows():
    top, groups = peeked([["line,word"], [""], ["1,猫", "1,跑"], ["2,狗"]])
    assert (kind_of(top), len(list(groups))) == ("csv", 4)


def test_marked_phrases_are_refused(cli):
    assert "marked phrases" in cli("count", NEWS.with_name("sample-marked.txt")).stderr


def test_a_field_may_be_for_the_other_corpus_alone(rows):
    reviews = NEWS.with_name("sample-reviews.csv")
    found = rows("count", NEWS, "--against", reviews, "--field", "review")
    assert found == count(NEWS, against=reviews, field="review")
    assert found[-1]["item"] in ("很", "房间")


@pytest.mark.parametrize(
    "text",
    [
        "床前明月光,疑是地上霜.\n举头望明月,低头思故乡.\n" * 4,
        "\t我们来了。\n\t他们走了。\n" * 4,
        "今天天气不错 我们出去玩吧\n好的没有问题 马上就来",
        "你好,世界\n再见,朋友",
        "[1] 参考文献\n{见附录}",
        "Well, he came.\nThen, he left.",
    ],
)
def test_prose_stays_prose(text):
    assert kind_of(text.split("\n")) == "text"


def test_text_that_is_cut_keeps_its_words_in_every_command(cli, rows):
    cut = "我们的 学校 很大 。\n学校 很大 了\n"
    assert [row["item"] for row in rows("count", input=cut)] == ["学校", "很大", "了", "我们的"]
    assert len(rows("find", "我们", input=cut)) == 0
    assert "2 uses of 很大" in cli("stats", "-", "--word", "很大", input=cut).stdout


def test_saved_json_keeps_its_words_and_names(cli, rows, tmp_path):
    (words := tmp_path / "words").write_text("喜欢音 PER\n", "utf-8")
    tagged = cli("tag", "--dict", words, "-f", "jsonl", input="\n我喜欢音乐。\n").stdout
    (path := tmp_path / "saved.jsonl").write_text(tagged, "utf-8")
    assert "喜欢音" in [row["item"] for row in rows("count", "--by", "name", path)]
    assert [(row["line"], row["start"]) for row in rows("find", "喜欢音", input=tagged)] == [(2, 1)]
    assert "<stdin>:3:" in cli("count", input=tagged + tagged.splitlines()[1][:-9] + "\n").stderr


@pytest.fixture(scope="module")
def saved(cli):
    text = NEWS.read_text("utf-8") + "王小明 和 New York  的朋友来了。\n"
    return cli("tag", "-f", "conllu", input=text).stdout


def test_conllu_by_columns_is_conllu_by_sentences(saved):
    quick = conllu._regular(Cells(saved), trees=True)
    slow = Batch.from_sentences(conllu_reader.parse(saved.splitlines(), "-"))
    assert (quick.text.string, quick.words()) == (slow.text.string, slow.words())
    assert (quick.head.tolist(), quick.lengths.tolist()) == (
        slow.head.tolist(),
        slow.lengths.tolist(),
    )
    for field in ("pos", "role", "relation", "name"):
        assert getattr(quick, field).strings() == getattr(slow, field).strings()


@pytest.mark.parametrize(
    ("field", "value"), [(0, "7"), (3, "_"), (6, "2"), (6, "99"), (9, "Role=x")]
)
def test_a_fault_in_a_later_stretch_names_its_line(cli, saved, monkeypatch, field, value):
    monkeypatch.setattr("maxent_tag.study.saved.stretches._CHARACTERS", 1)
    before = saved * (1 + 100_000 // len(saved))
    lines = saved.split("\n")
    place = next(number for number, line in enumerate(lines) if line.startswith("2\t"))
    cells = lines[place].split("\t")
    lines[place] = "\t".join([*cells[:field], value, *cells[field + 1 :]])
    error = cli("count", "--near", "我", input=before + "\n".join(lines)).stderr
    assert f"<stdin>:{before.count(chr(10)) + place + 1}:" in error


@given(st.lists(st.lists(st.text("ab猫\0 ", max_size=20), min_size=1, max_size=3), min_size=1))
def test_columns_are_those_of_split(rows):
    cells = Cells("".join("\t".join(row) + "\n" for row in rows))
    for number in range(3):
        column = cells.column(number)
        assert column.strings() == [[*row, "", ""][number] for row in rows]
        assert len(set(column.names)) == len(column.names)
